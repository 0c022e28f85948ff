"""Choosing among the possible readings of a typed grid, using the rules of the game to eliminate some."""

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
    """One reading of an ambiguous grid, with a description that distinguishes it from the others."""

    description: str
    contents: Contents


class AmbiguousGrid(FormatError):
    """Raised for a grid whose readings give different answers. The app offers them as `choices`."""

    def __init__(self, choices: list[Choice]) -> None:
        alternatives = ", or as ".join(choice.description for choice in choices[:3])
        advice = "Remove labels and borders, and use standard cell marks"
        if choices[0].contents.partial_position:
            advice += ", or paste it on the analysis board to choose"
        super().__init__(f"it could be read as {alternatives}. {advice}")
        self.choices = choices


class _Outcome(NamedTuple):
    """The result of reading the tables as one kind of grid: a board or a position."""

    readings: list[Reading]
    error: FormatError | None
    """The reason to report if there are no readings. None if the text does not resemble this kind at all."""


def read(text: str, *, wants_position: bool) -> Contents:
    """Read a typed grid as a position if `wants_position` is true, and as a board otherwise.

    A grid that can only be a board is returned as a board in either case.
    """
    tables = list(tables_in(text))
    boards = _readings(tables, board_readings)
    if boards.readings and not wants_position:
        return _best_reading(boards.readings)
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
        # If no reading is possible, keep the likeliest, so that the solver can explain what is wrong with it.
        likeliest = sorted(readings, key=lambda reading: reading.oddities)[:1]
        readings = possible or boards.readings or likeliest
    if not readings:
        raise positions.error or boards.error or FormatError(NOT_A_GRID)
    return _best_reading(readings)


def _readings(tables: list[Table], read_marks: Callable[[Table], Iterable[Reading]]) -> _Outcome:
    """Apply `read_marks` to every table, and collect the readings and the most relevant error."""
    readings: list[Reading] = []
    errors: list[tuple[int, FormatError]] = []  # Each has a rank, and the lowest is reported.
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
            # Prefer the error of the most grid-like table: rectangular, and with no mismatched size line.
            errors.append((2 + 2 * bool(table.short_row) + 4 * bool(table.fault) - bool(table.frame), error))
    return _Outcome(readings, min(errors, key=lambda item: item[0])[1] if errors else None)


def _check_shape(table: Table) -> None:
    """Raise FormatError if a field is not a single cell or the table is too large."""
    if long_fields := [field for field in set(table.cells) if not is_one_cell(field)]:
        cell = min(map(table.cells.index, long_fields))
        raise table.error_at(cell, f"{table.cells[cell][:20]!r} is not one cell")
    if max(table.width, table.height) > MAX_SIDE:
        raise FormatError(
            f"this grid is {table.width}x{table.height}, but each side must be from 1 to {MAX_SIDE}"
        )


def _best_reading(readings: list[Reading]) -> Contents:
    """Return the contents of the reading with the fewest oddities. Raise AmbiguousGrid on a tie.

    A reading that drops a possible row never beats one that does not, but it can make the grid ambiguous.
    """
    complete = [reading for reading in readings if not reading.table.drops_possible_row]
    fewest = min(reading.oddities for reading in complete or readings)
    candidates = [reading for reading in complete or readings if reading.oddities == fewest]
    if fewest or any(reading.zero in _RULE_MARKS for reading in candidates):
        candidates += [reading for reading in readings if complete and reading.table.drops_possible_row]
    distinct = list({_analysis_key(reading.contents): reading for reading in reversed(candidates)}.values())[
        ::-1
    ]
    if len(distinct) > 1:
        raise AmbiguousGrid([Choice(_describe(reading), reading.contents) for reading in distinct])
    return distinct[0].contents


def _analysis_key(contents: Contents) -> object:
    """Return a key that is equal for readings that analyze the same. Flags are untrusted, so are ignored."""
    if position := contents.partial_position:
        return (
            position.width,
            position.faces.translate(_FLAGS_AS_COVERED),
            position.cut,
        )
    return contents.layout


def _describe(reading: Reading) -> str:
    """Describe one interpretation of a typed grid, naming any lines or labels that it ignores."""
    table = reading.table
    left_out = [f"line {line.number}" for line in table.frame]
    if table.has_labels:
        left_out.append("row labels")
    details = [f"without {join_with_and(left_out)}"] if left_out else []
    if table.has_margins:
        details.append("with its blank edges as cells")
    return f"{reading.summary} ({join_with_and(details)})" if details else reading.summary
