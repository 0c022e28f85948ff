"""Clues, and what two of them prove together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError

SUPPOSED = -1
"""The place of a clue that is only supposed, to see what would follow."""


class Clue(NamedTuple):
    """Exactly `mines` of `cells` are mines, says the number at `place`."""

    cells: frozenset[int]
    mines: int
    place: int = SUPPOSED


class ImpossiblePosition(MinewiseError, ValueError):
    """No layout fits the numbers and the mine count."""

    @classmethod
    def at(cls, board: Board, cell: int, storage_event: str) -> ImpossiblePosition:
        row, column = board.place(cell)
        return cls(f"the position is impossible: the number at row {row}, column {column} {storage_event}")


def by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    """For each cell, the clues that count it."""
    counted: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            if cell in counted:
                counted[cell].append(clue)
            else:
                counted[cell] = [clue]
    return counted


def informative_pairs(clues: Sequence[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """Pairs in which the cells of the first alone are all mines, and those of the second alone all safe.

    This is everything that two numbers prove and neither proves by itself.
    """
    counted = by_cell(clues)
    for more in clues:
        cells, mines, _ = more
        for fewer in {other for cell in cells for other in counted[cell]}:
            if mines >= fewer[1] and mines - fewer[1] == len(cells - fewer[0]) and cells != fewer[0]:
                yield more, fewer
