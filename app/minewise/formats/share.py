"""Share codes: a layout and its starting cell, with a version and a checksum."""

from __future__ import annotations

import base64
import re
import struct
import zlib

from minewise.engine.layout import Layout
from minewise.formats import bitmap
from minewise.formats.contents import Contents, FormatError

PATTERN = re.compile(r"\bMW\s*(\d{1,4})\s*-", re.IGNORECASE)
_VERSION = 1
_HEADER = struct.Struct(">BBH")
_NO_START = 0xFFFF
_CHECKSUM_BYTES = 4
_MISTYPED = "this share code is mistyped or cut short: its checksum does not match"


def write(layout: Layout, start: int | None) -> str:
    board = layout.board
    data = _HEADER.pack(board.width, board.height, _NO_START if start is None else start)
    data += bitmap.to_bytes(layout.bits)
    return f"MW{_VERSION}-{_letters(data + zlib.crc32(data).to_bytes(_CHECKSUM_BYTES))}"


def read(text: str, match: re.Match[str]) -> Contents:
    if int(match[1]) != _VERSION:
        raise FormatError(
            f"this share code is of version {match[1]}: it is mistyped, or needs a newer Minewise"
        )
    letters = re.sub(r"[\s`\"'>\u200b]", "", text[match.end() :]).rstrip(".,;").upper()
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        raise FormatError(_MISTYPED) from None
    body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    # Writing it out again also catches a change to the spare bits of the last letter.
    if len(body) < _HEADER.size or zlib.crc32(body) != int.from_bytes(checksum) or _letters(data) != letters:
        raise FormatError(_MISTYPED)
    width, height, start = _HEADER.unpack_from(body)
    layout = bitmap.from_hex(body[_HEADER.size :].hex(), width, height)
    if start != _NO_START and start >= layout.board.cells:
        raise FormatError("this share code's starting cell is off the board")
    return Contents("a share code", layout, None if start == _NO_START else start)


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")
