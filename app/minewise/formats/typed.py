"""Positions as people type them, and as `analyze` and plain mode print them."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from minewise.coach.words import counted
from minewise.engine.board import LEVELS, MAX_SIDE
from minewise.engine.sketch import Side, Sketch
from minewise.engine.view import COVERED, FLAG, is_open
from minewise.formats.errors import FormatError
from minewise.formats.grid import check_width
from minewise.formats.grid_frame import Row, without_labels
from minewise.formats.marks import BOMBS, SQUARES, cells_of, fields_of, undecorated
from minewise.formats.text import Line, is_empty, split_lines

_NUMBERS = frozenset("012345678")
_COVERED = frozenset("#?h❓❔")
_PERHAPS_ZERO = frozenset("_-" + SQUARES)
"""Covered, unless there is another mark for that: then one of the two may be a zero."""
_FLAGS = frozenset("fmx*⚑⚐🚩🏴⛳✹" + BOMBS)
_DOTS = frozenset(".·")
_MARKS = _NUMBERS | _COVERED | _PERHAPS_ZERO | _FLAGS | _DOTS
_PRINTED = re.compile(r"ok|\d\d|\d\d?%")
"""A covered cell as `analyze` prints it."""
_TOTAL = re.compile(
    r"(?:minewise: \d+x\d+ with )?(\d{1,5}) mines?(?: in (?:all|total))?\.?"
    r"|(?:total(?: mines)?|mines)\s*[:=,;]?\s*(\d{1,5})\.?"
    r"|(?:.*: )?\d+x\d+/(\d{1,5})"
)
"""A line that gives the total, and cannot mean the mines that are left."""
_TABLE_RULE = re.compile(r"(?=.*[+|].*[+|])(?=.*--)[-=|+:\s]+")
_ESCAPES = re.compile(r"```\w*$|```|[\\\[\]]")
_FOOTER = "covered cells show"
_CUT = "cut sides: "
_MAX_CHARS = 1 << 21


class NoPosition(FormatError):
    """A text that does not even look like a position."""


class Typed(NamedTuple):
    """A position, with a sentence on how its marks were read."""

    sketch: Sketch
    note: str


def read(text: str) -> Typed:
    lines = [Line(number, line.lower()) for number, line in split_lines(text[:_MAX_CHARS])]
    rows = _printed_rows(lines) or _typed_rows(
        [Line(n, _ESCAPES.sub("", one)) for n, one in _without_rules(lines)]
    )
    first, width = rows[0][0], len(rows[0][1])
    for number, cells in rows:
        if (odd := next((cell for cell in cells if cell and cell not in _MARKS), None)) is not None:
            raise FormatError.at(number, f"{odd[:20]!r} is no number, covered cell (#) or flag (F)")
        check_width((number, cells), rows[0])
    if max(width, len(rows)) > MAX_SIDE or len(text) > _MAX_CHARS:
        raise FormatError(f"this position is too large: a side is from 1 to {MAX_SIDE}")
    marks = [cell for _, cells in rows for cell in cells]
    meanings = _meanings(set(marks))
    around = [line for line in lines if not first <= line.number <= rows[-1][0]]
    sketch = Sketch(width, len(rows), bytes(map(meanings.__getitem__, marks)), _total(around), _cut(around))
    if "x" in meanings or "*" in meanings:
        _check_flags(sketch, meanings)
    for cell in (cell for cell, mark in enumerate(marks) if not mark):
        if not all(is_open(sketch.faces[other]) for other in sketch.grid.neighbours(cell)):
            doubt = (
                "a blank or a missing cell touches a covered one, so it can be no zero: give each cell a mark"
            )
            raise FormatError.at(rows[cell // width][0], doubt)
    return Typed(sketch, _note(sketch, meanings))


def _without_rules(lines: list[Line]) -> list[Line]:
    """Drop a table's lines. Where cells are dashes, a `|---|` of the rows' width is a row itself."""
    rules = {line for line in lines if _TABLE_RULE.fullmatch(line.text)}
    rows = [line for line in lines if line not in rules and "|" in line.text and _is_row(line.text)]
    widths = {len(cells) for _, text in rows if "-" in (cells := _filled_cells(text))}
    dashes = sorted(line for line in rules if any(_filled_cells(line.text) == ["-"] * n for n in widths))
    if dashes and dashes[0] < rows[0] and rows[-1] < dashes[-1]:
        raise FormatError.at(dashes[0].number, "this could be a frame or a row: write # for covered cells")
    dropped = rules.difference(dashes)
    return [line for line in lines if line not in dropped]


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
            by_analyze = any(text.startswith(_FOOTER) for _, text in lines)
            return [(n, ["0" if by_analyze and cell == "." else cell for cell in cells]) for n, cells in rows]
    return []


def _filled_cells(text: str) -> list[str]:
    return [cell for cell in cells_of(fields_of(text[: 30 * MAX_SIDE])) if cell]


def _is_row(text: str) -> bool:
    """Whether a line is mostly marks. One with a stray character must be refused, not skipped."""
    cells = _filled_cells(text)
    words = re.search(r"[^\W\dfmxh_]{2}|\d\s*x\s*\d+\s*(x|$)", undecorated(text)) and not _MARKS.issuperset(
        cells
    )
    return bool(cells) and not words and 2 * sum(cell in _MARKS for cell in cells) > len(cells)


def _typed_rows(lines: list[Line]) -> list[Row]:
    held = [index for index, line in enumerate(lines) if _is_row(line.text)]
    sides = re.fullmatch(r"\s*(\d+)\s*x\s*(\d+)\s*", lines[held[0]].text) if held else None
    if sides and str(len(held) - 1) in sides.groups():
        del held[0]
    if not held or not any(char in "12345678" for index in held for char in undecorated(lines[index].text)):
        raise NoPosition
    rows = _rows_of([Line(number, undecorated(text)) for number, text in lines[held[0] : held[-1] + 1]])
    for line in (*lines[: held[0]][-1:], *lines[held[-1] + 1 :][:1]):
        if _may_be_a_row(line.text, len(rows[0][1])):
            raise FormatError.at(
                line.number, "this may be a row: write it with #, F and numbers alone, or remove it"
            )
    gaps = [later for (earlier, _), (later, _) in pairwise(rows) if later > earlier + 1]
    if 0 < len(gaps) < len(rows) - 1 and any(
        number == gaps[0] - 1 and not text.strip() for number, text in lines
    ):
        raise FormatError.at(
            gaps[0], "a second position may begin here: give one at a time, or remove the blank line"
        )
    firsts, last = [cells[0] for _, cells in rows if cells], rows[-1][1]
    if (
        len(rows) > 2
        and firsts in ([str(n) for n in range(len(rows) - down, -down, -1)] for down in (0, 1))
        and " " in lines[held[0]].text.strip()
    ):
        raise FormatError(
            "its first column may be numbers for the rows: remove those, or count them from the top"
        )
    if len(last) > 3 and not last[0] and last[1:] == [str(n) for n in range(1, len(last))]:
        raise FormatError.at(
            rows[-1][0], "these may be numbers for the columns: remove them, or put them on top"
        )
    return rows


def _may_be_a_row(text: str, width: int) -> bool:
    """Whether a line beside a position is as wide and no word, or has a whole row among its words."""
    cells = _filled_cells(text)
    is_word = len({cell for cell in cells if cell.isalpha() and cell not in _MARKS}) >= 3
    parts = undecorated(text).split()
    has_row = any(
        len(part) == width > 2 and _MARKS.issuperset(part) and not _COVERED.isdisjoint(part) for part in parts
    )
    return has_row or (len(cells) == width and not is_word and not _TOTAL.fullmatch(text.strip()))


def _check_flags(sketch: Sketch, meanings: dict[str, int]) -> None:
    """Refuse flags that are too many for a number, if they could be covered cells among zeros instead."""
    flags = sketch.grid.count_around(bytes(face == FLAG for face in sketch.faces))
    if (
        "0" not in meanings
        and _COVERED.isdisjoint(meanings)
        and any(is_open(face) and count > face for face, count in zip(sketch.faces, flags, strict=True))
    ):
        raise FormatError("X or * could be flags or covered cells here: write # for covered and 0 for zero")


def _cut(lines: list[Line]) -> frozenset[Side]:
    return frozenset(side for side in Side for _, text in lines if text.startswith(_CUT) and side in text)


def _rows_of(body: list[Line]) -> list[Row]:
    filled = [line for line in body if not is_empty(line.text.strip())]
    if any(re.search("[,;\t|]", text.strip()) for _, text in filled):
        rows = without_labels([(number, fields_of(text)) for number, text in filled])
        for number in (number for number, fields in rows if "-1" in fields):
            raise FormatError.at(number, "-1 could be covered or a mine: write # or F")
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
    totals = {int("".join(found.groups(""))) for text in texts for found in [_TOTAL.fullmatch(text)] if found}
    if any(text.startswith(_FOOTER) for text in texts):
        totals |= {
            board.mines for name, board in LEVELS.items() for text in texts if text.endswith(f": {name}")
        }
    return totals.pop() if len(totals) == 1 else None


def _note(sketch: Sketch, meanings: dict[str, int]) -> str:
    parts = [
        f"{' and '.join(mark.upper() or 'a blank' for mark in marks)} as {words}"
        for face, words in ((COVERED, "covered"), (0, "a zero"), (FLAG, "a flag, which is not trusted"))
        if (marks := [mark for mark in meanings if meanings[mark] == face and mark != "0"])
    ]
    total = "" if sketch.mines is None else f" with {counted(sketch.mines, 'mine')}"
    return f"Read a {sketch.width}x{sketch.height} position{total}{': ' * bool(parts)}{'; '.join(parts)}"
