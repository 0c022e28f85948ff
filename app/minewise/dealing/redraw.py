"""Drawing a layout that fits a position, with every such layout equally likely and none listed.

A seed must give the same layout in every release. So each choice rests on counts of layouts and on the order
of cells, never on the order in which the solver happens to count.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from minewise.dealing.seeded_random import SeededRandom
from minewise.engine.layout import Layout
from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds
from minewise.solver.sweep import Component, swept

_NO_BOUND = 2**62


def redraw(odds: Odds, wanted: Mapping[int, bool], seed: str, checkpoint: Checkpoint | None = None) -> Layout:
    board = odds.view.board
    return Layout.of(board.width, board.height, redrawn_mines(odds, wanted, seed, checkpoint))


def redrawn_mines(
    odds: Odds, wanted: Mapping[int, bool], seed: str, checkpoint: Checkpoint | None = None
) -> frozenset[int]:
    """The mines of a layout that fits exact odds, with or without one in each wanted cell.

    Such a layout must exist. There is no bound, or a guess could lose that was promised to be safe.
    """
    position = odds.position
    board = odds.view.board
    rng = SeededRandom(seed)
    budget = Budget(_NO_BOUND, checkpoint)
    mines = {*odds.mines, *(cell for cell, is_mine in wanted.items() if is_mine)}
    clues = _reduced(position.clues(), wanted)
    counted = {cell for clue in clues for cell in clue.cells}
    interior = [cell for cell in cells_of(position.unknown) if cell not in counted and cell not in wanted]
    waiting = _shared_out(clues, len(interior), board.mines - len(mines), rng, budget)
    while waiting:
        part, share = waiting.pop()
        settled = _settle_some(part, share, rng)
        found = [cell for cell, is_mine in settled.items() if is_mine]
        mines.update(found)
        if clues := _reduced(part.clues, settled):
            waiting += _shared_out(clues, 0, share - len(found), rng, budget)
    mines.update(rng.pick(interior, board.mines - len(mines)))
    return frozenset(mines)


def _shared_out(
    clues: list[Clue], interior: int, mines: int, rng: SeededRandom, budget: Budget
) -> list[tuple[Component, int]]:
    """Each component of the clues, with a draw of how many of the mines are in it."""
    parts = swept(clues, budget)
    parts.sort(key=lambda part: min(part.cells))
    return list(zip(parts, LayoutCounts(parts, interior, mines, budget).share_out(rng.weighted), strict=True))


def _settle_some(part: Component, share: int, rng: SeededRandom) -> dict[int, bool]:
    """Whether there is a mine in each cell that the share decides, and by a draw in the first other one."""
    if len(part.boxes) == 1:
        return dict.fromkeys(part.cells, False) | dict.fromkeys(rng.pick(sorted(part.cells), share), True)
    layouts = part.layouts[share - part.fewest]
    settled = dict[int, bool]()
    doubtful = {}
    for cells, mines_by_share in part.boxes:
        mined = mines_by_share[share - part.fewest] // len(cells)
        if mined in (0, layouts):
            settled |= dict.fromkeys(cells, bool(mined))
        else:
            doubtful[min(cells)] = mined
    if doubtful:
        cell = min(doubtful)
        settled[cell] = bool(rng.weighted([layouts - doubtful[cell], doubtful[cell]]))
    return settled


def _reduced(clues: Sequence[Clue], settled: Mapping[int, bool]) -> list[Clue]:
    """What the clues still say once these cells are known."""
    known = frozenset(settled)
    mines = {cell for cell, is_mine in settled.items() if is_mine}
    return [
        Clue(cells - known, count - len(cells & mines), place)
        for cells, count, place in clues
        if not cells <= known
    ]
