"""Recognizing the text around a typed grid: prose, horizontal rules, labels and a size line.

A "ruler" is a line of column labels.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from minewise.engine.board import LEVELS
from minewise.engine.partial_position import Side
from minewise.formats.grid.cells import fields_of
from minewise.formats.text import Line

_MARK_LETTERS = frozenset("fmxhoubc")
_LETTER_LABELS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
_BOX_DRAWING = "\u2500-\u257f"
_SIZE_LINE = re.compile(r"(size:? ?)?[1-9]\d{0,4}( ?[x/ ] ?\d{1,5}){0,2}")
_LABEL = re.compile(r'[\s|,;"]*(\d{1,3}|[a-z]{1,2}|[#*])"?(?:[:.)]? *(?=\|)|[:.)]? *[,;\t]|[:)] ?|\.? )')
_TOTAL = re.compile(
    r"(\d{1,5}) mines?(?: in (?:all|total))?\.?|(?:total(?: mines)?|mines)\s*[:=,;]?\s*(\d{1,5})\.?"
)
_PLAIN_MODE_TITLE = re.compile(r"minewise: (\d+)x(\d+) with (\d+) mines?\.")
_ANALYSIS_TITLE = re.compile(rf".*: (?:(\d+)x(\d+)/(\d+)|({'|'.join(LEVELS)}))")
_CUT_SIDES = "cut sides: "
ANALYSIS_FOOTER = "covered cells show"
PLAIN_MODE_FOOTER = "flags left: "


class Statements(NamedTuple):
    """The facts that the surrounding text states about a grid."""

    sides: tuple[int, ...] = ()
    """The whole board's width and height in either order, or empty if its size is not stated."""
    total: int | None = None
    """The total number of mines, if stated."""
    cut: frozenset[Side] | None = None
    """The sides on which the board continues beyond the grid, if stated."""


def is_prose(line: str) -> bool:
    """Return True if the line contains prose, as opposed to letters used as cell marks or labels."""
    runs = (set(run) for run in re.findall(r"[^\W\d_]{2,}", line) if run != "ok")
    has_word = any(len(letters) > 1 and not letters <= _MARK_LETTERS for letters in runs)
    has_word = has_word or re.fullmatch(r"\s*([:;]-?[()]|\^+)\s*", line) is not None  # A smiley or a pointer.
    return has_word and not ruler_widths(line) and not size_numbers_in(line)


def is_table_rule(line: str) -> bool:
    """Return True if the line is a table border or horizontal rule that cannot be a row of cells."""
    if re.fullmatch(rf"[{_BOX_DRAWING}|\s]*[{_BOX_DRAWING}][{_BOX_DRAWING}|\s]*", line):
        return True
    if not re.fullmatch(r"[-=+|:\s]+", line):
        return False
    has_corners = re.fullmatch(r"\s*(\+([-=]+\+)+|\+---+|---+\+)\s*", line) is not None
    return has_corners or len(re.findall(r"--+|==+|:-|-:", line)) > 1


def repeated_mark(line: str) -> str | None:
    """Return the repeated character of a line that could be an underline or a row of cells, or else None."""
    found = re.fullmatch(r"([-=_~*—])\1{2,}", re.sub(r'[\s|,;"]', "", line))
    return found[1] if found else None


def size_numbers_in(line: str) -> list[int]:
    """Return the numbers in a line that could state a size or a mine total, such as `3 5`, `5x3x2` or `2`."""
    text = " ".join(re.sub(r'[,;"]', " ", line[:200]).split())
    return [int(number) for number in re.findall(r"\d+", text)] if _SIZE_LINE.fullmatch(text) else []


def ruler_widths(line: str) -> set[int]:
    """Return the grid widths for which this line could be the column labels."""
    labels = [field for field in fields_of(line) if field]
    labels = labels[0].split() if len(labels) == 1 else labels
    if len(labels) == 1 and len(labels[0]) > 2:
        packed = labels[0]
        rulers = ("0123456789" * 26, "1234567890" * 26, ascii_lowercase)
        return {len(packed)} if any(ruler.startswith(packed) for ruler in rulers) else set()
    has_heading = bool(labels) and not labels[0].isdigit()  # The heading of the column of row labels.
    parts = labels, (labels[1:] if has_heading else labels)
    return next(
        ({len(part)} for part in parts if len(part) > 1 and _are_consecutive(part, ruled=True)), set()
    )


