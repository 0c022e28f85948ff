"""Telling the formats apart by their content. A file's extension only breaks a tie."""

from __future__ import annotations

import io
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TextIO

from minewise.engine.board import MAX_SIDE
from minewise.engine.errors import MinewiseError
from minewise.formats import (
    export,
    generated,
    grid,
    link,
    mbf,
    mine,
    mvf,
    rawvf,
    share,
    tatham,
    toollib,
    typed,
)
from minewise.formats.contents import Contents
from minewise.formats.errors import MAX_EVENTS, FormatError, too_many_events
from minewise.formats.text import Line, encoding_of, lines_of, telling_lines, whole_characters

MAX_BOARD_BYTES = 4 << 20
"""Only a RAWVF replay or an export is larger, and those are read as streams."""
_MBF_SUFFIXES = ("mbf", "abf", "hex")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MAX_CODE_CHARS = 40_000
_MAX_BOARD_LINES, _MAX_REPLAY_LINES = 20_000, 800_000
_HEAD_CHARS = 100_000


class GridError(FormatError):
    """Text that has no header of a format, and is no code or board either."""


def read_bytes(data: bytes, suffix: str = "") -> Contents:
    suffix = suffix.lower().lstrip(".")
    with suppress(MinewiseError):
        return mbf.read(data)
    encoding = encoding_of(data if len(data) <= MAX_BOARD_BYTES else whole_characters(data[:MAX_BOARD_BYTES]))
    stream = io.TextIOWrapper(io.BytesIO(data), encoding, "replace")
    head = stream.read(_HEAD_CHARS)
    # Text comes first: a replay's player may have put anything at all in their name.
    if _CONTROL.search(head[:2000]) and not rawvf.recognises(lines_of(head)):
        return _read_binary(data, suffix)
    stream.seek(0)
    # Counted in the bytes, which takes a hundredth of the time that parsing them would.
    if sum(data.count(b" %cc " % button) for button in b"lrm") > MAX_EVENTS:
        raise too_many_events()
    return _read_stream(stream, head, len(data), max(data.count(b"\n"), data.count(b"\r")), suffix)


def read_text(text: str, suffix: str = "") -> Contents:
    line_count = max(text.count("\n"), text.count("\r"))
    return _read_stream(io.StringIO(text, newline=None), text[:_HEAD_CHARS], len(text), line_count, suffix)


def or_typed(reading: Callable[[], Contents], text: Callable[[], str]) -> Contents:
    """What a reading gives or, where that holds no position, the text as a typed one."""
    try:
        contents = reading()
    except GridError as no_board:
        try:
            sketch, note = typed.read(text())
        except typed.NoPosition:
            raise no_board from None
        return Contents("a position", sketch=sketch, note=note)
    # In a board, # is a mine or begins a comment. In a position it is a covered cell.
    if not contents.view and contents.start is None and ("#" in text() or contents.kind != grid.KIND):
        with suppress(FormatError):
            sketch, note = typed.read(text())
            return replace(contents, sketch=sketch, note=note)
    return contents


def never_typed(reading: Callable[[], Contents], text: Callable[[], str]) -> Contents:
    """What a reading gives. If it fails on what could be a typed position, the error says who reads those."""
    try:
        return reading()
    except GridError as no_board:
        try:
            typed.read(text())
        except MinewiseError:
            raise no_board from None
        raise GridError(f"{no_board}. If it is a typed position, only analyze and edit read it") from None


def _read_binary(data: bytes, suffix: str) -> Contents:
    if data.startswith(b"SQLite format 3"):
        raise FormatError("this is a database, from which games can only be imported")
    if len(data) > MAX_BOARD_BYTES:
        raise FormatError(f"this binary file is larger than a replay's limit of {MAX_BOARD_BYTES >> 20} MiB")
    if mvf.recognises(data) and suffix not in _MBF_SUFFIXES:
        return mvf.read(data)
    if suffix in _MBF_SUFFIXES:
        with suppress(MinewiseError):
            if kind := toollib.kind_of(data):
                return toollib.read(kind, data)
        return mbf.read(data)
    if kind := toollib.kind_of(data) or (suffix if suffix in toollib.KINDS else None):
        return toollib.read(kind, data)
    if suffix == "mvr":
        raise FormatError("Minesweeper X's MVR has no published layout, so it cannot be read")
    raise FormatError("this binary file is not a board or a replay in any format that is known here")


def _read_stream(stream: TextIO, head: str, size: int, line_count: int, suffix: str) -> Contents:
    if export.recognises(head):
        for count, entry in deque(enumerate(export.games_in(export.read(stream)), 1), maxlen=1):
            note = f"This is the last of the export's {count} games" if count > 1 else ""
            return replace(Contents.of_replay("an exported game", entry.record), note=note)
        raise FormatError("this export holds no game")
    if rawvf.recognises(lines_of(head)):
        if line_count > _MAX_REPLAY_LINES:
            raise FormatError(f"this replay has more events than the limit of {_MAX_REPLAY_LINES:,} lines")
        return rawvf.read(telling_lines(iter(partial(stream.readline, _HEAD_CHARS), "")))
    if size > MAX_BOARD_BYTES or line_count > _MAX_BOARD_LINES:
        raise FormatError(f"it is no replay, and too large for a board: a side is from 1 to {MAX_SIDE}")
    text = stream.read().removeprefix("\ufeff")
    if not (lines := lines_of(text)):
        raise FormatError("it is empty, and a board or a position needs from 1 to 255 rows")
    if generated.recognises(lines):
        return generated.read(lines)
    if tatham.is_save_file(lines):
        return tatham.read_save_file(lines)
    if (index := mine.header_index(lines)) is not None:
        return mine.read(lines[index:])
    if len(lines) == 1 and (code := read_code(lines)):
        return code
    try:
        return read_code(lines) or _grid_or_hex(lines, text, suffix)
    except MinewiseError as error:
        raise GridError(str(error)) from None


def read_code(lines: list[Line]) -> Contents | None:
    """A share code, a link or a game ID, perhaps broken over lines. None if it looks like none of them."""
    if sum(len(line.text) for line in lines) > _MAX_CODE_CHARS:
        return None
    text = "\n".join(line.text for line in lines)
    if match := share.PATTERN.search(text):
        return share.read(text, match)
    for first in range(min(len(lines), 5)):
        joined = "".join(line.text for line in lines[first:])
        if link.PATTERN.search(lines[first].text):
            return link.read(joined)
        if tatham.PATTERN.search(lines[first].text) and (match := tatham.PATTERN.search(joined)):
            return tatham.read(match)
    return None


def _grid_or_hex(lines: list[Line], text: str, suffix: str) -> Contents:
    """Read rows of digits, which can be a grid or a hexadecimal MBF board."""
    digits = mbf.hex_digits(lines)
    if digits is None:
        return grid.read(lines, text)
    as_grid = None
    with suppress(MinewiseError):
        as_grid = grid.read(lines, text)
    try:
        as_hex = mbf.read_hex(digits)
    except MinewiseError:
        last = lines[-1].text
        looks_hex = re.fullmatch(r"(\w\w\s+)+\w{1,2}", last) or (
            last.isalnum() and re.search("[a-fA-F]", last)
        )
        if suffix in _MBF_SUFFIXES or (looks_hex and as_grid is None):
            raise
        return as_grid or grid.read(lines, text)
    if as_grid is None or suffix in _MBF_SUFFIXES:
        return as_hex
    if suffix == "txt":
        return as_grid
    raise FormatError("this could be a grid of 0 and 1 or a hexadecimal MBF board: name it .txt or .mbf")
