"""Text as people really save it."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
"""The last one decodes any bytes, so that a name in some other code page spoils only itself."""
_EMPTY = re.compile(r"""[\s,;"]*|(```|~~~)\w*""")
_MAX_NAME_CHARS = 80


class Line(NamedTuple):
    """A line of a text file, with its number."""

    number: int
    text: str


def encoding_of(data: bytes) -> str:
    import charset_normalizer  # Slow to import, and the launch does without it.

    # A board is no prose, so the library looks at next to none of it, and takes the first encoding that fits.
    matches = charset_normalizer.from_bytes(data, steps=1, chunk_size=4, threshold=9, cp_isolation=_ENCODINGS)
    return min((name for match in matches for name in match.could_be_from_charset), key=_ENCODINGS.index)


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def whole_characters(head: bytes) -> bytes:
    """The start of a text, cut where no encoding has half a character."""
    ends = range(len(head) // 4 * 4, 0, -4)
    return head[: next((end for end in ends if head[end - 4 : end].isascii()), len(head))]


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
