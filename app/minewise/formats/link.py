"""Reading and writing the board links of LlamaSweeper and PTTACG."""

from __future__ import annotations

import re

from minewise.engine.board import MAX_SIDE
from minewise.engine.layout import Layout
from minewise.formats import bitmap
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError

PATTERN = re.compile(r"(?:^|[?&#\s`\";])([bm])=(\w*)", re.IGNORECASE)
_SIZES = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_LLAMASWEEPER = "https://llamasweeper.com/#/game/board-editor?"


def read(text: str) -> Contents:
    """Read a board from the b= (size) and m= (encoded mine layout) values in a link."""
    values = {name.lower(): value for name, value in PATTERN.findall(text)}
    if missing := {"b", "m"} - values.keys():
        raise FormatError(f"the link has no {missing.pop()}= value: it needs b=SIZE and m=MINES")
    width, height = _sides(values["b"], len(values["m"]))
    return Contents(
        "a board link", Layout.from_bits(width, height, bitmap.to_bits(values["m"], 5, width, height))
    )


def _sides(size: str, mine_digits: int) -> tuple[int, int]:
    """Return the width and the height encoded in a b= value.

    LlamaSweeper does not zero-pad them, so the length of the mine data may be needed to tell where to split.
    """
    if size in _SIZES:
        return _SIZES[size]
    if not re.fullmatch(r"[0-9]{2,6}", size):
        raise FormatError(f"b={size[:20]} is not a size: use 1, 2, 3, or a width followed by a height")
    middle = len(size) // 2
    halves = int(size[:middle]), int(size[middle:])
    splits = {(int(size[:index]), int(size[index:])) for index in range(1, len(size)) if size[index] != "0"}
    fitting = [
        (width, height)
        for width, height in ([halves] if len(size) % 2 == 0 else []) + sorted(splits)
        if max(width, height) <= MAX_SIDE and -(-width * height // 5) == mine_digits
    ]
    if len(size) % 2 and len(fitting) > 1:
        raise FormatError("b={} could be {}x{} or {}x{}".format(size, *fitting[0], *fitting[1]))
    return fitting[0] if fitting else halves


def write_query(layout: Layout) -> str:
    """Return the layout as a query string, which is the PTTACG format."""
    sides = layout.board.width, layout.board.height
    digits = len(str(max(sides)))
    padded = "".join(f"{side:0{digits}}" for side in sides)
    size = next((name for name, known in _SIZES.items() if known == sides), padded)
    return f"b={size}&m={bitmap.to_digits(layout.bits, 5)}"


def write(layout: Layout) -> str:
    """Return a link that opens the layout in LlamaSweeper's board editor."""
    return _LLAMASWEEPER + write_query(layout)
