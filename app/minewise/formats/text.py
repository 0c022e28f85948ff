"""Decoding and cleaning text files, whatever their encoding and line endings."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_BOM_BYTES = 4
_EMPTY = re.compile(r"""[\s,;"]*|(```|~~~)\w*""")
_MAX_NAME_CHARS = 80

# Silence the warning about undecodable characters. A name in another code page garbles only that name.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Line(NamedTuple):
    """A line of a text file and its line number, counted from 1."""

    number: int
    text: str


def decode(data: bytes) -> str:
    """Decode bytes to text, detecting the encoding."""
    return _detect(data)[0]


def encoding_of_json(head: bytes) -> str:
    """Return the encoding of a JSON stream: UTF-8, unless a byte order mark says otherwise."""
    return _detect(head[:_BOM_BYTES])[1]


def _detect(data: bytes) -> tuple[str, str]:
    """Return the decoded text and the name of its encoding."""
    from bs4 import UnicodeDammit  # noqa: PLC0415 - Importing it takes over a tenth of the launch.

    detected = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return detected.unicode_markup or "", detected.original_encoding or "utf-8"


def split_lines(text: str) -> Iterator[Line]:
    """Yield every line, unstripped.

    str.splitlines is avoided because it would also split inside a name written in a legacy code page.
    """
    return (Line(n, line.rstrip("\n\x1a")) for n, line in enumerate(io.StringIO(text, newline=None), 1))


def is_empty(line: str) -> bool:
    """Return True if a stripped line is blank, an empty spreadsheet row or a Markdown code fence."""
    return _EMPTY.fullmatch(line) is not None


def nonblank_lines(lines: Iterable[str]) -> Iterator[Line]:
    """Yield the lines that have content, stripped and with their original line numbers."""
    stripped = (line.strip().strip("\x1a\ufeff") for line in lines)
    return (Line(number, line) for number, line in enumerate(stripped, 1) if line and not is_empty(line))


def lines_of(text: str) -> list[Line]:
    """Return the stripped, numbered lines of the text that have content."""
    return list(nonblank_lines(io.StringIO(text, newline=None)))


def plain(text: str) -> str:
    """Sanitize untrusted text for display and for writing: one short line without control characters."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char for char in text[:1000]
    )
    return " ".join("".join(kept).split())[:_MAX_NAME_CHARS].strip()
