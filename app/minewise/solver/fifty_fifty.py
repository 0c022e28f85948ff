"""50/50s that no later information can settle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.solver.budget import Budget
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds


class FiftyFiftySwap(NamedTuple):
    """Two ways to lay mines in a few cells: in `one`, or in as many `other` cells."""

    one: frozenset[int]
    other: frozenset[int]

    def witnesses(self, board: Board) -> set[int]:
        """The cells outside whose number would tell the two ways apart."""
        balance: dict[int, int] = {}
        for cells, sign in ((self.one, 1), (self.other, -1)):
            for cell in cells:
                for neighbour in board.neighbours(cell):
                    balance[neighbour] = balance.get(neighbour, 0) + sign
        return {cell for cell, tilt in balance.items() if tilt} - self.one - self.other

    def clues(self) -> list[Clue]:
        return [Clue(self.one, len(self.one)), Clue(self.other, 0)]


def swaps_at(board: Board, cell: int) -> Iterator[FiftyFiftySwap]:
    """The pairs and 2x2 blocks in which the cell is among `one`."""
    for other in board.neighbours(cell):
        if board.distance(cell, other) == 1:
            yield FiftyFiftySwap(frozenset([cell]), frozenset([other]))
        else:
            (row, column) = board.place(cell)
            (other_row, other_column) = board.place(other)
            across = [board.cell_at(row, other_column), board.cell_at(other_row, column)]
            yield FiftyFiftySwap(frozenset([cell, other]), frozenset(across))


def fifty_fifty(odds: Odds, cell: int, budget: Budget) -> frozenset[int] | None:
    """The cells of an unsettleable 50/50 that this cell is part of, if one can be proved."""
    counts = odds.counts
    board = odds.view.board
    if counts is None or odds.chances[cell] != 0.5:
        return None
    halves = {other for other, chance in enumerate(odds.chances) if chance == 0.5}
    far_pairs = (FiftyFiftySwap(frozenset([cell]), frozenset([other])) for other in sorted(halves - {cell}))
    for swap in (*swaps_at(board, cell), *far_pairs, _linked_swap(counts, cell, halves, board, budget)):
        cells = swap.one | swap.other
        if not cells <= halves or len(swap.one) != len(swap.other):
            continue
        # With only mines for witnesses the two ways are equally many; if each is half, there is no third.
        blind = all(odds.chances[witness] == 1 for witness in swap.witnesses(board))
        if blind and 2 * counts.given(*swap.clues(), budget=budget).layouts == counts.layouts:
            return cells
    return None


def _linked_swap(
    counts: LayoutCounts, cell: int, halves: set[int], board: Board, budget: Budget
) -> FiftyFiftySwap:
    """The nearby 50% cells that a mine in this cell would settle: a longer chain, say."""
    supposed = counts.given(Clue(frozenset([cell]), 1), budget=budget)
    settled = {other: chance for box, chance in supposed.chances if chance in (0, 1) for other in box}
    linked = {cell}
    waiting = halves.intersection(settled) - {cell}
    while near := {other for other in waiting if any(board.distance(other, one) <= 8 for one in linked)}:
        linked |= near
        waiting -= near
    mines = frozenset(other for other in linked if settled[other])
    return FiftyFiftySwap(mines, frozenset(linked - mines))
