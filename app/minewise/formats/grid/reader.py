"""Choosing among the readings of a typed grid: the rules of the game decide."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from minewise.coach.words import join_with_and
from minewise.engine.board import MAX_SIDE
from minewise.engine.view import COVERED, FLAG
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import is_one_cell
from minewise.formats.grid.marks import (
    NotAPosition,
    Reading,
    board_readings,
    has_zero_beside_mine,
    position_readings,
)
from minewise.formats.grid.tables import NOT_A_GRID, Table, tables_in
from minewise.solver.solution import is_possible

_RULE_MARKS = tuple("-=_~—")
_FLAGS_AS_COVERED = bytes.maketrans(bytes([FLAG]), bytes([COVERED]))


class Choice(NamedTuple):
    """One of several readings, with the words that tell it from the others."""

    description: str
    contents: Contents


class AmbiguousGrid(FormatError):
    """A text with several readings that give different answers. The app offers them as `choices`."""

    def __init__(self, choices: list[Choice]) -> None:
        ways = ", or as ".join(choice.description for choice in choices[:3])
        super().__init__(
            f"it could be read as {ways}. Leave out labels and lines, and give each cell a usual mark"
        )
        self.choices = choices


class _Outcome(NamedTuple):
    readings: list[Reading]
    error: FormatError | None
    """Why there is none. It is None too if the text is not even meant to be of this kind."""


def read(text: str, *, wants_position: bool) -> Contents:
    """Read a grid as what the caller wants. One that is only a board is a board in any case."""
    tables = list(tables_in(text))
    boards = _readings(tables, board_readings)
    if boards.readings and not wants_position:
        return _only_one(boards.readings)
    positions = _readings(tables, position_readings)
    if not wants_position:
        advice = ". If it is a typed position, only analyze and edit read it" if positions.readings else ""
        raise FormatError(f"{boards.error or NOT_A_GRID}{advice}")
    readings = positions.readings
    if boards.readings:
        readings = [
            reading for reading in readings if not (reading.oddities or has_zero_beside_mine(reading))
        ]
    if len(readings) > 1 or boards.readings:
        possible = [reading for reading in readings if is_possible(reading.contents.require_position())]
        # If none is possible, the solver will say what is wrong with the likeliest.
        likeliest = sorted(readings, key=lambda reading: reading.oddities)[:1]
        readings = possible or boards.readings or likeliest
    if not readings:
        raise positions.error or boards.error or FormatError(NOT_A_GRID)
    return _only_one(readings)


def _readings(tables: list[Table], read_marks: Callable[[Table], Iterable[Reading]]) -> _Outcome:
    readings: list[Reading] = []
    errors: list[tuple[int, FormatError]] = []
    for table in tables:
        try:
            with suppress(NotAPosition):
                _check_shape(table)
                found = list(read_marks(table))
                if table.fault:
                    errors.append((0, table.fault))
                else:
                    readings += found
        except FormatError as error:
            # Report the cut that looks most like a grid: one that is rectangular, and has no false size.
            errors.append((2 + 2 * bool(table.short_row) + 4 * bool(table.fault) - bool(table.frame), error))
    return _Outcome(readings, min(errors, key=lambda item: item[0])[1] if errors else None)


def _check_shape(table: Table) -> None:
    if long_fields := [field for field in set(table.cells) if not is_one_cell(field)]:
        cell = min(map(table.cells.index, long_fields))
        raise table.error_at(cell, f"{table.cells[cell][:20]!r} is not one cell")
    if max(table.width, table.height) > MAX_SIDE:
        raise FormatError(f"this grid is {table.width}x{table.height}, but a side is from 1 to {MAX_SIDE}")


def _only_one(readings: list[Reading]) -> Contents:
    """Return the least odd reading. One that drops a possible row cannot win, but can raise a doubt."""
    sure = [reading for reading in readings if not reading.table.drops_possible_row]
    fewest = min(reading.oddities for reading in sure or readings)
    rivals = [reading for reading in sure or readings if reading.oddities == fewest]
    if fewest or any(reading.zero in _RULE_MARKS for reading in rivals):
        rivals += [reading for reading in readings if sure and reading.table.drops_possible_row]
    distinct = list({_answer(reading.contents): reading for reading in reversed(rivals)}.values())[::-1]
    if len(distinct) > 1:
        raise AmbiguousGrid([Choice(_describe(reading), reading.contents) for reading in distinct])
    return distinct[0].contents


def _answer(contents: Contents) -> object:
    """Return what decides the answers. Flags do not, since they are not trusted."""
    if partial_position := contents.partial_position:
        return (
            partial_position.width,
            partial_position.faces.translate(_FLAGS_AS_COVERED),
            partial_position.cut,
        )
    return contents.layout


def _describe(reading: Reading) -> str:
    table = reading.table
    left_out = [f"line {line.number}" for line in table.frame] + ["row labels"] * table.has_labels
    details = [f"without {join_with_and(left_out)}"] if left_out else []
    details += ["with its blank edges as cells"] * table.has_margins
    return f"{reading.summary} ({join_with_and(details)})" if details else reading.summary
