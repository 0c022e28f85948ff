"""Reading and writing MBF and ABF, which store only a mine layout, as bytes or as hexadecimal text."""

from __future__ import annotations

import re
import struct

from minewise.engine.board import check_size
from minewise.engine.layout import Layout
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import cells_of_row
from minewise.formats.grid.surroundings import is_prose
from minewise.formats.text import Line

_HEADER = struct.Struct(">BBH")
_HEX_LINE = re.compile(r"[0-9a-fA-F\s,;]+")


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
    body = lines[1:] if _starts_with_title(lines) else lines
    if body and all(_HEX_LINE.fullmatch(line.text) for line in body):
        return re.sub(r"[\s,;]", "", "".join(line.text for line in body))
    return None


def _starts_with_title(lines: list[Line]) -> bool:
    """Return True if the first line is neither hexadecimal nor a possible row of a typed grid."""
    first = lines[0].text
    widths = {len(cells_of_row(line.text)) for line in lines[:2]}
    return not _HEX_LINE.fullmatch(first) and (is_prose(first.lower()) or len(widths) > 1)


def read_hex(digits: str) -> Contents:
    if len(digits) % 2:
        raise FormatError(f"digit {len(digits)}: the hexadecimal MBF board ends in half a byte")
    return read(bytes.fromhex(digits))


def write(layout: Layout) -> bytes:
    board = layout.board
    places = (coordinate for cell in layout.mines for coordinate in (cell % board.width, cell // board.width))
    return _HEADER.pack(board.width, board.height, board.mines) + bytes(places)
