"""Measuring how much of a cell's risk comes from 50/50s that may arise whatever the player does."""

from __future__ import annotations

from functools import cache, reduce
from operator import xor
from typing import NamedTuple

from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Budget
from minewise.solver.clues import Clue
from minewise.solver.fifty_fifty import swaps_at
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds

_MAX_UNKNOWN_WITNESSES = 2


class FiftyFiftyRisk(NamedTuple):
    """A cell's involvement in 50/50s that may arise later. Each value is a fraction of all layouts."""

    shares: list[float]
    """The chances that it is a mine of a horizontal, a vertical and a 2x2 50/50, sorted with the largest
    first.
    """
    resolving: float
    """The chance that it is one of the mines that make a 50/50 unresolvable.

    If the cell is safe instead, its number resolves that 50/50.
    """


def fifty_fifty_risks(
    odds: Odds, counts: LayoutCounts, cells: list[int], budget: Budget
) -> dict[int, FiftyFiftyRisk]:
    """Return the FiftyFiftyRisk of each of `cells`.

    The risk of a mine that would end up in a 50/50 has to be taken anyway, so taking it now costs nothing.
    """
    board = odds.view.board
    position = odds.position
    block_of = cache(lambda cell: position.bits.spread(1 << cell))
    # Shares are keyed by shape: the index offset between the cells of a pair, or 0 for a block.
    shares = {cell: dict.fromkeys((1, board.width, 0), 0.0) for cell in cells}
    resolving = dict.fromkeys(cells, 0.0)
    seen = set[frozenset[int]]()
    for swap in (swap for cell in cells for swap in swaps_at(board, cell)):
        members = swap.one | swap.other
        if members in seen:
            continue
        mask = mask_of(members)
        if mask & ~position.unknown:
            continue
        seen.add(members)
        # Find the witnesses that are not known mines. A witness of a pair or a block touches an odd number of
        # its cells, and using that is faster than `FiftyFiftySwap.witnesses`.
        witnesses = reduce(xor, map(block_of, members)) & ~mask & ~position.mines
        if witnesses & ~position.unknown or witnesses.bit_count() > _MAX_UNKNOWN_WITNESSES:
            continue
        hiding = frozenset(cells_of(witnesses))
        supposed = swap.clues()
        if hiding:
            supposed.append(Clue(hiding, len(hiding)))
        share = counts.given(*supposed, budget=budget).layouts / counts.layouts
        shape = max(members) - min(members) if len(members) == 2 else 0
        for cell in members.intersection(shares):
            shares[cell][shape] = max(shares[cell][shape], share)
        for cell in hiding.intersection(resolving):
            resolving[cell] = max(resolving[cell], share)
    return {
        cell: FiftyFiftyRisk(sorted(shares[cell].values(), reverse=True), resolving[cell]) for cell in cells
    }
