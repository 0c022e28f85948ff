"""The logo, and the decorative row of tiles that it is made of."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

Tile = tuple[str, str, str]
"""A tile's character, foreground colour and background colour."""


def draw_tiles(tiles: Sequence[Tile]) -> Content:
    """Return one line that draws the tiles side by side, in two tones as on a board."""
    return Content("").join(
        Content.styled(f" {glyph} ", f"bold {colour} on {background}{'-alt' * (index % 2)}")
        for index, (glyph, colour, background) in enumerate(tiles)
    )


class Logo(Static):
    """The game's name, with MINE on covered tiles and WISE on opened ones."""

    def __init__(self) -> None:
        covered = [(letter, "$mark", "$tile") for letter in "MINE"]
        opened = [(letter, f"$number-{n}", "$floor") for n, letter in enumerate("WISE", 1)]
        super().__init__(draw_tiles(covered + opened))
