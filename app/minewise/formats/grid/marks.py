"""Interpreting the marks (symbols) in a table, either as a position or as a board."""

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
_DEFINITE_FLAGS = frozenset("f⚑⚐🚩🏴⛳")
_FLAGS_OR_COVERED = frozenset([*"mx*!✹", *BOMBS, "11"])
"""Marks that mean a flag if the grid has another mark for covered cells, and a covered cell otherwise."""
_NEVER_ZERO = frozenset([*"#?h❓❔9", "10", "-1"]) | _DEFINITE_FLAGS | _FLAGS_OR_COVERED
_MAX_MARKS = 5

_MINES = frozenset([*"*xmb#@9✹", *BOMBS, "-1"])
_SAFE = frozenset(".0o-_" + SQUARES)
_NUMBERS = DIGITS - {"0"}
_MIN_ROWS_OF_SEPARATE_BOARD = 5
_STANDARD_BOARDS = {*LEVELS.values(), Board(8, 8, 10), Board(16, 30, 99)}

BOARD_KIND = "a text grid"
POSITION_KIND = "a position"


class NotAPosition(FormatError):
    """Raised for a table that does not contain both numbers and covered cells."""


class Reading(NamedTuple):
    """One possible interpretation of a typed grid."""

    contents: Contents
    table: Table
    oddities: int
    """The number of unusual assumptions it needs, such as two marks having the same meaning."""
    summary: str
    """A short description, used in messages."""
    zero: str | None = None
    """The mark that is interpreted as a zero, if any."""


# Positions


def position_readings(table: Table) -> Iterator[Reading]:
    """Yield the readings of the table as a position.

    There is one for each mark that could mean zero, and one in which no mark does.
    """
    cells = table.cells
    if any(len(cell) > 1 for cell in set(cells)):
        cells = [_normalized_mark(cell) for cell in cells]
    marks = set(cells) - DIGITS
    if set(cells) <= {"#", "?", "h"}:
        raise FormatError("no cell is open, so there is nothing to prove yet")
    if not marks or DIGITS.isdisjoint(cells):
        raise NotAPosition("it does not contain both numbers and covered cells")
    if len(marks) > _MAX_MARKS:
        raise FormatError(f"it has {len(marks)} different marks: write # for covered and F for a flag")
    grid = Board(table.width, table.height, 0)
    zeros = [mark for mark in sorted(marks) if can_be_zero(mark, cells, grid)]
    if marks - {"."} <= _DEFINITE_FLAGS:
        zeros = []  # The only other marks are flags, so the dot must mean a covered cell.
    choices: list[str | None] = [*zeros, None]
    if BLANK in marks:
        choices = [BLANK] if BLANK in zeros and not _has_empty_row_among_zeros(table, cells) else []
        if _blank_can_be_covered(table, cells, marks - {"."} if "." in zeros else marks):
            choices.append("." if "." in zeros else None)
        if not choices:
            cause = "a blank or a missing cell could be covered or a zero: give each cell a mark"
            raise table.error_at(_ambiguous_blank(cells, grid), cause)
    _reject_multiple_positions(table)
    for zero in choices:
        faces = _faces_for(marks, zero)
        _reject_rule_as_row(table, cells, faces)
        position = _with_edges(
            PartialPosition(table.width, table.height, bytes(map(faces.__getitem__, cells))), table
        )
        summary = f"{table.width}x{table.height} position"
        meanings = _meanings(faces, marks)
        total = "" if position.mines is None else f" with {counted(position.mines, 'mine')}"
        note = ". ".join(filter(None, [f"Read a {summary}{total}: {meanings}", table.note]))
        oddities = _position_oddities(table, cells, faces, zero, zeros)
        yield Reading(
            Contents(POSITION_KIND, partial_position=position, note=note),
            table,
            oddities,
            f"a {summary}, {meanings}",
            zero,
        )


