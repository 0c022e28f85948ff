"""The large pictures of digits, flags and mines, and how they are turned into characters."""

from functools import cache
from typing import NamedTuple

from minewise.display.screen_layout import Extent

CLEAR = "."
INK = "#"
SECOND_INK = "o"


class Block(NamedTuple):
    """One character of a picture, with the inks of its foreground and its background."""

    character: str
    foreground: str = INK
    background: str = CLEAR


Picture = list[list[Block]]


def _sheet(names: str, art: str) -> dict[str, list[str]]:
    """Cut rows of art into one sprite for each character of `names`. Spaces separate the sprites."""
    rows = [line.split() for line in art.strip().splitlines()]
    return {name: [row[index] for row in rows] for index, name in enumerate(names)}


# A pixel is one character wide and half a character high, so it is square.
_PIXELS = _sheet(
    "12345678⚑✹✗✓◎",
    """
    .##.. ##### ##### #...# ##### ##### ##### ##### .o##... ...#... ....... ....... ..###..
    ..#.. ....# ....# #...# #.... #.... ....# #...# .o####. .#####. .#...#. ......# .#...#.
    ..#.. ##### .#### #...# ##### ##### ...#. ##### .o##### .#o###. ..#.#.. .....#. .#.#.#.
    ..#.. #.... ....# ##### ....# #...# ..#.. #...# .o###.. ####### ...#... .#..#.. .#...#.
    ..#.. #.... ....# ....# ....# #...# ..#.. #...# .o..... .#####. ..#.#.. ..##... ..###..
    .###. ##### ##### ....# ##### ##### ..#.. ##### .o..... ...#... .#...#. ....... .......
    """,
)
_LINE_ART = _sheet(
    "0123456789:-?",
    """
    ┏━┓ ╺┓. ╺━┓ ╺━┓ ╻.╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓ ┏━┓ . ... ╺━┓
    ┃.┃ .┃. ┏━┛ .━┫ ┗━┫ ┗━┓ ┣━┓ ..┃ ┣━┫ ┗━┫ : ╺━╸ .┏┛
    ┗━┛ ╺┻╸ ┗━╸ ╺━┛ ..╹ ╺━┛ ┗━┛ ..╹ ┗━┛ ╺━┛ . ... .╹.
    """,
)
"""Characters three lines tall. Pixels would fill those lines, and rows of digits would run together."""
_SHAPES = _sheet(
    "⚑✹✓",
    """
    .▐▙▄.. .▚▄▄▞. ....▗.
    .▐█▛▀. ╺████╸ .▚.▗▘.
    .▝.... .▞▀▀▚. ..▚▘..
    """,
)
"""The flag, the mine and the tick on tiles of three lines."""


def line_art(text: str) -> list[str]:
    """Return the three lines that draw a text of digits large."""
    return ["".join(_LINE_ART[one][line] for one in text).replace(CLEAR, " ") for line in range(3)]


@cache
def picture(glyph: str, tile: Extent) -> Picture | None:
    """Return a glyph drawn large in the middle of a tile, or None if it has no picture of that size."""
    if tile.height < 3:
        return None
    if tile.height > 3 and glyph in _PIXELS:
        return _from_pixels(_PIXELS[glyph], tile)
    if glyph in _SHAPES:
        return [[_block(one) for one in line] for line in _SHAPES[glyph]]
    if glyph not in _LINE_ART:
        return None
    lines = line_art(glyph)
    lines = [""] * ((tile.height - 3) // 2) + lines + [""] * tile.height
    if tile.width % 2 == 0 and glyph not in "1?":
        lines = [line[:2] + line[1:] for line in lines]
    return [[Block(one) for one in line.center(tile.width)] for line in lines[: tile.height]]


def _block(character: str) -> Block:
    """Return a character of a shape. A full block becomes a background, which has no seams in any font."""
    if character == "█":
        return Block(" ", background=INK)
    return Block(character.replace(CLEAR, " "))


def _from_pixels(sprite: list[str], size: Extent) -> Picture:
    """Centre a sprite in an area, and draw each pair of its pixels as one character."""
    above = (2 * size.height - len(sprite) + 1) // 2
    rows = [row.center(size.width, CLEAR) for row in [""] * above + sprite + [""] * 2 * size.height]
    return [list(map(_half_block, rows[2 * line], rows[2 * line + 1])) for line in range(size.height)]


def _half_block(upper: str, lower: str) -> Block:
    """Return the character for two pixels, one above the other.

    Some fonts' half blocks stop short of the character's edge. With the ink in the foreground, that gap
    shows the tile's own colour and not a stray line.
    """
    if upper == lower:
        return Block(" ", background=upper)
    return Block("▀", upper, lower) if lower == CLEAR else Block("▄", lower, upper)
