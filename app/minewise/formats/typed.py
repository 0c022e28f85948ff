"""Positions as people type them, and as `analyze` and plain mode print them."""

from __future__ import annotations

import re
from typing import NamedTuple

from minewise.engine.board import LEVELS, MAX_SIDE
from minewise.engine.sketch import Sketch
from minewise.engine.view import COVERED, FLAG, is_open
from minewise.formats.contents import FormatError
from minewise.formats.grid_frame import Row, without_labels
from minewise.formats.marks import BOMBS, SQUARES, cells_of, fields_of, undecorated
from minewise.formats.text import Line, is_empty, split_lines

_NUMBERS = frozenset("012345678")
_COVERED = frozenset("#?h")
_PERHAPS_ZERO = frozenset("_-" + SQUARES)
"""Covered, unless there is another mark for that: then one of the two may be a zero."""
_FLAGS = frozenset("fmx*⚑⚐🚩🏴⛳✹" + BOMBS)
_DOTS = frozenset(".·")
_MARKS = _NUMBERS | _COVERED | _PERHAPS_ZERO | _FLAGS | _DOTS
_PRINTED = re.compile(r"ok|\d\d|\d\d?%")
"""A covered cell as `analyze` prints it."""
_TOTAL = re.compile(
    r"(?:^|with |: )(\d{1,5}) mines?\b(?! (?:is|are|left|remain))"
    r"|^(?:total )?mines\s*[:=,;]?\s*(\d{1,5})\W*$|\dx\d+/(\d{1,5})$"
)
_MAX_CHARS = 1 << 21


class NoPosition(FormatError):
    """A text that does not even look like a position."""


class Typed(NamedTuple):
    """A position, with a sentence on how its marks were read."""

    sketch: Sketch
    note: str