def can_be_zero(mark: str, cells: Sequence[str], grid: Board) -> bool:
    """Return True if the mark could mean zero, which requires that none of its cells touches a covered cell.

    If the grid already uses the digit 0, only a blank can also mean zero.
    """
    if mark in _NEVER_ZERO or (mark != BLANK and "0" in cells):
        return False
    is_other = bytes(cell != mark and cell not in DIGITS for cell in cells)
    others_around = grid.count_around(is_other)
    return any(is_other) and not any(n for n, cell in zip(others_around, cells, strict=True) if cell == mark)


def has_zero_beside_mine(position: Reading) -> bool:
    """Return True for a grid such as *00, in which 0 only means "no mine".

    Reading that 0 as a count of adjacent mines would wrongly prove the * safe.
    """
    table = position.table
    around = Board(table.width, table.height, 0).count_around(
        bytes(c in _MINES and c != "#" for c in table.cells)
    )
    return any(count for count, cell in zip(around, table.cells, strict=True) if cell == "0")


def _normalized_mark(cell: str) -> str:
    """Normalize a multi-character cell: `analyze` output becomes "#" and most numeric codes become "10"."""
    if len(cell) <= 1 or cell in ("-1", "11"):
        return cell
    return "10" if cell.isdigit() else "#"


def _blank_can_be_covered(table: Table, cells: list[str], marks: set[str]) -> bool:
    """Return True for a spreadsheet in which empty fields could be the only mark for covered cells."""
    if (
        not table.is_delimited
        or table.short_row
        or not marks <= {BLANK} | _DEFINITE_FLAGS | _FLAGS_OR_COVERED
    ):
        return False
    blanks = Board(table.width, table.height, 0).count_around(bytes(cell == BLANK for cell in cells))
    return not any(count for count, cell in zip(blanks, cells, strict=True) if cell == "0")


def _reject_rule_as_row(table: Table, cells: list[str], faces: dict[str, int]) -> None:
    """Raise FormatError if an inner row could be a table's horizontal rule.

    That is the case if a second mark for covered cells fills the row and appears nowhere else.
    """
    covered = [mark for mark, face in faces.items() if face == COVERED]
    if len(covered) <= 1:
        return
    for row in range(1, table.height - 1):
        mark = cells[row * table.width]
        if mark in covered and cells.count(mark) == table.rows[row].count(mark) == table.width:
            raise table.error_at(
                row * table.width, "this could be a table's line or a row: remove it, or use #"
            )


def _has_empty_row_among_zeros(table: Table, cells: list[str]) -> bool:
    """Return True if a grid that uses the digit 0 has an empty row, which is probably just a gap."""
    return "0" in cells and not all(map(any, table.rows))


def _ambiguous_blank(cells: list[str], grid: Board) -> int:
    """Return the blank cell to name in an error: the first one next to a covered cell, or else the first."""
    around = grid.count_around(bytes(cell != BLANK and cell not in DIGITS for cell in cells))
    blanks = [index for index, cell in enumerate(cells) if cell == BLANK]
    return next((index for index in blanks if around[index]), blanks[0])


def _faces_for(marks: set[str], zero: str | None) -> dict[str, int]:
    """Return the face that each mark and digit represents, given the mark that means zero."""
    covered = marks - {zero}
    has_plain_covered = not covered <= _DEFINITE_FLAGS | _FLAGS_OR_COVERED
    flags = _DEFINITE_FLAGS | _FLAGS_OR_COVERED if has_plain_covered else _DEFINITE_FLAGS
    faces = {mark: 0 if mark == zero else FLAG if mark in flags else COVERED for mark in marks}
    return faces | {digit: int(digit) for digit in DIGITS}


def _position_oddities(
    table: Table, cells: list[str], faces: dict[str, int], zero: str | None, zeros: list[str]
) -> int:
    """Count the unusual assumptions that a reading as a position needs."""
    plain_covered = [
        mark for mark, face in faces.items() if face == COVERED and mark not in _FLAGS_OR_COVERED
    ]
    oddities = [
        len(plain_covered) > 1,
        zero == BLANK and "0" in cells,
        "x" not in cells[table.width :] and bool(re.fullmatch(r"\d+(x\d+){1,2}", "".join(table.rows[0]))),
        zero not in (None, BLANK, ".", "o") and "." in zeros and _numbers_fit_dots_as_zeros(table, cells),
        zero is None and bool(zeros) and _has_too_many_flags(table, cells, faces),
        table.has_margins and zero == BLANK and not table.shows_edges and _is_only_indented(table),
        table.lost_margins and faces.get(BLANK) == COVERED,
    ]
    return sum(oddities)


