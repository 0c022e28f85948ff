"""Share codes, which encode a layout and its starting cell or open cells, with a version and a checksum."""

from __future__ import annotations

import base64
import re
import struct
import zlib
from collections.abc import Collection
from itertools import accumulate, islice

from minewise.engine.layout import Layout
from minewise.engine.pace import Pace
from minewise.engine.view import COVERED, View
from minewise.formats import bitmap, challenge
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError

PATTERN = re.compile(r"\bMW\s*(\d{1,4})\s*-", re.IGNORECASE)
_BOARD = 1
"""The code version for a layout with an optional starting cell."""
_PUZZLE = 2
"""The code version for a layout with pre-opened cells."""
_CHALLENGE = 3
"""The code version for a layout with its starting cell and a pace to beat."""
_MAX_MATCHES = 20
_HEADER = struct.Struct(">BBH")
_NO_START = 0xFFFF
_CHECKSUM_BYTES = 4
_MISTYPED = "this share code is mistyped or cut short: its checksum does not match"


def write(layout: Layout, start: int | None, opened: Collection[int] = (), pace: Pace | None = None) -> str:
    """Return the share code for a layout. If `opened` is not empty, it is stored instead of `start`.

    With a `pace`, the code is a challenge.
    """
    board = layout.board
    version = _BOARD
    data = _HEADER.pack(board.width, board.height, _NO_START if start is None or opened else start)
    data += bitmap.to_bytes(layout.bits)
    if opened:
        version = _PUZZLE
        data += bitmap.to_bytes(Layout.of(board.width, board.height, opened).bits)
    elif pace:
        version = _CHALLENGE
        data += challenge.pack(pace)
    return f"MW{version}-{_to_base32(data + zlib.crc32(data).to_bytes(_CHECKSUM_BYTES))}"


def read(text: str) -> Contents:
    """Decode the share code in a text that PATTERN matches. Words may stand before and after it."""
    codes: dict[bytes, int] = {}
    error = FormatError(_MISTYPED)
    # A name in a challenge's message may look like the start of a code, so each match is tried.
    for match in islice(PATTERN.finditer(text), _MAX_MATCHES):
        try:
            codes[_body(int(match[1]), text[match.end() :])] = int(match[1])
        except FormatError as refusal:
            error = refusal
    if not codes:
        raise error
    if len(codes) > 1:
        raise FormatError("there are several share codes here: give one at a time")
    body, version = codes.popitem()
    width, height, start = _HEADER.unpack_from(body)
    end_of_mines = _HEADER.size + _bitmap_length(width, height)
    layout = bitmap.from_hex(body[_HEADER.size : end_of_mines].hex(), width, height)
    if version == _PUZZLE:
        return _puzzle(layout, bitmap.from_hex(body[end_of_mines:].hex(), width, height).is_mine)
    if start != _NO_START and start >= layout.board.cells:
        raise FormatError("this share code's starting cell is off the board")
    if version == _BOARD:
        return Contents("a share code", layout, None if start == _NO_START else start)
    if start == _NO_START or layout.is_mine[start]:
        raise FormatError("this challenge has no safe cell to start on")
    return Contents("a challenge", layout, start, rival=challenge.unpack(body[end_of_mines:]))


def _body(version: int, text: str) -> bytes:
    """Return the bytes of the code with which a text begins, after checking and removing their checksum."""
    if version not in (_BOARD, _PUZZLE, _CHALLENGE):
        raise FormatError(
            f"this share code is of version {version}: it is mistyped, or needs a newer Minewise"
        )
    words = re.split(r"[^A-Z2-7\s`\"'>\u200b]", text.upper(), maxsplit=1)[0]
    pieces = re.findall("[A-Z2-7]+", words)
    letters = "".join(pieces)
    data = base64.b32decode(letters + "A" * (-len(letters) % 8)).ljust(_HEADER.size, b"\0")
    width, height, _ = _HEADER.unpack_from(data)
    length = _HEADER.size + _bitmap_length(width, height) * (2 if version == _PUZZLE else 1)
    if version == _CHALLENGE:
        length += challenge.packed_length(data[length:])
    body = data[:length]
    # Encoding it again also detects a change to the unused bits of the last letter.
    expected = _to_base32(body + zlib.crc32(body).to_bytes(_CHECKSUM_BYTES))
    if not letters.startswith(expected) or len(expected) not in accumulate(map(len, pieces)):
        raise FormatError(_MISTYPED)
    return body


def _bitmap_length(width: int, height: int) -> int:
    return -(-width * height // 8)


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
