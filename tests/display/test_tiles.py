from itertools import product

import pytest
from rich.cells import cell_len
from rich.style import Style

from minewise.display.appearance import Appearance
from minewise.display.cell_appearance import START, CellAppearance, Risk
from minewise.display.screen_layout import SMALLEST, TILES, Extent
from minewise.display.tiles import PARTS, Tiles
from minewise.engine.view import COVERED, FLAG, HIT, MINE, UNSEEN

STYLES = {part: Style(color=f"#ff{n:02x}00", bgcolor=f"#00{n:02x}80") for n, part in enumerate(PARTS)}
LOOKS = [Appearance(), Appearance(bevelled=True), Appearance(monochrome=True)]


def painted(cell, tile, appearance=LOOKS[0]):
    return Tiles(STYLES.get, Style(), tile, appearance)[cell]


def text(cell, tile, appearance=LOOKS[0]):
    return ["".join(segment.text for segment in line) for line in painted(cell, tile, appearance)]


@pytest.mark.parametrize("tile", TILES)
def test_every_cell_fills_its_tile_exactly(tile):
    states = product(range(UNSEEN + 1), (False, True), ("", "mine", START), ("", "A"), (None, Risk(2, "25%")))
    for appearance, (face, cursor, highlight, letter, odds) in product(LOOKS, states):
        cell = CellAppearance(face, cursor=cursor, highlight=highlight, letter=letter, odds=odds)
        assert [cell_len(line) for line in text(cell, tile, appearance)] == [tile.width] * tile.height


@pytest.mark.parametrize("tile", TILES)
def test_a_covered_cell_is_only_a_background_so_it_has_no_seams(tile):
    assert text(CellAppearance(COVERED), tile) == [" " * tile.width] * tile.height


@pytest.mark.parametrize("tile", [tile for tile in TILES if tile.height <= 2])
@pytest.mark.parametrize("appearance", LOOKS)
def test_small_tiles_show_plain_digits_and_flags_even_under_the_cursor(tile, appearance):
    for cursor in (False, True):
        assert "3" in "".join(text(CellAppearance(3, cursor=cursor), tile, appearance))
        assert "⚑" in "".join(text(CellAppearance(FLAG, cursor=cursor), tile, appearance))


@pytest.mark.parametrize("tile", [tile for tile in TILES if tile.height > 2])
def test_large_tiles_draw_each_face_differently_over_several_lines(tile):
    pictures = [painted(CellAppearance(face), tile) for face in (*range(1, 9), FLAG, MINE)]
    shapes = {str([[segment.text for segment in line] for line in picture]) for picture in pictures}
    assert len(shapes) == len(pictures)
    for picture in pictures:
        assert sum(len(line) > 1 or bool(line[0].text.strip()) for line in picture) >= 3


@pytest.mark.parametrize("tile", TILES)
@pytest.mark.parametrize("appearance", LOOKS)
def test_the_cursor_differs_in_its_characters_and_not_only_in_colour(tile, appearance):
    for face in (0, 5, COVERED, FLAG):
        plain = text(CellAppearance(face), tile, appearance)
        assert text(CellAppearance(face, cursor=True), tile, appearance) != plain


@pytest.mark.parametrize("tile", TILES)
def test_the_mine_that_was_hit_has_its_own_colour(tile):
    assert painted(CellAppearance(HIT), tile)[0][0].style.bgcolor == STYLES["hit"].bgcolor


@pytest.mark.parametrize(("tile", "expected"), [(SMALLEST, "₈₂¹⁸"), (Extent(3, 1), "82%18%")])
def test_the_odds_of_neighbours_do_not_read_as_one_number(tile, expected):
    [left] = text(CellAppearance(COVERED, odds=Risk(4, "82%")), tile)
    [right] = text(CellAppearance(COVERED, odds=Risk(1, "18%"), alternate=True), tile)
    assert left + right == expected


@pytest.mark.parametrize("appearance", LOOKS[:2])
def test_neighbours_with_the_same_odds_differ_in_tone_or_have_grid_lines(appearance):
    cell = CellAppearance(COVERED, odds=Risk(2))
    [[first, *_]] = painted(cell, SMALLEST, appearance)
    [[second, *_]] = painted(cell._replace(alternate=True), SMALLEST, appearance)
    assert first.style.bgcolor != second.style.bgcolor
    [[rounded]] = painted(cell, SMALLEST, appearance._replace(true_colour=False))
    assert rounded.text == " ▕"
    assert rounded.style.underline