def _numbers_fit_dots_as_zeros(table: Table, cells: list[str]) -> bool:
    """Return True if each number has enough covered neighbours when the dots are zeros.

    Only then does the convention that a dot is a zero decide between two marks that could each be one.
    """
    is_covered = bytes(cell != "." and cell not in DIGITS for cell in cells)
    covered = Board(table.width, table.height, 0).count_around(is_covered)
    return all(count >= int(cell) for cell, count in zip(cells, covered, strict=True) if cell in DIGITS)


def _has_too_many_flags(table: Table, cells: list[str], faces: dict[str, int]) -> bool:
    """Return True if reading a mark such as X as a flag puts too many flags around a number.

    The mark then probably means a covered cell.
    """
    is_flag = bytes(cell in _FLAGS_OR_COVERED and faces[cell] == FLAG for cell in cells)
    flags = Board(table.width, table.height, 0).count_around(is_flag)
    return any(cell in DIGITS and count > int(cell) for cell, count in zip(cells, flags, strict=True))


def _is_only_indented(table: Table) -> bool:
    """Return True if all of the table's blanks form whole columns."""
    return all(all(column) or not any(column) for column in zip(*table.rows, strict=True))


def _with_edges(position: PartialPosition, table: Table) -> PartialPosition:
    """Return the position with its mine total, and with walls if the text shows that it is a whole board."""
    sides, total, cut = table.statements
    position = replace(position, mines=total)
    if cut is not None:
        return position.with_cut(cut)
    is_standard = (
        total is not None and total <= len(position.faces) and position.view(total).board in _STANDARD_BOARDS
    )
    if is_standard or sorted(sides) == sorted([table.width, table.height]):
        return position
    return position.with_unknown_edges()


def _meanings(faces: dict[str, int], marks: set[str]) -> str:
    """Describe how each mark was interpreted, such as "# as covered; . as a zero"."""
    parts = [
        f"{join_with_and(mark.upper() or 'a blank' for mark in named)} as {meaning}"
        for face, meaning in ((COVERED, "covered"), (0, "a zero"), (FLAG, "a flag, which is not trusted"))
        if (named := sorted(mark for mark in marks if faces[mark] == face))
    ]
    return "; ".join(parts)


def _reject_multiple_positions(table: Table) -> None:
    """Raise FormatError if blank lines separate blocks that each look like a position."""
    blocks = _blocks(table)
    are_positions = (
        len(rows) > 1
        and not DIGITS.isdisjoint(cells := {cell for row in rows for cell in row})
        and cells - DIGITS
        for _, rows in blocks
    )
    if len(blocks) > 1 and all(are_positions):
        message = "a second position may begin here: give one at a time, or remove the blank line"
        raise FormatError.at(blocks[1][0], message)


def _blocks(table: Table) -> list[tuple[int, list[list[str]]]]:
    """Split the rows into blocks wherever a line was skipped. Return (first line number, rows) pairs."""
    runs = groupby(enumerate(table.line_numbers), lambda item: item[1] - item[0])
    indexes = ([index for index, _ in run] for _, run in runs)
    blocks = [(table.line_numbers[run[0]], [table.rows[index] for index in run]) for run in indexes]
    return blocks if table.is_realigned or table.is_delimited else blocks[:1]


# Boards


