"""Detecting 50/50s that no later information can resolve."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.solver.budget import Budget
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds


class FiftyFiftySwap(NamedTuple):
    """Two alternative placements of equally many mines: in the cells of `one`, or in those of `other`."""

    one: frozenset[int]
    other: frozenset[int]

    def witnesses(self, board: Board) -> set[int]:
        """Return the cells outside the swap whose number would differ between the two placements."""
        balance: dict[int, int] = {}
        for cells, sign in ((self.one, 1), (self.other, -1)):
            for cell in cells:
                for neighbour in board.neighbours(cell):
                    balance[neighbour] = balance.get(neighbour, 0) + sign
        return {cell for cell, difference in balance.items() if difference} - self.one - self.other

    def clues(self) -> list[Clue]:
        """Return hypothetical clues that put the mines in `one` and none in `other`."""
        return [Clue(self.one, len(self.one)), Clue(self.other, 0)]


def swaps_at(board: Board, cell: int) -> Iterator[FiftyFiftySwap]:
    """Yield the swaps within an adjacent pair or a 2x2 block that have `cell` in `one`."""
    for other in board.neighbours(cell):
        if board.distance(cell, other) == 1:
            yield FiftyFiftySwap(frozenset([cell]), frozenset([other]))
        else:
            row, column = board.place(cell)
            other_row, other_column = board.place(other)
            across = [board.cell_at(row, other_column), board.cell_at(other_row, column)]
            yield FiftyFiftySwap(frozenset([cell, other]), frozenset(across))


def fifty_fifty(odds: Odds, cell: int, budget: Budget) -> frozenset[int] | None:
    """Return the cells of an unresolvable 50/50 that includes `cell`, or None if none can be proved."""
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
        # If every witness is a mine, both placements occur in equally many layouts. If one of them accounts
        # for half of all layouts, there is no third possibility.
        indistinguishable = all(odds.chances[witness] == 1 for witness in swap.witnesses(board))
        if indistinguishable and 2 * counts.given(*swap.clues(), budget=budget).layouts == counts.layouts:
            return cells
    return None


def _linked_swap(
    counts: LayoutCounts, cell: int, halves: set[int], board: Board, budget: Budget
) -> FiftyFiftySwap:
    """Return the swap of the nearby 50% cells that a mine in `cell` would decide, such as a long chain."""
    supposed = counts.given(Clue(frozenset([cell]), 1), budget=budget)
    settled = {other: chance for box, chance in supposed.chances if chance in (0, 1) for other in box}
    linked = {cell}
    remaining = halves.intersection(settled) - {cell}
    while near := {other for other in remaining if any(board.distance(other, one) <= 8 for one in linked)}:
        linked |= near
        remaining -= near
    mines = frozenset(other for other in linked if settled[other])
    return FiftyFiftySwap(mines, frozenset(linked - mines))