def read(text: str) -> Typed:
    lines = [Line(number, line.lower()) for number, line in split_lines(text[:_MAX_CHARS])]
    rows = _printed_rows(lines) or _typed_rows([line for line in lines if "```" not in line.text])
    first, width = rows[0][0], len(rows[0][1])
    for number, cells in rows:
        if (odd := next((cell for cell in cells if cell and cell not in _MARKS), None)) is not None:
            raise FormatError.at(number, f"{odd[:20]!r} is no number, covered cell (#) or flag (F)")
        if len(cells) != width:
            raise FormatError.at(number, f"its width is {len(cells)}, but that of line {first} is {width}")
    if max(width, len(rows)) > MAX_SIDE or len(text) > _MAX_CHARS:
        raise FormatError(f"this position is too large: a side is from 1 to {MAX_SIDE}")
    marks = [cell for _, cells in rows for cell in cells]
    meanings = _meanings(set(marks))
    around = [line for line in lines if not first <= line.number <= rows[-1][0]]
    sketch = Sketch(width, len(rows), bytes(map(meanings.__getitem__, marks)), _total(around))
    for cell in (cell for cell, mark in enumerate(marks) if not mark):
        if not all(is_open(sketch.faces[other]) for other in sketch.grid.neighbours(cell)):
            doubt = (
                "a blank or a missing cell touches a covered one, so it can be no zero: give each cell a mark"
            )
            raise FormatError.at(rows[cell // width][0], doubt)
    return Typed(sketch, _note(sketch, meanings))


def _printed_rows(lines: list[Line]) -> list[Row]:
    """The last board that stands under column numbers, with a number before each row."""
    split = [(number, text.split()) for number, text in lines if not is_empty(text.strip())]
    for index in reversed(range(len(split) - 1)):
        ruler, rows = split[index][1], list[Row]()
        if ruler[0] != "1" or ruler != [str(n) for n in range(1, len(ruler) + 1)]:
            continue
        for number, (label, *cells) in split[index + 1 :]:
            if label != str(len(rows) + 1) or len(cells) != len(ruler):
                break
            rows.append((number, ["#" if _PRINTED.fullmatch(cell) else cell for cell in cells]))
        following = split[index + 1 + len(rows) :][:1]
        if (
            rows
            and following
            and following[0][1][0] == str(len(rows) + 1)
            and _is_row(" ".join(following[0][1][1:]))
        ):
            raise FormatError.at(
                following[0][0], f"it does not have the {len(ruler)} cells of the columns above"
            )
        if rows:
            by_analyze = any(text.startswith("covered cells show") for _, text in lines)
            return [(n, ["0" if by_analyze and cell == "." else cell for cell in cells]) for n, cells in rows]
    return []


def _is_row(text: str) -> bool:
    """Whether a line is mostly marks. One with a stray character must be refused, not skipped."""
    cells = [cell for cell in cells_of(fields_of(text[: 30 * MAX_SIDE])) if cell]
    words = re.search(r"[^\W\dfmxh_]{2}|\d\s*x\s*\d+\s*(x|$)", undecorated(text)) and not _MARKS.issuperset(
        cells
    )
    return bool(cells) and not words and 2 * sum(cell in _MARKS for cell in cells) > len(cells)


def _typed_rows(lines: list[Line]) -> list[Row]:
    held = [index for index, line in enumerate(lines) if _is_row(line.text)]
    if not held or not any(char in "12345678" for index in held for char in undecorated(lines[index].text)):
        raise NoPosition
    body = [Line(number, undecorated(text)) for number, text in lines[held[0] : held[-1] + 1]]
    filled = [line for line in body if not is_empty(line.text.strip())]
    if any(re.search("[,;\t|]", text.strip()) for _, text in filled):
        rows = without_labels([(number, fields_of(text)) for number, text in filled])
        return _trimmed(
            [
                (number, [part for field in fields for part in field.replace(" ", "") or [""]])
                for number, fields in rows
            ]
        )
    rows = without_labels([(number, text.split()) for number, text in filled])
    spaced = all(len(field) == 1 for _, fields in rows for field in fields) and any(
        len(fields) > 1 for _, fields in rows
    )
    if not spaced and (
        all(len(fields) == 1 for _, fields in rows) and len({len(fields[0]) for _, fields in rows}) == 1
    ):
        return [(number, list(fields[0])) for number, fields in rows]
    if spaced and len({len(fields) for _, fields in rows}) == 1:
        return rows
    # Blanks stand for cells, so only the columns tell where each one is.
    margin = min(len(text) - len(text.lstrip()) for _, text in filled)
    texts = [(number, text.rstrip()[margin:]) for number, text in body]
    pitch = 2 if all(not text[1::2].strip() for _, text in texts) else 1
    width = max(len(text) for _, text in texts)
    return [(number, [char.strip() for char in text.ljust(width)[::pitch]]) for number, text in texts]


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without the empty columns that a spreadsheet has around them."""
    used = [index for _, cells in rows for index, cell in enumerate(cells) if cell]
    return [(number, cells[min(used) : max(used) + 1]) for number, cells in rows]


def _meanings(marks: set[str]) -> dict[str, int]:
    """The face for each mark. The blank one is the empty string."""
    covered, dots = sorted(marks & (_COVERED | _PERHAPS_ZERO)), sorted(marks & _DOTS)
    if len(covered) > 1 and not _PERHAPS_ZERO.isdisjoint(covered):
        raise FormatError(
            f"either {covered[0]!r} or {covered[1]!r} could be a zero: write # for covered and 0 for zero"
        )
    if covered and dots and marks & {"0", ""}:
        raise FormatError(
            f"{dots[0]!r} could be covered like {covered[0]!r}, or a zero: write # for covered and 0 for zero"
        )
    if not covered and "" in marks:
        raise FormatError(
            "a blank or a missing cell could be covered or a zero: write # for covered and 0 for zero"
        )
    if marks <= _NUMBERS:
        raise NoPosition
    faces = dict.fromkeys(covered, COVERED) | dict.fromkeys(dots, 0 if covered else COVERED)
    faces |= dict.fromkeys(marks & {""}, 0) | dict.fromkeys(sorted(marks & _FLAGS), FLAG)
    return faces | {mark: int(mark) for mark in marks & _NUMBERS}


def _total(lines: list[Line]) -> int | None:
    """The mine total, where the words around the position give one and only one."""
    texts = [text.strip(' ,;\t"')[:300] for _, text in lines]
    totals = {int("".join(found.groups(""))) for text in texts for found in _TOTAL.finditer(text)}
    totals |= {board.mines for name, board in LEVELS.items() for text in texts if text.endswith(f": {name}")}
    return totals.pop() if len(totals) == 1 else None


def _note(sketch: Sketch, meanings: dict[str, int]) -> str:
    parts = [
        f"{' and '.join(mark.upper() or 'a blank' for mark in marks)} as {words}"
        for face, words in ((COVERED, "covered"), (0, "a zero"), (FLAG, "a flag, which is not trusted"))
        if (marks := [mark for mark in meanings if meanings[mark] == face and mark != "0"])
    ]
    total = "" if sketch.mines is None else f" with {sketch.mines} mines"
    return f"Read a {sketch.width}x{sketch.height} position{total}{': ' * bool(parts)}{'; '.join(parts)}"