def board_readings(table: Table) -> Iterator[Reading]:
    """Yield the reading of the table as a board. There is at most one."""
    marks = set(table.cells)
    if unknown := marks - _MINES - _SAFE - _NUMBERS - {BLANK}:
        cell = min(map(table.cells.index, unknown))
        raise table.error_at(cell, f"{table.cells[cell][:20]!r} is neither a mine (*) nor a safe cell (.)")
    mine = _mine_mark(marks)
    safe_marks = marks & _SAFE
    _check_blanks(table, has_safe_mark=bool(safe_marks))
    layout = Layout.of(table.width, table.height, (n for n, mark in enumerate(table.cells) if mark == mine))
    if layout.board.mines == layout.board.cells:
        raise FormatError("every cell is a mine: if blanks stand for the safe cells, write . in each")
    if not layout.mines and (table.frame or table.has_labels) and not table.statements.sides:
        raise FormatError("it has no mines")
    _check_numbers(table, layout, mine)
    _reject_multiple_boards(table, mine)
    total = table.statements.total
    if total not in (None, layout.board.mines) and any(str(total) in line.text for line in table.frame):
        raise FormatError.at(
            table.frame[0].number, f"it gives {total} mines, but the grid has {layout.board.mines}"
        )
    size = f"{table.width}x{table.height}"
    note = table.note
    if BLANK in marks and not table.statements.sides:
        note = f"Blanks were read as safe cells, which makes the board {size}"
    # Every number on a board is verified, so digits that fit as cells are unlikely to be labels or a size.
    drops_digits = table.has_labels + sum(any(map(str.isdigit, line.text)) for line in table.frame)
    oddities = drops_digits + (len(safe_marks) > 1) + (table.lost_margins and not safe_marks)
    summary = f"a {size} board with {counted(layout.board.mines, 'mine')}"
    yield Reading(Contents(BOARD_KIND, layout, note=note), table, oddities, summary)


def _mine_mark(marks: set[str]) -> str:
    """Return the mark that means a mine. Raise FormatError if that is ambiguous."""
    mines = sorted(marks & _MINES)
    if len(mines) > 1:
        raise FormatError(f"both {mines[0]!r} and {mines[1]!r} could mark the mines: use * and . alone")
    if not mines and marks <= {"0", "1", BLANK} and "0" in marks:
        return "1"
    if not mines and len(others := sorted(marks & _SAFE)) > 1:
        raise FormatError(f"either {others[0]!r} or {others[1]!r} could mark the mines: use * and . alone")
    return mines[0] if mines else "*"


def _check_blanks(table: Table, *, has_safe_mark: bool) -> None:
    """Raise FormatError if the table's blanks cannot be read as safe cells.

    They can only if no other mark means a safe cell and the lines show where the board ends.
    """
    if has_safe_mark and BLANK in table.cells:
        cause = "an empty cell is neither a mine (*) nor a safe cell (.)"
        raise table.short_row or table.error_at(table.cells.index(BLANK), cause)
    if not has_safe_mark and (table.short_row or (table.is_realigned and _MINES & {*table.cells})):
        raise FormatError("if blanks stand for the safe cells, the board's edge is unclear: write . in each")


def _check_numbers(table: Table, layout: Layout, mine: str) -> None:
    """Raise FormatError if the numbers in the grid do not match its mines."""
    if (_NUMBERS - {mine}).isdisjoint(table.cells):
        return
    for cell, mark in enumerate(table.cells):
        if mark == BLANK and layout.numbers[cell]:
            raise table.error_at(cell, "a blank is next to a mine, so it is unclear whether blanks are cells")
        if mark in _NUMBERS and int(mark) != layout.numbers[cell]:
            mismatch = f"the {mark} in column {cell % table.width + 1} should be {layout.numbers[cell]}"
            raise table.error_at(cell, f"{mismatch}, so it is unclear what the marks mean")


def _reject_multiple_boards(table: Table, mine: str) -> None:
    """Raise FormatError if blank lines separate blocks that look like a series of boards.

    Any other blank lines are ignored.
    """
    blocks = _blocks(table)
    kinds = {(len(rows), sum(row.count(mine) for row in rows)) for _, rows in blocks}
    if len(blocks) > 1 and len(kinds) == 1 and len(blocks[0][1]) >= _MIN_ROWS_OF_SEPARATE_BOARD:
        message = "a second board may begin here: give one at a time, or remove the blank line above"
        raise FormatError.at(blocks[1][0], message)
