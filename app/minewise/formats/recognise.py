"""Detecting a file's format from its content. The extension is used only to break a tie."""

from __future__ import annotations

import io
import re
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from minewise.engine.board import MAX_SIDE
from minewise.engine.errors import MinewiseError
from minewise.formats import (
    export,
    generated,
    link,
    mbf,
    metasweeper,
    mine,
    mvf,
    rawvf,
    share,
    tatham,
    toollib,
)
from minewise.formats.contents import Contents
from minewise.formats.errors import MAX_EVENTS, FormatError, too_many_events
from minewise.formats.grid import reader as grid
from minewise.formats.screenshot.signature import is_picture
from minewise.formats.text import Line, decode, lines_of, nonblank_lines

MAX_BOARD_BYTES = 4 << 20
"""The size limit for everything except text replays, replay sets and exports."""
_MBF_SUFFIXES = ("mbf", "abf", "hex")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_HEX_BYTES = re.compile(r"(\w\w\s+)+\w{1,2}")
_MAX_CODE_CHARS = 40_000
_MAX_BOARD_LINES = 20_000
_MAX_REPLAY_LINES = 800_000
_HEAD_CHARS = 100_000


def read_bytes(data: bytes, suffix: str = "", *, positions: bool = False) -> Contents:
    """Detect the format of a file's bytes and read them. `suffix` is the file's extension, if any.

    If `positions` is true, prefer reading a text grid as a player's view, not as a layout of mines.
    """
    suffix = suffix.lower().lstrip(".")
    with suppress(MinewiseError):
        return mbf.read(data)
    if is_picture(data):
        if not positions:
            raise FormatError("this is a picture, which only analyze and the analysis board can read")
        return read_picture(data)
    text = decode(data)
    # Check for RAWVF before assuming binary, because a player's name may contain control characters.
    if _CONTROL.search(text[:2000]) and not rawvf.recognises(lines_of(text[:_HEAD_CHARS])):
        return _read_binary(data, suffix)
    return read_text(text, suffix, positions=positions)


def read_picture(data: bytes, *, is_uploaded: bool = False) -> Contents:
    """Read the position in a screenshot. An uploaded one must already have been shrunk."""
    from minewise.formats.screenshot import picture, reader  # noqa: PLC0415 - NumPy and Pillow load slowly

    screenshot = reader.read(data, picture.MAX_UPLOADED_PIXELS if is_uploaded else picture.MAX_PIXELS)
    return Contents("a screenshot", partial_position=screenshot.position, screenshot=screenshot)


def _read_binary(data: bytes, suffix: str) -> Contents:
    if data.startswith(b"SQLite format 3"):
        raise FormatError("this is a database, from which games can only be imported")
    if toollib.is_replay_set(data) or suffix == "evfs":
        return toollib.read_set(data)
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
        raise FormatError("Minesweeper X's MVR format has no published specification, so it cannot be read")
    raise FormatError("this binary file is not a board or a replay in any supported format")


def read_text(text: str, suffix: str = "", *, positions: bool = False) -> Contents:
    """Detect the format of a text and read it. The arguments are as for `read_bytes`."""
    head = text[:_HEAD_CHARS]
    line_count = max(text.count("\n"), text.count("\r"))
    if export.recognises(head):
        numbered_games = enumerate(export.games_in(export.read(_stream_of(text))), 1)
        last = deque(numbered_games, maxlen=1)
        if not last:
            raise FormatError("this export holds no game")
        count, entry = last[0]
        note = f"This is the last of the export's {count} games" if count > 1 else ""
        return replace(Contents.of_replay("an exported game", entry.record), note=note)
    if rawvf.recognises(lines_of(head)):
        if line_count > _MAX_REPLAY_LINES:
            raise FormatError(f"this replay has more events than the limit of {_MAX_REPLAY_LINES:,} lines")
        # Count the clicks first, which is a hundred times faster than parsing them.
        if sum(text.count(f" {button}c ") for button in "lrm") > MAX_EVENTS:
            raise too_many_events()
        return rawvf.read(nonblank_lines(iter(partial(_stream_of(text).readline, _HEAD_CHARS), "")))
    if len(text) > MAX_BOARD_BYTES or line_count > _MAX_BOARD_LINES:
        raise FormatError(
            f"it is not a replay, and is too large for a board: each side must be from 1 to {MAX_SIDE}"
        )
    if not (lines := lines_of(text)):
        raise FormatError("it is empty, and a board or a position needs from 1 to 255 rows")
    if generated.recognises(lines):
        return generated.read(lines)
    if tatham.is_save_file(lines):
        return tatham.read_save_file(lines)
    if metasweeper.recognises(lines):
        return metasweeper.read(lines)
    if (index := mine.header_index(lines)) is not None:
        return mine.read(lines[index:])
    return read_code(lines) or _grid_or_hex(lines, text, suffix, positions=positions)


def _stream_of(text: str) -> io.TextIOWrapper:
    """Return the text as a stream. StringIO is avoided because it uses four bytes per character."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")


def read_code(lines: list[Line]) -> Contents | None:
    """Read a share code, a link or a Tatham game ID, possibly wrapped over several lines.

    Return None if the text looks like none of these.
    """
    if sum(len(line.text) for line in lines) > _MAX_CODE_CHARS:
        return None
    text = "\n".join(line.text for line in lines)
    if share.PATTERN.search(text):
        return share.read(text)
    for first in range(min(len(lines), 5)):
        joined = "".join(line.text for line in lines[first:])
        if link.PATTERN.search(lines[first].text):
            return link.read(joined)
        if tatham.PATTERN.search(lines[first].text) and (match := tatham.PATTERN.search(joined)):
            is_a_row = match[4] == "#" and not match[3] and (len(lines) > 1 or not match[2])  # As in 12#3.
            if not is_a_row:
                return tatham.read(match)
    if len(lines) == 1 and re.match(r"(https?://|www\.)\S", text, re.IGNORECASE):
        raise FormatError(
            "this link holds no board that Minewise can read, and web pages are never fetched: "
            "save the board or the replay as a file, or type the position"
        )
    return None


def _grid_or_hex(lines: list[Line], text: str, suffix: str, *, positions: bool) -> Contents:
    """Read a typed grid or a hexadecimal MBF board. Rows of digits could be either."""
    read_grid = partial(grid.read, text, wants_position=positions)
    digits = mbf.hex_digits(lines)
    if digits is None:
        return read_grid()
    as_grid = None
    with suppress(MinewiseError):
        as_grid = read_grid()
    try:
        as_hex = mbf.read_hex(digits)
    except MinewiseError:
        last = lines[-1].text
        is_long_word = len(lines) == 1 and last.isalnum() and re.search("[a-fA-F]", last)
        if suffix in _MBF_SUFFIXES or (as_grid is None and (is_long_word or _HEX_BYTES.fullmatch(last))):
            raise
        return as_grid or read_grid()
    if (
        as_grid is None
        or suffix in _MBF_SUFFIXES
        or (as_grid.partial_position and re.fullmatch(r"[\da-fA-F\s]*", text))
    ):
        return as_hex
    if suffix == "txt" or as_grid.partial_position:
        return as_grid
    raise FormatError("this could be a grid of 0 and 1 or a hexadecimal MBF board: name it .txt or .mbf")
