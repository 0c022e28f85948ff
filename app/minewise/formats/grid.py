"""A layout as a grid of text."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from minewise.engine.board import MAX_SIDE
from minewise.engine.layout import Layout
from minewise.formats import grid_frame
from minewise.formats.contents import Contents, FormatError
from minewise.formats.grid_frame import BLANKS, MARKS, MINES, NUMBERS, Row
from minewise.formats.marks import cells_of, fields_of, undecorated
from minewise.formats.text import Line, split_lines

_MAX_LINES = 2 * MAX_SIDE + 20
_MAX_LINE_CHARS = 30 * MAX_SIDE
_SHORTEST_OF_SEVERAL = 5
_TABLE_RULE = re.compile(r"(?=.*[|+])(?=.*--)[-=|+:\s]+")


def read(lines: list[Line], text: str) -> Contents:
    """Read the rows as they stand, else inside a frame of sizes and labels, else with blanks as cells."""
    if len(lines) > _MAX_LINES:
        raise FormatError(f"it has too many lines for a board: the height is from 1 to {MAX_SIDE}")
    for line in lines:
        if len(line.text) > _MAX_LINE_CHARS:
            raise FormatError.at(line.number, f"too long for a board: the width is from 1 to {MAX_SIDE}")
    fields = [(number, fields_of(line.lower())) for number, line in lines if not _TABLE_RULE.fullmatch(line)]
    if not (fields := [row for row in fields if any(row[1])]):
        raise FormatError("it holds no cell")
    try:
        return _contents(grid_frame.without_titles(_cells(fields)))
    except FormatError:
        size, inner = grid_frame.split_size(fields)
        inner = grid_frame.without_labels(inner)
        if _has_blanks_only(inner):
            return _with_blanks(text, size, fields[0][0] if size is None else size.last_line + 1)
        if inner == fields:
            raise
        contents = _contents(grid_frame.without_titles(_cells(inner)))
        return replace(contents, note=size.check(contents.need_layout().board)) if size else contents


def _cells(rows: list[Row]) -> list[Row]:
    return [(number, cells_of(fields)) for number, fields in rows]


def _has_blanks_only(rows: list[Row]) -> bool:
    """Whether the grid has mines, and no mark for a safe cell but its number."""
    with suppress(FormatError):
        marks = {cell for _, cells in grid_frame.without_titles(_cells(rows), blank="") for cell in cells}
        return not marks.isdisjoint(MINES) and marks <= MINES | NUMBERS | {""}
    return False


def _with_blanks(text: str, size: grid_frame.Size | None, first_line: int) -> Contents:
    """Read a grid whose safe cells are spaces or empty fields. Its lines must show where it ends."""
    lines = [
        (number, undecorated(line.lower())) for number, line in split_lines(text) if number >= first_line
    ]
    earlier = [one for one in split_lines(text) if one.number < first_line and not one.text.strip(" ,;\t")]
    lines = lines if size else [*earlier, *lines]
    separated = any(re.search("[,;\t|]", line) for _, line in lines if MINES.intersection(line))
    rows = [(n, fields_of(line) if separated else list(line)) for n, line in lines if "```" not in line]
    rows = [(n, [cell.strip() or "." for cell in cells]) for n, cells in rows]
    rows = grid_frame.without_labels(rows) if separated else rows
    held = [index for index, (_, cells) in enumerate(rows) if cells and MARKS.issuperset(cells)]
    if not held:
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    rows = rows[held[0] : held[-1] + 1]
    if size and not separated:
        rows = size.padded(rows)
    for (number, cells), (above, cells_above) in zip(rows[1:], rows, strict=False):
        if len(cells) != len(cells_above):
            doubt = "if blanks stand for the safe cells, the board's edge is unclear: write . in each"
            raise FormatError.at(number, f"it is not as long as line {above}, so {doubt}")
    if not separated and all(set(cells[::2]) <= MINES and set(cells[1::2]) <= {"."} for _, cells in rows):
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    contents = _contents(rows)
    return replace(contents, note=size.check(contents.need_layout().board)) if size else contents


def _contents(rows: list[Row]) -> Contents:
    first, width = rows[0][0], len(rows[0][1])
    for number, cells in rows:
        if (odd := next((cell for cell in cells if cell not in MARKS), None)) is not None:
            what = repr(odd) if odd else "an empty cell"
            raise FormatError.at(number, f"{what} is neither a mine (*) nor a safe cell (.)")
        if len(cells) != width:
            raise FormatError.at(number, f"its width is {len(cells)}, but that of line {first} is {width}")
    if max(width, len(rows)) > MAX_SIDE:
        raise FormatError(f"this grid is {width}x{len(rows)}, but a side is from 1 to {MAX_SIDE}")
    marks = [cell for _, cells in rows for cell in cells]
    mine = _mine_mark(set(marks))
    layout = Layout.of(width, len(rows), (cell for cell, mark in enumerate(marks) if mark == mine))
    if layout.board.mines == layout.board.cells:
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    _refuse_several_boards(rows, mine)
    for cell, mark in enumerate(marks):
        if mark in NUMBERS and mark != mine and int(mark) != layout.numbers[cell]:
            around = f"the {mark} in column {cell % width + 1} should be {layout.numbers[cell]}"
            raise FormatError.at(rows[cell // width][0], f"{around}, so it is unclear what the marks mean")
    return Contents("a text grid", layout)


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
