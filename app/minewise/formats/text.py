"""Text as people really save it."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_BOM_BYTES = 4
_EMPTY = re.compile(r"""[\s,;"]*|(```|~~~)\w*""")
_MAX_NAME_CHARS = 80

# It would warn on stderr about a name in some other code page, which spoils only that name.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Line(NamedTuple):
    """A line of a text file, with its number."""

    number: int
    text: str


def decode(data: bytes) -> str:
    return _detect(data)[0]


def encoding_of_json(head: bytes) -> str:
    """Return the encoding of a stream of JSON, which only a byte order mark can make other than UTF-8."""
    return _detect(head[:_BOM_BYTES])[1]


def _detect(data: bytes) -> tuple[str, str]:
    """Return the decoded text and the name of its encoding."""
    from bs4 import UnicodeDammit  # noqa: PLC0415 - Importing it takes over a tenth of the launch.

    detected = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return detected.unicode_markup or "", detected.original_encoding or "utf-8"


def split_lines(text: str) -> Iterator[Line]:
    """Every line as it stands. str.splitlines would also break inside a name in a legacy code page."""
    return (Line(n, line.rstrip("\n\x1a")) for n, line in enumerate(io.StringIO(text, newline=None), 1))


def is_empty(line: str) -> bool:
    """Whether a stripped line is blank, a spreadsheet's empty row or a chat's code fence."""
    return _EMPTY.fullmatch(line) is not None


def telling_lines(lines: Iterable[str]) -> Iterator[Line]:
    """The lines that say something, stripped."""
    stripped = (line.strip().strip("\x1a\ufeff") for line in lines)
    return (Line(number, line) for number, line in enumerate(stripped, 1) if line and not is_empty(line))


def lines_of(text: str) -> list[Line]:
    return list(telling_lines(io.StringIO(text, newline=None)))


def plain(text: str) -> str:
    """Someone else's words, made safe to show and to write: one line, with no control characters."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char for char in text[:1000]
    )
    return " ".join("".join(kept).split())[:_MAX_NAME_CHARS].strip()
