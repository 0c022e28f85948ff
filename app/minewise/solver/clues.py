"""Clues, and the deductions that follow from a pair of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError

SUPPOSED = -1
"""The `place` of a hypothetical clue, which is added to see what would follow from it."""


class Clue(NamedTuple):
    """The constraint that exactly `mines` of `cells` are mines. It comes from the number at `place`."""

    cells: frozenset[int]
    mines: int
    place: int = SUPPOSED


class ImpossiblePosition(MinewiseError, ValueError):
    """No layout fits the numbers and the mine count."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"the position is impossible: {self.reason}"

    @classmethod
    def at(cls, board: Board, cell: int, problem: str) -> ImpossiblePosition:
        """Return an error that names the number at `cell`. `problem` completes the sentence."""
        row, column = board.place(cell)
        return cls(f"the number at row {row}, column {column} {problem}")


def by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    """Map each cell to the clues that cover it."""
    clues_by_cell: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            if cell in clues_by_cell:
                clues_by_cell[cell].append(clue)
            else:
                clues_by_cell[cell] = [clue]
    return clues_by_cell


def informative_pairs(clues: Sequence[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """Yield the pairs of overlapping clues that decide the cells they do not share.

    The cells that only the first clue covers are all mines, and those that only the second covers are all
    safe. This finds everything that two numbers prove together and neither proves alone.
    """
    clues_by_cell = by_cell(clues)
    for more in clues:
        cells, mines, _ = more
        for fewer in {other for cell in cells for other in clues_by_cell[cell]}:
            if mines >= fewer[1] and mines - fewer[1] == len(cells - fewer[0]) and cells != fewer[0]:
                yield more, fewer
