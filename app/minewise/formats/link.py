"""Board links of LlamaSweeper and PTTACG."""

from __future__ import annotations

import re

from minewise.engine.layout import Layout
from minewise.formats import bitmap
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError

PATTERN = re.compile(r"(?:^|[?&#\s`\";])([bm])=(\w*)", re.IGNORECASE)
_SIZES = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_LLAMASWEEPER = "https://llamasweeper.com/#/game/board-editor?"


def read(text: str) -> Contents:
    values = {name.lower(): value for name, value in PATTERN.findall(text)}
    if missing := {"b", "m"} - values.keys():
        raise FormatError(f"the link has no {missing.pop()}= value: it needs b=SIZE and m=MINES")
    size = values["b"]
    if size in _SIZES:
        width, height = _SIZES[size]
    elif re.fullmatch(r"(\d\d){1,3}", size):
        width, height = int(size[: len(size) // 2]), int(size[len(size) // 2 :])
    else:
        raise FormatError(f"b={size[:20]} is no size: it is 1, 2, 3, or a width and a height of equal length")
    return Contents(
        "a board link", Layout.from_bits(width, height, bitmap.to_bits(values["m"], 5, width, height))
    )


def write_query(layout: Layout) -> str:
    sides = layout.board.width, layout.board.height
    digits = len(str(max(sides)))
    spelled = "".join(f"{side:0{digits}}" for side in sides)
    size = next((name for name, known in _SIZES.items() if known == sides), spelled)
    return f"b={size}&m={bitmap.to_digits(layout.bits, 5)}"


def write(layout: Layout) -> str:
    return _LLAMASWEEPER + write_query(layout)
