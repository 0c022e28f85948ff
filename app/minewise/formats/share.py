"""Share codes, which encode a layout and its starting cell or open cells, with a version and a checksum."""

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
"""The code version for a layout with an optional starting cell."""
_PUZZLE = 2
"""The code version for a layout with pre-opened cells."""
_HEADER = struct.Struct(">BBH")
_NO_START = 0xFFFF
_CHECKSUM_BYTES = 4
_MISTYPED = "this share code is mistyped or cut short: its checksum does not match"


def write(layout: Layout, start: int | None, opened: Collection[int] = ()) -> str:
    """Return the share code for a layout. If `opened` is not empty, it is stored instead of `start`."""
    board = layout.board
    data = _HEADER.pack(board.width, board.height, _NO_START if start is None or opened else start)
    data += bitmap.to_bytes(layout.bits)
    if opened:
        data += bitmap.to_bytes(Layout.of(board.width, board.height, opened).bits)
    return (
        f"MW{_PUZZLE if opened else _BOARD}-{_to_base32(data + zlib.crc32(data).to_bytes(_CHECKSUM_BYTES))}"
    )


def read(text: str, match: re.Match[str]) -> Contents:
    """Decode the share code in `text`. `match` is the match of PATTERN on its prefix."""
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
    # Re-encoding also detects a change to the unused bits of the last letter.
    if (
        len(body) < _HEADER.size
        or zlib.crc32(body) != int.from_bytes(checksum)
        or _to_base32(data) != letters
    ):
        raise FormatError(_MISTYPED)
    width, height, start = _HEADER.unpack_from(body)
    bitmaps = body[_HEADER.size :]
    if len(bitmaps) != version * -(-width * height // 8):
        raise FormatError("this share code is mistyped: its length does not match its version and size")
    mines = bitmaps[: len(bitmaps) // version]
    shown = bitmaps[len(bitmaps) // version :]
    layout = bitmap.from_hex(mines.hex(), width, height)
    if shown:
        return _puzzle(layout, bitmap.from_hex(shown.hex(), width, height).is_mine)
    if start != _NO_START and start >= layout.board.cells:
        raise FormatError("this share code's starting cell is off the board")
    return Contents("a share code", layout, None if start == _NO_START else start)


def _puzzle(layout: Layout, opened: bytes) -> Contents:
    """Return the contents of a puzzle. `opened` has one byte per cell, nonzero if the cell is open."""
    if any(map(min, opened, layout.is_mine)):
        raise FormatError("this share code has an open cell on a mine")
    faces = bytes(
        number if is_open else COVERED for number, is_open in zip(layout.numbers, opened, strict=True)
    )
    return Contents("a share code", layout, view=View(layout.board, faces))


def _to_base32(data: bytes) -> str:
    """Encode the data as Base32 without padding."""
    return base64.b32encode(data).decode().rstrip("=")
