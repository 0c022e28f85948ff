import pytest
from rich.color import Color, ColorSystem

from minewise.display.colours import COLOURS

THEMES = {f"{depth}-{name}": colours for depth, themes in COLOURS.items() for name, colours in themes.items()}
PAIRS = [(ink, ground) for ink in ("ink", "faint", "accent", "good", "bad") for ground in ("page", "panel")]
PAIRS += [("on-bright", ground) for ground in ("safe", "danger", "guess", "clue", "named", "face")]
PAIRS += [("mark", "tile"), ("on-mine", "shown-mine"), ("page", "cursor")]


def shown(colour, theme):
    """Return a colour as the terminal shows it. Rich shifts some of the 256 greys by a step or two."""
    rounded = Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT)
    return rounded.get_truecolor().hex if theme.startswith("256") else colour


def contrast(*colours):
    def luminance(colour):
        parts = Color.parse(colour).triplet.normalized
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return (
            sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)) + 0.05
        )

    dark, light = sorted(map(luminance, colours))
    return light / dark


@pytest.mark.parametrize("name", THEMES)
def test_all_text_has_enough_contrast_and_each_number_has_its_own_colour(name):
    colours = {
        key: " ".join(shown(one, name) for one in value.split()) for key, value in THEMES[name].items()
    }
    minimum_contrast = 2.8 if name.startswith("standard") else 4.5
    numbers = colours["numbers"].split()
    assert len(set(numbers)) == 8
    pairs = [(colours[ink], colours[ground]) for ink, ground in PAIRS]
    pairs += [(number, colours["floor"]) for number in numbers]
    pairs += [(colours["mark"], shade) for shade in colours["odds"].split()]
    assert [pair for pair in pairs if contrast(*pair) < minimum_contrast] == []
    assert contrast(colours["tile"], colours["floor"]) > 1.3
    assert contrast(colours["flag"], colours["tile"]) >= 3


@pytest.mark.parametrize("name", [name for name in THEMES if name.startswith("256")])
def test_256_colours_keep_their_hue(name):
    for colour in {colour for value in THEMES[name].values() for colour in value.split()}:
        wanted = Color.parse(colour).triplet
        got = Color.parse(shown(colour, name)).triplet
        assert got == wanted or len({*got}) == len({*wanted}) == 1, colour
