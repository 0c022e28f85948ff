"""Telling the formats apart by their content. A file's extension only breaks a tie."""

from __future__ import annotations

import io
import re
from collections import deque
from contextlib import suppress
from dataclasses import replace

from minewise.engine.errors import MinewiseError
from minewise.formats import export, generated, grid, link, mbf, mine, rawvf, share, tatham, toollib
from minewise.formats.contents import Contents, FormatError
from minewise.formats.text import Line, decode, lines_of

_MBF_SUFFIXES = ("mbf", "abf", "hex")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MAX_CODE_CHARS = 40_000


def read_bytes(data: bytes, suffix: str = "") -> Contents:
    suffix = suffix.lower().lstrip(".")
    with suppress(MinewiseError):
        return mbf.read(data)
    text = decode(data)
    # Text comes first: a replay's player may have put anything at all in their name.
    if not _CONTROL.search(text[:2000]) or rawvf.recognises(lines_of(text[:10_000])):
        return read_text(text, suffix)
    if suffix in _MBF_SUFFIXES:
        with suppress(MinewiseError):
            if kind := toollib.kind_of(data):
                return toollib.read(kind, data)
        return mbf.read(data)
    if kind := toollib.kind_of(data) or (suffix if suffix in toollib.KINDS else None):
        return toollib.read(kind, data)
    raise FormatError("this binary file is not a board or a replay in any format that is known here")


def read_text(text: str, suffix: str = "") -> Contents:
    if export.recognises(text):
        for count, entry in deque(enumerate(export.read(io.StringIO(text, newline=None)), 1), maxlen=1):
            note = f"This is the last of the export's {count} games" if count > 1 else ""
            return replace(Contents.of_replay("an exported game", entry.record), note=note)
        raise FormatError("this export holds no game")
    lines = lines_of(text)
    if not lines:
        raise FormatError("it is empty, and even a board needs from 1 to 255 rows of * and .")
    if rawvf.recognises(lines):
        return rawvf.read(lines)
    if generated.recognises(lines):
        return generated.read(lines)
    if (index := mine.header_index(lines)) is not None:
        return mine.read(lines[index:])
    return read_code(lines) or _grid_or_hex(lines, suffix)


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


def _grid_or_hex(lines: list[Line], suffix: str) -> Contents:
    """Rows of digits can be either."""
    digits = mbf.hex_digits(lines)
    if digits is None:
        return grid.read(lines)
    as_grid = None
    with suppress(MinewiseError):
        as_grid = grid.read(lines)
    try:
        as_hex = mbf.read_hex(digits)
    except MinewiseError:
        spaced_in_pairs = re.fullmatch(r"(\w\w\s+)+\w{1,2}", lines[-1].text)
        if suffix in _MBF_SUFFIXES or spaced_in_pairs or re.search("[a-fA-F]", digits):
            raise
        return as_grid or grid.read(lines)
    if as_grid is None or suffix in _MBF_SUFFIXES:
        return as_hex
    if suffix == "txt":
        return as_grid
    raise FormatError("this could be a grid of 0 and 1 or a hexadecimal MBF board: name it .txt or .mbf")
