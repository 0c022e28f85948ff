"""Reading a line of `minewise generate --json`. Unlike a plain grid, it includes the starting cell."""

from __future__ import annotations

import json
import re

from minewise.engine.layout import Layout
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.text import Line


def recognises(lines: list[Line]) -> bool:
    """Return True if the first line looks like a generated board."""
    return re.match(r'\{\s*"rows"', lines[0].text) is not None


def read(lines: list[Line]) -> Contents:
    first, *more = lines
    if more:
        raise FormatError.at(more[0].number, "a second board begins here: give one at a time")
    try:
        board = json.loads(first.text)
    except (ValueError, RecursionError):
        board = None
    match board:
        case {"rows": [*rows], "start": [int(row), int(column)]} if all(type(text) is str for text in rows):
            layout = Layout.from_rows(rows)
            return Contents("a generated board", layout, layout.board.cell_at(row, column))
    raise FormatError.at(first.number, "a generated board must be a JSON object with rows and a start")
