"""Text as people really save it."""

from __future__ import annotations

import codecs
import re
import unicodedata
from typing import NamedTuple

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_EMPTY = re.compile(r"""[\s,;"]*|(```|~~~)\w*""")
_SEPARATOR = re.compile(r"\s*[,;]\s*|\s+")
_MAX_NAME_CHARS = 80


class Line(NamedTuple):
    """A line of a text file, with its number."""

    number: int
    text: str


def encoding_of(data: bytes) -> str:
    return next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8-sig")


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        # Only names and titles are ever outside ASCII, and no format says which code page they are in.
        return data.decode("cp1252", "replace")


def lines_of(text: str) -> list[Line]:
    """The lines that say something: not blank ones, a spreadsheet's empty rows or a chat's code fences."""
    # Not splitlines(): that also breaks at characters which a name in a legacy code page can hold.
    lines = (line.strip().strip("\x1a\ufeff") for line in re.split(r"\r\n|\r|\n", text))
    return [Line(number, line) for number, line in enumerate(lines, 1) if not _EMPTY.fullmatch(line)]


def cells_of_row(text: str) -> list[str]:
    """A row's cells, whether written side by side or set apart by spaces, tabs, commas or semicolons."""
    parts = _SEPARATOR.split(text.replace('"', "").strip("` \t,;"))
    # Spaces may also set groups of cells apart. Only -1, a mine, takes two characters.
    return [cell for part in parts for cell in ([part] if part in ("-1", "") else part)]


def plain(text: str) -> str:
    """Someone else's words, made safe to show and to write: one line, with no control characters."""
    kept = (
        " " if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char for char in text[:1000]
    )
    return " ".join("".join(kept).split())[:_MAX_NAME_CHARS].strip()
