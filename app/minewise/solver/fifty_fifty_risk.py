"""How much of a cell's risk belongs to 50/50s that the board may come to anyway."""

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

_MAX_MISSING = 2


class FiftyFiftyRisk(NamedTuple):
    """What a cell has to do with the 50/50s that the board may come to. Each figure is a share of layouts."""

    shares: list[float]
    """That it is the mine of a pair in its row, in its column, or of a block: the largest first."""
    telling: float
    """That it is one of the mines which hide such a swap. If it is safe instead, its number settles that."""


def dooms(odds: Odds, counts: LayoutCounts, cells: list[int], budget: Budget) -> dict[int, FiftyFiftyRisk]:
    """A mine that would end up in a 50/50 anyway is a risk that costs nothing."""
    board = odds.view.board
    position = odds.position
    block_of = cache(lambda cell: position.bits.spread(1 << cell))
    # A pair's shape is the step between its cells, and a block's is 0.
    shares = {cell: dict.fromkeys((1, board.width, 0), 0.0) for cell in cells}
    telling = dict.fromkeys(cells, 0.0)
    seen = set[frozenset[int]]()
    for swap in (swap for cell in cells for swap in swaps_at(board, cell)):
        if (members := swap.one | swap.other) in seen or (mask := mask_of(members)) & ~position.unknown:
            continue
        seen.add(members)
        # Quicker than `Swap.witnesses`: those of a pair or a block touch an odd number of its cells.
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
    return {
        cell: FiftyFiftyRisk(sorted(shares[cell].values(), reverse=True), telling[cell]) for cell in cells
    }
