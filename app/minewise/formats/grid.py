"""A layout as a grid of text."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from minewise.engine.board import MAX_SIDE
from minewise.engine.layout import Layout
from minewise.formats import grid_frame
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid_frame import BLANKS, MARKS, MINES, NUMBERS, Row
from minewise.formats.marks import cells_of, fields_of, undecorated
from minewise.formats.text import Line, split_lines

KIND = "a text grid"
_MAX_LINES = 2 * MAX_SIDE + 20
_MAX_LINE_CHARS = 30 * MAX_SIDE
_SHORTEST_OF_SEVERAL = 5
_MIN_MINES_FOR_DOUBT = 4
"""Fewer mines often fall in every second column by chance."""
_TABLE_RULE = re.compile(r"(?=.*(\+|\|.*\|.*\|))(?=.*--)[-=|+:\s]+")
"""A line of a table. `|--|` is left for the checks on rows, since dashes are common for safe cells."""
_ALL_MINES = "every cell is a mine: if blanks stand for the safe cells, write . in each"


def read(lines: list[Line], text: str) -> Contents:
    """Read the rows as they stand, or else below a size line and within labels."""
    if len(lines) > _MAX_LINES:
        raise FormatError(f"it has too many lines for a board: the height is from 1 to {MAX_SIDE}")
    for line in lines:
        if len(line.text) > _MAX_LINE_CHARS:
            raise FormatError.at(line.number, f"too long for a board: the width is from 1 to {MAX_SIDE}")
    fields = [(number, fields_of(line.lower())) for number, line in lines if not _TABLE_RULE.fullmatch(line)]
    if not (fields := [row for row in fields if any(row[1])]):
        raise FormatError("it holds no cell")
    errors: list[FormatError] = []
    for size, rows in grid_frame.ways_to_split(fields):
        for labelled in (False, True):
            inner = grid_frame.without_labels(rows) if labelled else rows
            if labelled and inner == rows:
                continue
            try:
                contents = _read_rows(inner, text, size, labelled=labelled)
                stated = size or grid_frame.size_as_title(fields[0])
                note = stated.check(contents.need_layout().board) if stated else ""
                return replace(contents, note=note or contents.note)
            except FormatError as error:
                errors.append(error)
    raise errors[-1]


def _read_rows(rows: list[Row], text: str, size: grid_frame.Size | None, *, labelled: bool) -> Contents:
    if _has_blanks_only(rows):
        try:
            return _with_blanks(text, size, labelled=labelled)
        except FormatError:
            # Without their blanks, rows that begin at different places would be shifted.
            lines = dict(split_lines(text))
            cells = [undecorated(lines[number]) for number, _ in _body(rows)]
            indents = {len(line) - len(line.lstrip(" ,;\t")) for line in cells}
            if len(indents) > 1 or len({len(cells) for _, cells in _body(rows)}) > 1:
                raise
    return _contents(_body(rows))


def _cells(rows: list[Row]) -> list[Row]:
    return [(number, cells_of(fields)) for number, fields in rows]


def _body(rows: list[Row]) -> list[Row]:
    """The rows of cells without the titles. A spreadsheet's row with words in one cell is no title."""
    body = grid_frame.without_titles(_cells(rows), blank="")
    width, kept = len(body[0][1]), {number for number, _ in body}
    for number, fields in rows:
        odd = [field for field in fields if field not in MARKS]
        if number not in kept and len(fields) == width and 0 < 2 * len(odd) < width:
            raise FormatError.at(number, f"{odd[0][:20]!r} is neither a mine (*) nor a safe cell (.)")
    return body


def _has_blanks_only(rows: list[Row]) -> bool:
    """Whether the grid has mines, and no mark for a safe cell but its number."""
    with suppress(FormatError):
        filled = [row for row in _cells(rows) if row[1]]
        marks = {cell for _, cells in grid_frame.without_titles(filled, blank="") for cell in cells}
        return not marks.isdisjoint(MINES) and marks <= MINES | NUMBERS | {""}
    return False


