"""Reading and writing MBF and ABF, which store only a mine layout, as bytes or as hexadecimal text."""

from __future__ import annotations

import re
import struct

from minewise.engine.board import MAX_SIDE, check_size
from minewise.engine.layout import Layout
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import cells_of_row
from minewise.formats.grid.surroundings import is_prose
from minewise.formats.text import Line

_HEADER = struct.Struct(">BBH")
_HEX_LINE = re.compile(r"[0-9a-fA-F\s,;]+")
_MAX_ROW_CHARS = 30 * MAX_SIDE


def read(data: bytes) -> Contents:
    if len(data) < _HEADER.size:
        raise FormatError(f"byte {len(data)}: an MBF board is cut short within its 4-byte header")
    width, height, count = _HEADER.unpack_from(data)
    check_size(width, height)
    if len(data) != (length := _HEADER.size + 2 * count):
        raise FormatError(f"byte 3: an MBF board with {count} mines takes {length} bytes, not {len(data)}")
    mines: set[int] = set()
    for offset in range(_HEADER.size, length, 2):
        x, y = data[offset : offset + 2]
        mine = f"byte {offset + 1}: the mine at row {y + 1}, column {x + 1}"
        if x >= width or y >= height:
            raise FormatError(f"{mine} is off the {width}x{height} board")
        if y * width + x in mines:
            raise FormatError(f"{mine} is listed twice")
        mines.add(y * width + x)
    return Contents("an MBF board", Layout.of(width, height, mines))


def hex_digits(lines: list[Line]) -> str | None:
    """Return the hexadecimal digits if the lines contain nothing else apart from a title, or else None."""
    has_title = not _HEX_LINE.fullmatch(lines[0].text)
    body = lines[1:] if has_title else lines
    if body and all(_HEX_LINE.fullmatch(line.text) for line in body):
        if has_title and _could_be_a_row(lines[0], above=body[0]):
            return None
        return re.sub(r"[\s,;]", "", "".join(line.text for line in body))
    return None


def _could_be_a_row(line: Line, *, above: Line) -> bool:
    """Return True if a line has no words, and as many cells as the line that it stands above."""
    text = line.text[:_MAX_ROW_CHARS].lower()
    return not is_prose(text) and len(cells_of_row(text)) == len(cells_of_row(above.text[:_MAX_ROW_CHARS]))


def read_hex(digits: str) -> Contents:
    if len(digits) % 2:
        raise FormatError(f"digit {len(digits)}: the hexadecimal MBF board ends in half a byte")
    return read(bytes.fromhex(digits))


def write(layout: Layout) -> bytes:
    board = layout.board
    places = (coordinate for cell in layout.mines for coordinate in (cell % board.width, cell // board.width))
    return _HEADER.pack(board.width, board.height, board.mines) + bytes(places)
