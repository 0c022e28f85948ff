"""A layout as a grid of text."""

from __future__ import annotations

import re
from itertools import groupby

from minewise.engine.board import MAX_SIDE
from minewise.engine.layout import Layout
from minewise.formats.contents import Contents, FormatError
from minewise.formats.text import Line, cells_of_row

_MINES = frozenset([*"*xmb#@9✹💣", "-1"])
_BLANKS = frozenset(".0o-_·")
_NUMBERS = frozenset("12345678")
_MARKS = _MINES | _BLANKS | _NUMBERS
_SIZE = re.compile(r"\d+\s*x\s*\d+")
_MAX_TITLE_LINES = 20
_SHORTEST_OF_SEVERAL = 5

Row = tuple[int, list[str]]


def read(lines: list[Line]) -> Contents:
    if len(lines) > MAX_SIDE + _MAX_TITLE_LINES:
        raise FormatError(f"{len(lines)} lines are too many for a board: the height is from 1 to {MAX_SIDE}")
    for line in lines:
        if len(line.text) > 8 * MAX_SIDE:
            raise FormatError.at(line.number, f"too long for a board: the width is from 1 to {MAX_SIDE}")
    rows = _without_titles([(line.number, cells_of_row(line.text.lower())) for line in lines])
    first, width = rows[0][0], len(rows[0][1])
    for number, cells in rows:
        if (odd := next((cell for cell in cells if cell not in _MARKS), None)) is not None:
            what = repr(odd) if odd else "an empty cell"
            raise FormatError.at(number, f"{what} is neither a mine (*) nor a safe cell (.)")
        if len(cells) != width:
            raise FormatError.at(number, f"its width is {len(cells)}, but that of line {first} is {width}")
    marks = [cell for _, cells in rows for cell in cells]
    mine = _mine_mark(set(marks))
    layout = Layout.of(width, len(rows), (cell for cell, mark in enumerate(marks) if mark == mine))
    if layout.board.mines == layout.board.cells:
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    _refuse_several_boards(rows, mine)
    for cell, mark in enumerate(marks):
        if mark in _NUMBERS and mark != mine and int(mark) != layout.numbers[cell]:
            around = f"the {mark} in column {cell % width + 1} should be {layout.numbers[cell]}"
            raise FormatError.at(rows[cell // width][0], f"{around}, so it is unclear what the marks mean")
    return Contents("a text grid", layout)


def _refuse_several_boards(rows: list[Row], mine: str) -> None:
    """Blank lines mean nothing, unless they part blocks that look like a run of boards."""
    blocks = [list(block) for _, block in groupby(enumerate(rows), lambda item: item[1][0] - item[0])]
    kinds = {(len(block), sum(cells.count(mine) for _, (_, cells) in block)) for block in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0]) >= _SHORTEST_OF_SEVERAL:
        doubt = "a second board may begin here: give one at a time, or remove the blank line above"
        raise FormatError.at(blocks[1][0][1][0], doubt)


def _without_titles(rows: list[Row]) -> list[Row]:
    """Words above and below the grid go. A row with a typing mistake stays, to be reported."""
    pure = [cells for _, cells in rows if _MARKS.issuperset(cells) and not _SIZE.fullmatch("".join(cells))]
    if not pure:
        raise FormatError.at(
            rows[0][0], "not a board, a position or a replay in any format that is known here"
        )
    usual = {cell for cells in pure for cell in cells} | {"*", "."}
    width = len(pure[len(pure) // 2])

    def is_title(cells: list[str]) -> bool:
        if (len(cells) != width or "x" not in usual) and _SIZE.search("".join(cells)) and cells not in pure:
            return True
        strange = [cell for cell in cells if cell not in usual]
        words = sum(cell.isalpha() for cell in strange) >= 2
        return words and 2 * len(strange) >= len(cells) and (len(cells) != width or len(set(strange)) > 2)

    while is_title(rows[0][1]):
        rows = rows[1:]
    while is_title(rows[-1][1]):
        rows = rows[:-1]
    return rows


def _mine_mark(marks: set[str]) -> str:
    mines = sorted(marks & _MINES)
    if len(mines) > 1:
        raise FormatError(f"both {mines[0]!r} and {mines[1]!r} could mark the mines: use * and . alone")
    if not mines and marks <= {"0", "1"}:
        return "1"
    if not mines and len(blanks := sorted(marks & _BLANKS)) > 1:
        raise FormatError(f"either {blanks[0]!r} or {blanks[1]!r} could mark the mines: use * and . alone")
    return mines[0] if mines else "*"


def write(layout: Layout) -> str:
    return "\n".join(layout.rows) + "\n"
