"""Share codes: a layout and its starting cell or its open cells, with a version and a checksum."""

from __future__ import annotations

import base64
import re
import struct
import zlib
from collections.abc import Collection

from minewise.engine.layout import Layout
from minewise.engine.view import COVERED, View
from minewise.formats import bitmap
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError

PATTERN = re.compile(r"\bMW\s*(\d{1,4})\s*-", re.IGNORECASE)
_BOARD = 1
_PUZZLE = 2
"""The versions."""
_HEADER = struct.Struct(">BBH")
_NO_START = 0xFFFF
_CHECKSUM_BYTES = 4
_MISTYPED = "this share code is mistyped or cut short: its checksum does not match"


def write(layout: Layout, start: int | None, opened: Collection[int] = ()) -> str:
    board = layout.board
    data = _HEADER.pack(board.width, board.height, _NO_START if start is None or opened else start)
    data += bitmap.to_bytes(layout.bits)
    if opened:
        data += bitmap.to_bytes(Layout.of(board.width, board.height, opened).bits)
    return f"MW{_PUZZLE if opened else _BOARD}-{_letters(data + zlib.crc32(data).to_bytes(_CHECKSUM_BYTES))}"


def read(text: str, match: re.Match[str]) -> Contents:
    if (version := int(match[1])) not in (_BOARD, _PUZZLE):
        raise FormatError(
            f"this share code is of version {match[1]}: it is mistyped, or needs a newer Minewise"
        )
    if PATTERN.search(text, match.end()):
        raise FormatError("there are several share codes here: give one at a time")
    letters = re.sub(r"[\s`\"'>\u200b]", "", text[match.end() :]).rstrip(".,;").upper()
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        raise FormatError(_MISTYPED) from None
    body = data[:-_CHECKSUM_BYTES]
    checksum = data[-_CHECKSUM_BYTES:]
    # Writing it out again also catches a change to the spare bits of the last letter.
    if len(body) < _HEADER.size or zlib.crc32(body) != int.from_bytes(checksum) or _letters(data) != letters:
        raise FormatError(_MISTYPED)
    width, height, start = _HEADER.unpack_from(body)
    maps = body[_HEADER.size :]
    if len(maps) != version * -(-width * height // 8):
        raise FormatError("this share code is mistyped: its length does not match its version and size")
    mines = maps[: len(maps) // version]
    shown = maps[len(maps) // version :]
    layout = bitmap.from_hex(mines.hex(), width, height)
    if shown:
        return _puzzle(layout, bitmap.from_hex(shown.hex(), width, height).is_mine)
    if start != _NO_START and start >= layout.board.cells:
        raise FormatError("this share code's starting cell is off the board")
    return Contents("a share code", layout, None if start == _NO_START else start)


def _puzzle(layout: Layout, opened: bytes) -> Contents:
    if any(map(min, opened, layout.is_mine)):
        raise FormatError("this share code has an open cell on a mine")
    faces = bytes(
        number if is_open else COVERED for number, is_open in zip(layout.numbers, opened, strict=True)
    )
    return Contents("a share code", layout, view=View(layout.board, faces))


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")