def without_row_labels(lines: Sequence[Line], *, ruled: bool) -> Iterator[list[Line]]:
    """Yield the lines with their row labels removed. Yield nothing if they have no labels.

    If the labels are repeated at the ends of the lines, also yield a version without those. `ruled` is True
    if the grid has column labels.
    """
    filled = [line for line in lines if line.text.strip()]
    while filled and not filled[-1].text.strip(' ,;\t"'):
        filled.pop()
    matches = [match for line in filled if (match := _LABEL.match(line.text))]
    if len(matches) < len(filled) or len(filled) < (1 if ruled else 2):
        return
    labels = [match[1] for match in matches]
    rests = [Line(line.number, line.text[match.end() :]) for line, match in zip(filled, matches, strict=True)]
    is_comment = set(labels) in ({"#"}, {"*"}) and all(len(fields_of(rest.text)) == 1 for rest in rests)
    counts_down = len(labels) > 2 and _are_consecutive(labels[::-1], ruled=ruled)
    if not (is_comment or counts_down or _are_consecutive(labels, ruled=ruled)):
        return
    # Replace the labels with spaces, so that the columns stay aligned.
    rests = [
        Line(rest.number, " " * match.end() + rest.text)
        if match[0].endswith(" ") and rest.text[:1] != "|"
        else rest
        for rest, match in zip(rests, matches, strict=True)
    ]
    yield rests
    pairs = [(rest, rest.text.rstrip(), label) for rest, label in zip(rests, labels, strict=True)]
    if all(text.endswith(label) and not text.removesuffix(label)[-1:].isalnum() for _, text, label in pairs):
        yield [Line(rest.number, text.removesuffix(label).rstrip(" ,;\t")) for rest, text, label in pairs]


def _are_consecutive(labels: list[str], *, ruled: bool) -> bool:
    """Return True if the labels are consecutive. Without a ruler, 3 4 5 is more likely cells than labels."""
    if labels == _LETTER_LABELS[: len(labels)]:
        return True
    if not all(label.isascii() and label.isdigit() and len(label) < 4 for label in labels):
        return False
    numbers = list(map(int, labels))
    is_ascending = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return is_ascending and (numbers[0] <= 1 or numbers[-1] > 8 or ruled)


def states_a_total(line: str) -> bool:
    """Return True if the line states the total number of mines, such as "Mines: 10"."""
    return _TOTAL.fullmatch(_stripped(line)) is not None


def statements_in(lines: Sequence[Line]) -> Statements:
    """Collect the size, the mine total and the cut sides from the lines around a grid."""
    texts = [_stripped(line.text) for line in lines]
    is_analysis = any(text.startswith(ANALYSIS_FOOTER) for text in texts)
    sides: tuple[int, ...] = ()
    totals = set()
    cut = None
    for text in texts:
        title = _PLAIN_MODE_TITLE.fullmatch(text) or (
            _ANALYSIS_TITLE.fullmatch(text) if is_analysis else None
        )
        if title and title[1]:
            sides = int(title[1]), int(title[2])
            totals.add(int(title[3]))
        elif title:
            sides = LEVELS[title[4]].width, LEVELS[title[4]].height
            totals.add(LEVELS[title[4]].mines)
        elif "x" in text and len(size := size_numbers_in(text)) == 2:
            sides = tuple(size)
        elif total := _TOTAL.fullmatch(text):
            totals.add(int(total[1] or total[2]))
        elif text.startswith(_CUT_SIDES):
            cut = frozenset(side for side in Side if side in text.partition(".")[0])
    return Statements(sides, totals.pop() if len(totals) == 1 else None, cut)


def _stripped(line: str) -> str:
    return line.strip(' ,;\t"')[:300]