def _with_blanks(text: str, size: grid_frame.Size | None, *, labelled: bool) -> Contents:
    """Read a grid whose safe cells are spaces or empty fields. Its lines must show where it ends."""
    below = (line for line in split_lines(text) if line.number > (size.last_line if size else 0))
    lines = [(number, undecorated(line.lower())) for number, line in below if "```" not in line]
    if len(lines) > _MAX_LINES or any(len(line) > _MAX_LINE_CHARS for _, line in lines):
        raise FormatError(f"its blanks make it too large for a board: a side is from 1 to {MAX_SIDE}")
    separated = any(re.search("[,;\t|]", line) for _, line in lines if MINES.intersection(line))
    rows = [(n, fields_of(line) if separated else list(line)) for n, line in lines]
    rows = [(n, [cell.strip() or "." for cell in cells]) for n, cells in rows]
    if labelled:
        rows = grid_frame.without_labels([row for row in rows if row[1]])
    if size and not separated and len(rows) in size.figures[0][:2]:
        rows = size.padded(rows)
    held = [index for index, (_, cells) in enumerate(rows) if cells and set(cells) <= MINES | NUMBERS | {"."}]
    rows = rows[held[0] : held[-1] + 1] if held else []
    for (number, cells), (above, cells_above) in zip(rows[1:], rows, strict=False):
        if len(cells) != len(cells_above):
            doubt = "if blanks stand for the safe cells, the board's edge is unclear: write . in each"
            raise FormatError.at(number, f"it is not as long as line {above}, so {doubt}")
    if not rows:
        raise FormatError(_ALL_MINES)
    if not separated and not (size and size.fits(rows)):
        rows = _without_gaps(rows, labelled=labelled)
    if any(NUMBERS.intersection(cells) for _, cells in rows):  # Then a blank is a zero.
        layout = _contents(rows).need_layout()
        marks = (cell for _, cells in rows for cell in cells)
        if any(mark == "." and layout.numbers[cell] for cell, mark in enumerate(marks)):
            raise FormatError("a blank lies beside a mine, so it is unclear whether blanks are cells")
    contents = _contents(rows)
    board = contents.need_layout().board
    note = f"Blanks were read as safe cells, which makes the board {board.width}x{board.height}"
    return replace(contents, note=note) if any("." in cells for _, cells in rows) and not size else contents


def _without_gaps(rows: list[Row], *, labelled: bool) -> list[Row]:
    """Drop every second column of blanks where numbers show it to be a gap, and refuse where it may be."""
    marks = [cell for _, cells in rows for cell in cells if cell != "."]
    width = len(rows[0][1])
    spaced = width % 2 == 1 and width > 1 and all(set(cells[1::2]) == {"."} for _, cells in rows)
    if spaced and not NUMBERS.isdisjoint(marks):
        return [(number, cells[::2]) for number, cells in rows]
    if spaced and all("." not in cells[::2] for _, cells in rows):
        raise FormatError(_ALL_MINES)
    if labelled or (spaced and len(marks) >= _MIN_MINES_FOR_DOUBT):
        raise FormatError("its blanks could be safe cells or gaps between cells: write . in each safe cell")
    return rows


def _contents(rows: list[Row]) -> Contents:
    width = len(rows[0][1])
    for number, cells in rows:
        if (odd := next((cell for cell in cells if cell not in MARKS), None)) is not None:
            what = repr(odd) if odd else "an empty cell"
            raise FormatError.at(number, f"{what} is neither a mine (*) nor a safe cell (.)")
        check_width((number, cells), rows[0])
    if max(width, len(rows)) > MAX_SIDE:
        raise FormatError(f"this grid is {width}x{len(rows)}, but a side is from 1 to {MAX_SIDE}")
    marks = [cell for _, cells in rows for cell in cells]
    mine = _mine_mark(set(marks))
    layout = Layout.of(width, len(rows), (cell for cell, mark in enumerate(marks) if mark == mine))
    if layout.board.mines == layout.board.cells:
        raise FormatError(_ALL_MINES)
    _refuse_several_boards(rows, mine)
    for cell, mark in enumerate(marks):
        if mark in NUMBERS and mark != mine and int(mark) != layout.numbers[cell]:
            around = f"the {mark} in column {cell % width + 1} should be {layout.numbers[cell]}"
            raise FormatError.at(rows[cell // width][0], f"{around}, so it is unclear what the marks mean")
    return Contents(KIND, layout)


def _refuse_several_boards(rows: list[Row], mine: str) -> None:
    """Refuse blank lines that part blocks which look like a run of boards. Others mean nothing."""
    blocks = [list(block) for _, block in groupby(enumerate(rows), lambda item: item[1][0] - item[0])]
    kinds = {(len(block), sum(cells.count(mine) for _, (_, cells) in block)) for block in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0]) >= _SHORTEST_OF_SEVERAL:
        doubt = "a second board may begin here: give one at a time, or remove the blank line above"
        raise FormatError.at(blocks[1][0][1][0], doubt)


def _mine_mark(marks: set[str]) -> str:
    mines = sorted(marks & MINES)
    if len(mines) > 1:
        raise FormatError(f"both {mines[0]!r} and {mines[1]!r} could mark the mines: use * and . alone")
    if not mines and marks <= {"0", "1"}:
        return "1"
    if not mines and len(blanks := sorted(marks & BLANKS)) > 1:
        raise FormatError(f"either {blanks[0]!r} or {blanks[1]!r} could mark the mines: use * and . alone")
    return mines[0] if mines else "*"


def write(layout: Layout) -> str:
    return "\n".join(layout.rows) + "\n"


def check_width(row: Row, first: Row) -> None:
    if (width := len(row[1])) != len(first[1]):
        raise FormatError.at(row[0], f"its width is {width}, but that of line {first[0]} is {len(first[1])}")
