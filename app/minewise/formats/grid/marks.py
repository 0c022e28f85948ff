"""The ways to read a table's marks, as a position or as a board."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from minewise.coach.words import counted, join_with_and
from minewise.engine.board import LEVELS, Board
from minewise.engine.layout import Layout
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED, FLAG
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import BLANK, BOMBS, SQUARES
from minewise.formats.grid.tables import Table

DIGITS = frozenset("012345678")
_SURE_FLAGS = frozenset("f⚑⚐🚩🏴⛳")
_FLAGS_OR_COVERED = frozenset([*"mx*!✹", *BOMBS, "11"])
"""These are flags only beside another mark for covered cells."""
_NEVER_ZERO = frozenset([*"#?h❓❔9", "10", "-1"]) | _SURE_FLAGS | _FLAGS_OR_COVERED
_MAX_MARKS = 5

_MINES = frozenset([*"*xmb#@9✹", *BOMBS, "-1"])
_SAFE = frozenset(".0o-_" + SQUARES)
_NUMBERS = DIGITS - {"0"}
_SHORTEST_OF_SEVERAL_BOARDS = 5
_USUAL_BOARDS = {*LEVELS.values(), Board(8, 8, 10), Board(16, 30, 99)}

BOARD_KIND = "a text grid"
POSITION_KIND = "a position"


class NotAPosition(FormatError):
    """A table without both numbers and covered cells."""


class Reading(NamedTuple):
    """One way to understand a text."""

    contents: Contents
    table: Table
    oddities: int
    """How many unusual things it has to assume, such as two marks that mean the same."""
    summary: str
    """What it is, in a few words."""
    zero: str | None = None
    """The mark that it takes for a zero."""


# Positions


def position_readings(table: Table) -> Iterator[Reading]:
    """Yield the table as a position, with each mark that could be a zero taken for one, and with none."""
    cells = (
        [_plain_mark(cell) for cell in table.cells]
        if any(len(c) > 1 for c in {*table.cells})
        else table.cells
    )
    marks = set(cells) - DIGITS
    if not marks or DIGITS.isdisjoint(cells):
        raise NotAPosition("it has no number beside a covered cell")
    if len(marks) > _MAX_MARKS:
        raise FormatError(f"it has {len(marks)} different marks: write # for covered and F for a flag")
    grid = Board(table.width, table.height, 0)
    zeros = [mark for mark in sorted(marks) if can_be_zero(mark, cells, grid)]
    if marks - {"."} <= _SURE_FLAGS:
        zeros = []  # Flags are no mark for covered cells, so the dot is.
    choices: list[str | None] = [*zeros, None]
    if BLANK in marks:
        choices = [BLANK] if BLANK in zeros and not _drops_a_zero_row(table, cells) else []
        if _blank_can_be_covered(table, cells, marks - {"."} if "." in zeros else marks):
            choices.append("." if "." in zeros else None)
        if not choices:
            cause = "a blank or a missing cell could be covered or a zero: give each cell a mark"
            raise table.error_at(_doubtful_blank(cells, grid), cause)
    _refuse_several_positions(table)
    for zero in choices:
        faces = _faces_for(marks, zero)
        _refuse_lines_as_cells(table, cells, faces)
        partial_position = _with_edges(
            PartialPosition(table.width, table.height, bytes(map(faces.__getitem__, cells))), table
        )
        summary = f"{table.width}x{table.height} position"
        meanings = _meanings(faces, marks)
        total = "" if partial_position.mines is None else f" with {counted(partial_position.mines, 'mine')}"
        note = ". ".join(filter(None, [f"Read a {summary}{total}: {meanings}", table.note]))
        oddities = _position_oddities(table, cells, faces, zero, zeros)
        yield Reading(
            Contents(POSITION_KIND, partial_position=partial_position, note=note),
            table,
            oddities,
            f"a {summary}, {meanings}",
            zero,
        )


def can_be_zero(mark: str, cells: Sequence[str], grid: Board) -> bool:
    """Return True if the mark could stand for zeros: none of its cells touches a covered one.

    Where zeros are typed as 0, only a blank can be one too.
    """
    if mark in _NEVER_ZERO or (mark != BLANK and "0" in cells):
        return False
    is_other = bytes(cell != mark and cell not in DIGITS for cell in cells)
    others_around = grid.count_around(is_other)
    return any(is_other) and not any(n for n, cell in zip(others_around, cells, strict=True) if cell == mark)


def has_zero_beside_mine(position: Reading) -> bool:
    """Return True for a grid such as *00, whose 0 only says "no mine". As a count it would make * safe."""
    table = position.table
    around = Board(table.width, table.height, 0).count_around(
        bytes(c in _MINES and c != "#" for c in table.cells)
    )
    return any(count for count, cell in zip(around, table.cells, strict=True) if cell == "0")


def _plain_mark(cell: str) -> str:
    """Give one mark to all the ways in which `analyze` prints a covered cell, and one to programs' codes."""
    if len(cell) <= 1 or cell in ("-1", "11"):
        return cell
    return "10" if cell.isdigit() else "#"


