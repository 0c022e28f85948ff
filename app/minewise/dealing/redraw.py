"""Sampling uniformly from the layouts that fit a position, without listing them.

A seed must give the same layout in every release. Each random choice therefore depends only on layout counts
and on the order of the cells, never on the order in which the solver happens to count.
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
from minewise.solver.sweep import Component, count_components

_UNLIMITED_STEPS = 2**62


def redraw(odds: Odds, wanted: Mapping[int, bool], seed: str, checkpoint: Checkpoint | None = None) -> Layout:
    """Return the result of `redrawn_mines` as a Layout."""
    board = odds.view.board
    return Layout.of(board.width, board.height, redrawn_mines(odds, wanted, seed, checkpoint))


def redrawn_mines(
    odds: Odds, wanted: Mapping[int, bool], seed: str, checkpoint: Checkpoint | None = None
) -> frozenset[int]:
    """Return the mines of a random layout that fits the position of `odds`, which must be exact.

    `wanted` maps cells to whether they must hold a mine, and such a layout must exist. The work has no step
    limit, because giving up could lose a guess that was promised to be safe.
    """
    position = odds.position
    board = odds.view.board
    rng = SeededRandom(seed)
    budget = Budget(_UNLIMITED_STEPS, checkpoint)
    mines = {*odds.mines, *(cell for cell, is_mine in wanted.items() if is_mine)}
    clues = _reduce_clues(position.clues(), wanted)
    counted = {cell for clue in clues for cell in clue.cells}
    interior = [cell for cell in cells_of(position.unknown) if cell not in counted and cell not in wanted]
    pending = _distribute_mines(clues, len(interior), board.mines - len(mines), rng, budget)
    while pending:
        part, mine_count = pending.pop()
        settled = _decide_some_cells(part, mine_count, rng)
        found = [cell for cell, is_mine in settled.items() if is_mine]
        mines.update(found)
        if clues := _reduce_clues(part.clues, settled):
            pending += _distribute_mines(clues, 0, mine_count - len(found), rng, budget)
    mines.update(rng.pick(interior, board.mines - len(mines)))
    return frozenset(mines)


def _distribute_mines(
    clues: list[Clue], interior: int, mines: int, rng: SeededRandom, budget: Budget
) -> list[tuple[Component, int]]:
    """Return each component of the clues, with a randomly drawn number of mines for it."""
    parts = count_components(clues, budget)
    parts.sort(key=lambda part: min(part.cells))
    return list(
        zip(parts, LayoutCounts(parts, interior, mines, budget).distribute_mines(rng.weighted), strict=True)
    )


def _decide_some_cells(part: Component, mine_count: int, rng: SeededRandom) -> dict[int, bool]:
    """Decide at least one cell of a component that holds `mine_count` mines. True means a mine.

    A component with one box is decided completely. Otherwise, the result has every cell that the count
    forces, and a random choice for the first cell that it does not.
    """
    if len(part.boxes) == 1:
        return dict.fromkeys(part.cells, False) | dict.fromkeys(
            rng.pick(sorted(part.cells), mine_count), True
        )
    layouts = part.layouts[mine_count - part.fewest]
    settled = dict[int, bool]()
    undecided = {}
    for cells, mines_by_count in part.boxes:
        mined = mines_by_count[mine_count - part.fewest] // len(cells)
        if mined in (0, layouts):
            settled |= dict.fromkeys(cells, bool(mined))
        else:
            undecided[min(cells)] = mined
    if undecided:
        cell = min(undecided)
        settled[cell] = bool(rng.weighted([layouts - undecided[cell], undecided[cell]]))
    return settled


def _reduce_clues(clues: Sequence[Clue], settled: Mapping[int, bool]) -> list[Clue]:
    """Return the clues without the settled cells and their mines, dropping those that become empty."""
    known = frozenset(settled)
    mines = {cell for cell, is_mine in settled.items() if is_mine}
    return [
        Clue(cells - known, count - len(cells & mines), place)
        for cells, count, place in clues
        if not cells <= known
    ]
