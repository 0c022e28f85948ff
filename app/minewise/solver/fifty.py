"""50/50s that no later information can settle."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from operator import xor
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Budget
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds

_MAX_MISSING = 2


class Swap(NamedTuple):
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


def swaps_at(board: Board, cell: int) -> Iterator[Swap]:
    """The pairs and 2x2 blocks in which the cell is among `one`."""
    for other in board.neighbours(cell):
        if board.distance(cell, other) == 1:
            yield Swap(frozenset([cell]), frozenset([other]))
        else:
            (row, column), (other_row, other_column) = board.place(cell), board.place(other)
            across = [board.cell_at(row, other_column), board.cell_at(other_row, column)]
            yield Swap(frozenset([cell, other]), frozenset(across))


def fifty_fifty(odds: Odds, cell: int, budget: Budget) -> frozenset[int] | None:
    """The cells of an unsettleable 50/50 that this cell is part of, if one can be proved."""
    counts, board = odds.counts, odds.view.board
    if counts is None or odds.chances[cell] != 0.5:
        return None
    halves = {other for other, chance in enumerate(odds.chances) if chance == 0.5}
    far_pairs = (Swap(frozenset([cell]), frozenset([other])) for other in sorted(halves - {cell}))
    for swap in (*swaps_at(board, cell), *far_pairs, _linked_swap(counts, cell, halves, board, budget)):
        cells = swap.one | swap.other
        if not cells <= halves or len(swap.one) != len(swap.other):
            continue
        # With only mines for witnesses the two ways are equally many; if each is half, there is no third.
        blind = all(odds.chances[witness] == 1 for witness in swap.witnesses(board))
        if blind and 2 * counts.given(*swap.clues(), budget=budget).layouts == counts.layouts:
            return cells
    return None


def _linked_swap(counts: LayoutCounts, cell: int, halves: set[int], board: Board, budget: Budget) -> Swap:
    """The nearby 50% cells that a mine in this cell would settle: a longer chain, say."""
    supposed = counts.given(Clue(frozenset([cell]), 1), budget=budget)
    settled = {other: chance for box, chance in supposed.chances if chance in (0, 1) for other in box}
    linked, waiting = {cell}, halves.intersection(settled) - {cell}
    while near := {other for other in waiting if any(board.distance(other, one) <= 8 for one in linked)}:
        linked |= near
        waiting -= near
    mines = frozenset(other for other in linked if settled[other])
    return Swap(mines, frozenset(linked - mines))


class Doom(NamedTuple):
    """What a cell has to do with the 50/50s that the board may come to. Each figure is a share of layouts."""

    shares: list[float]
    """That it is the mine of a pair in its row, in its column, or of a block: the largest first."""
    telling: float
    """That it is one of the mines which hide such a swap. If it is safe instead, its number settles that."""


def dooms(odds: Odds, counts: LayoutCounts, cells: list[int], budget: Budget) -> dict[int, Doom]:
    """A mine that would end up in a 50/50 anyway is a risk that costs nothing."""
    board, position = odds.view.board, odds.position
    block_of = cache(lambda cell: position.bits.spread(1 << cell))
    shares = {cell: dict.fromkeys((1, board.width, 0), 0.0) for cell in cells}
    telling, seen = dict.fromkeys(cells, 0.0), set[frozenset[int]]()
    for swap in (swap for cell in cells for swap in swaps_at(board, cell)):
        if (members := swap.one | swap.other) in seen or (mask := mask_of(members)) & ~position.unknown:
            continue
        seen.add(members)
        # The witnesses of a pair or a block are those that touch an odd number of its cells.
        missing = reduce(xor, map(block_of, members)) & ~mask & ~position.mines
        if missing & ~position.unknown or missing.bit_count() > _MAX_MISSING:
            continue
        hiding = frozenset(cells_of(missing))
        supposed = [*swap.clues(), *[Clue(hiding, len(hiding))] * bool(hiding)]
        share = counts.given(*supposed, budget=budget).layouts / counts.layouts
        shape = max(members) - min(members) if len(members) == 2 else 0
        for cell in members.intersection(shares):
            shares[cell][shape] = max(shares[cell][shape], share)
        for cell in hiding.intersection(telling):
            telling[cell] = max(telling[cell], share)
    return {cell: Doom(sorted(shares[cell].values(), reverse=True), telling[cell]) for cell in cells}