def _blank_can_be_covered(table: Table, cells: list[str], marks: set[str]) -> bool:
    """Return True for a spreadsheet whose empty cells could be its only mark for covered ones."""
    if not table.is_delimited or table.short_row or not marks <= {BLANK} | _SURE_FLAGS | _FLAGS_OR_COVERED:
        return False
    blanks = Board(table.width, table.height, 0).count_around(bytes(cell == BLANK for cell in cells))
    return not any(count for count, cell in zip(blanks, cells, strict=True) if cell == "0")


def _refuse_lines_as_cells(table: Table, cells: list[str], faces: dict[str, int]) -> None:
    """Refuse a second mark for covered cells that only fills one inner row, as a table's rule does."""
    covered = [mark for mark, face in faces.items() if face == COVERED]
    for row in range(1, table.height - 1) if len(covered) > 1 else ():
        mark = cells[row * table.width]
        if mark in covered and cells.count(mark) == table.rows[row].count(mark) == table.width:
            raise table.error_at(
                row * table.width, "this could be a table's line or a row: remove it, or use #"
            )


def _drops_a_zero_row(table: Table, cells: list[str]) -> bool:
    """Return True for an empty row among typed zeros. It is more likely a gap than a row of zeros."""
    return "0" in cells and not all(map(any, table.rows))


def _doubtful_blank(cells: list[str], grid: Board) -> int:
    around = grid.count_around(bytes(cell != BLANK and cell not in DIGITS for cell in cells))
    blanks = [index for index, cell in enumerate(cells) if cell == BLANK]
    return next((index for index in blanks if around[index]), blanks[0])


def _faces_for(marks: set[str], zero: str | None) -> dict[str, int]:
    covered = marks - {zero}
    has_plain_covered = not covered <= _SURE_FLAGS | _FLAGS_OR_COVERED
    flags = _SURE_FLAGS | _FLAGS_OR_COVERED if has_plain_covered else _SURE_FLAGS
    faces = {mark: 0 if mark == zero else FLAG if mark in flags else COVERED for mark in marks}
    return faces | {digit: int(digit) for digit in DIGITS}


def _position_oddities(
    table: Table, cells: list[str], faces: dict[str, int], zero: str | None, zeros: list[str]
) -> int:
    plain_covered = [
        mark for mark, face in faces.items() if face == COVERED and mark not in _FLAGS_OR_COVERED
    ]
    oddities = [
        len(plain_covered) > 1,
        zero == BLANK and "0" in cells,
        "x" not in cells[table.width :] and bool(re.fullmatch(r"\d+(x\d+){1,2}", "".join(table.rows[0]))),
        zero not in (None, BLANK, ".", "o") and "." in zeros,  # Beside another mark, a dot is the zero.
        zero is None and bool(zeros) and _has_too_many_flags(table, cells, faces),
        table.has_margins and zero == BLANK and not table.shows_edges and _is_only_indented(table),
        table.lost_margins and faces.get(BLANK) == COVERED,
    ]
    return sum(oddities)


def _has_too_many_flags(table: Table, cells: list[str], faces: dict[str, int]) -> bool:
    """Return True if a mark such as X would have to be a wrong flag. It is then the mark for covered."""
    is_flag = bytes(cell in _FLAGS_OR_COVERED and faces[cell] == FLAG for cell in cells)
    flags = Board(table.width, table.height, 0).count_around(is_flag)
    return any(cell in DIGITS and count > int(cell) for cell, count in zip(cells, flags, strict=True))


def _is_only_indented(table: Table) -> bool:
    """Return True if the table's only blanks are whole columns."""
    return all(all(column) or not any(column) for column in zip(*table.rows, strict=True))


def _with_edges(partial_position: PartialPosition, table: Table) -> PartialPosition:
    """Give the sketch its total, and walls where the text shows that it is the whole board."""
    sides, total, cut = table.statements
    partial_position = replace(partial_position, mines=total)
    if cut is not None:
        return partial_position.with_cut(cut)
    is_usual = (
        total is not None
        and total <= len(partial_position.faces)
        and partial_position.view(total).board in _USUAL_BOARDS
    )
    return (
        partial_position
        if is_usual or sorted(sides) == sorted([table.width, table.height])
        else partial_position.with_unknown_edges()
    )


def _meanings(faces: dict[str, int], marks: set[str]) -> str:
    parts = [
        f"{join_with_and(mark.upper() or 'a blank' for mark in named)} as {meaning}"
        for face, meaning in ((COVERED, "covered"), (0, "a zero"), (FLAG, "a flag, which is not trusted"))
        if (named := sorted(mark for mark in marks if faces[mark] == face))
    ]
    return "; ".join(parts)


def _refuse_several_positions(table: Table) -> None:
    blocks = _blocks(table)
    are_positions = (
        len(rows) > 1
        and not DIGITS.isdisjoint(cells := {cell for row in rows for cell in row})
        and cells - DIGITS
        for _, rows in blocks
    )
    if len(blocks) > 1 and all(are_positions):
        doubt = "a second position may begin here: give one at a time, or remove the blank line"
        raise FormatError.at(blocks[1][0], doubt)


def _blocks(table: Table) -> list[tuple[int, list[list[str]]]]:
    """Split the rows where a line was left out between them. Each part comes with its first line's number."""
    runs = groupby(enumerate(table.line_numbers), lambda item: item[1] - item[0])
    indexes = ([index for index, _ in run] for _, run in runs)
    blocks = [(table.line_numbers[run[0]], [table.rows[index] for index in run]) for run in indexes]
    return blocks if table.is_realigned or table.is_delimited else blocks[:1]


# Boards


def board_readings(table: Table) -> Iterator[Reading]:
    """Yield the table as a board. There is at most one way."""
    marks = set(table.cells)
    if strange := marks - _MINES - _SAFE - _NUMBERS - {BLANK}:
        cell = min(map(table.cells.index, strange))
        raise table.error_at(cell, f"{table.cells[cell][:20]!r} is neither a mine (*) nor a safe cell (.)")
    mine = _mine_mark(marks)
    safe_marks = marks & _SAFE
    _check_blanks(table, has_safe_mark=bool(safe_marks))
    layout = Layout.of(table.width, table.height, (n for n, mark in enumerate(table.cells) if mark == mine))
    if layout.board.mines == layout.board.cells:
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    if not layout.mines and (table.frame or table.has_labels) and not table.statements.sides:
        raise FormatError("it has no mine")
    _check_numbers(table, layout, mine)
    _refuse_several_boards(table, mine)
    total = table.statements.total
    if total not in (None, layout.board.mines) and any(str(total) in line.text for line in table.frame):
        raise FormatError.at(
            table.frame[0].number, f"it gives {total} mines, but the grid has {layout.board.mines}"
        )
    size = f"{table.width}x{table.height}"
    note = table.note
    if BLANK in marks and not table.statements.sides:
        note = f"Blanks were read as safe cells, which makes the board {size}"
    # A board's numbers are all checked, so digits that fit as cells are not labels or a size.
    drops_digits = table.has_labels + sum(any(map(str.isdigit, line.text)) for line in table.frame)
    oddities = drops_digits + (len(safe_marks) > 1) + (table.lost_margins and not safe_marks)
    summary = f"a {size} board with {counted(layout.board.mines, 'mine')}"
    yield Reading(Contents(BOARD_KIND, layout, note=note), table, oddities, summary)


def _mine_mark(marks: set[str]) -> str:
    mines = sorted(marks & _MINES)
    if len(mines) > 1:
        raise FormatError(f"both {mines[0]!r} and {mines[1]!r} could mark the mines: use * and . alone")
    if not mines and marks <= {"0", "1", BLANK} and "0" in marks:
        return "1"
    if not mines and len(others := sorted(marks & _SAFE)) > 1:
        raise FormatError(f"either {others[0]!r} or {others[1]!r} could mark the mines: use * and . alone")
    return mines[0] if mines else "*"


def _check_blanks(table: Table, *, has_safe_mark: bool) -> None:
    """Blanks are safe cells only where no mark stands for those, and the lines show where the board ends."""
    if has_safe_mark and BLANK in table.cells:
        cause = "an empty cell is neither a mine (*) nor a safe cell (.)"
        raise table.short_row or table.error_at(table.cells.index(BLANK), cause)
    if not has_safe_mark and (table.short_row or (table.is_realigned and _MINES & {*table.cells})):
        raise FormatError("if blanks stand for the safe cells, the board's edge is unclear: write . in each")


def _check_numbers(table: Table, layout: Layout, mine: str) -> None:
    has_numbers = not (_NUMBERS - {mine}).isdisjoint(table.cells)
    for cell, mark in enumerate(table.cells if has_numbers else ()):
        if mark == BLANK and layout.numbers[cell]:
            raise table.error_at(
                cell, "a blank lies beside a mine, so it is unclear whether blanks are cells"
            )
        if mark in _NUMBERS and int(mark) != layout.numbers[cell]:
            should = f"the {mark} in column {cell % table.width + 1} should be {layout.numbers[cell]}"
            raise table.error_at(cell, f"{should}, so it is unclear what the marks mean")


def _refuse_several_boards(table: Table, mine: str) -> None:
    """Refuse blank lines that part blocks which look like a run of boards. Others mean nothing."""
    blocks = _blocks(table)
    kinds = {(len(rows), sum(row.count(mine) for row in rows)) for _, rows in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0][1]) >= _SHORTEST_OF_SEVERAL_BOARDS:
        doubt = "a second board may begin here: give one at a time, or remove the blank line above"
        raise FormatError.at(blocks[1][0], doubt)
