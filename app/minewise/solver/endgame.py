"""Perfect play by exhaustive search, for positions with few possible layouts."""

from __future__ import annotations

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.solver.bits import mask_of
from minewise.solver.budget import Budget
from minewise.solver.clues import by_cell
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.sweep import Component

Option = tuple[int, int, list[int]]
"""A cell that could be opened: (cell, layouts in which it is safe, those layouts split by its number).

Each set of layouts is a mask in which bit n stands for layout n.
"""


_MAX_CELLS = 80


class Limits(NamedTuple):
    """The most layouts that an endgame search accepts, and the most steps that it may take."""

    layouts: int
    steps: int

    def allow(self, counts: LayoutCounts, unknown: list[int]) -> bool:
        """Return True if the position is small enough to search."""
        return counts.layouts <= self.layouts and len(unknown) <= _MAX_CELLS


QUICK = Limits(600, 30_000)
"""The limits during play, when a player is waiting for a hint. Larger ones did not improve the win rate."""
THOROUGH = Limits(2000, 300_000)
"""The limits for analysis, where taking a second is acceptable."""


class BestPlay(NamedTuple):
    """The cell that wins on the most layouts under perfect play, and the fraction of layouts that it wins."""

    cell: int
    winning: float


def best_play(board: Board, counts: LayoutCounts, unknown: list[int], budget: Budget) -> BestPlay:
    """Search the endgame and return the best cell to open. Raise OutOfSteps if the budget runs out."""
    wins, cell = _Search(budget).best(*_list_options(board, counts, unknown, budget))
    return BestPlay(cell, wins / counts.layouts)


def winning_chances(
    board: Board, counts: LayoutCounts, unknown: list[int], cells: Collection[int], budget: Budget
) -> dict[int, float]:
    """Map each of `cells` to the chance of winning by opening it and then playing perfectly."""
    everything, options = _list_options(board, counts, unknown, budget)
    search = _Search(budget)
    wanted = (option for option in options if option[0] in cells)
    return {
        cell: sum(search.wins(part, options) for part in parts) / everything.bit_count()
        for cell, _, parts in wanted
    }


def _list_options(
    board: Board, counts: LayoutCounts, unknown: list[int], budget: Budget
) -> tuple[int, list[Option]]:
    """Return the mask of all layouts, and an Option for each unknown cell."""
    layouts = _list_layouts(counts, unknown, budget)
    everything = (1 << len(layouts)) - 1
    mined = {cell: mask_of(n for n, mines in enumerate(layouts) if mines >> cell & 1) for cell in unknown}
    options = []
    for cell in unknown:
        by_number = [everything ^ mined[cell]]
        for other in board.neighbours(cell):
            if mine := mined.get(other):
                unchanged = [part & ~mine for part in by_number]
                incremented = [part & mine for part in by_number]
                by_number = [one | two for one, two in zip([*unchanged, 0], [0, *incremented], strict=True)]
        options.append((cell, everything ^ mined[cell], [part for part in by_number if part]))
    return everything, options


class _Search:
    """A memoized search of the game tree, in which a state is the set of layouts that are still possible."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._cache: dict[int, int] = {}

    def wins(self, layouts: int, options: list[Option]) -> int:
        """Return the number of `layouts` on which perfect play wins."""
        if not layouts & (layouts - 1):  # Only one layout is left.
            return 1
        if layouts not in self._cache:
            self._cache[layouts] = self.best(layouts, options)[0]
        return self._cache[layouts]

    def best(self, layouts: int, options: list[Option]) -> tuple[int, int]:
        """Return the number of `layouts` on which perfect play wins, and the cell to open to achieve it."""
        self._budget.spend(len(options))
        # Skip cells that can show only one number: they give no information, now or later.
        risky: list[Option] = []
        certain: list[Option] = []
        for cell, safe, by_number in options:
            if surviving := layouts & safe:
                parts = [part for number in by_number if (part := surviving & number)]
                if len(parts) > 1:
                    (certain if surviving == layouts else risky).append((cell, surviving, parts))
        if certain:
            # Opening a cell that is safe in every layout costs nothing, so open them all.
            groups = [layouts]
            for _, _, parts in certain:
                groups = [both for group in groups for part in parts if (both := group & part)]
            return sum(self.wins(group, risky) for group in groups), certain[0][0]
        if not risky:
            # No cell can tell the layouts apart, so exactly one of them is won.
            safeties = (((safe & layouts).bit_count(), cell) for cell, safe, _ in options)
            _, safest = max(safeties, default=(0, 0))
            return 1, safest
        risky.sort(key=lambda option: -option[1].bit_count())
        most_wins = 0
        choice = risky[0][0]
        for cell, surviving, parts in risky:
            upper_bound = surviving.bit_count()
            for part in parts:
                if upper_bound <= most_wins:
                    break
                upper_bound -= part.bit_count() - self.wins(part, risky)
            if upper_bound > most_wins:
                most_wins = upper_bound
                choice = cell
        return most_wins, choice


def _list_layouts(counts: LayoutCounts, unknown: list[int], budget: Budget) -> list[int]:
    """Return every layout of the unknown cells, each as a mask of its mines."""
    layouts = [0]
    for part in counts.parts:
        own = _layouts_of(part, budget)
        budget.spend(len(layouts) * len(own))
        layouts = [both for one in layouts for two in own if (both := one | two).bit_count() <= counts.mines]
    interior = [cell for cell in unknown if not any(cell in part.cells for part in counts.parts)]
    return [
        mines | mask_of(rest)
        for mines in layouts
        for rest in combinations(interior, counts.mines - mines.bit_count())
    ]


def _layouts_of(part: Component, budget: Budget) -> list[int]:
    """Return every layout of one component, each as a mask of its mines."""
    counted = by_cell(part.clues)
    layouts = [0]
    undecided = mask_of(part.cells)
    for cell in (cell for box, _ in part.boxes for cell in box):
        budget.spend(len(layouts))
        undecided ^= 1 << cell
        layouts += [mines | 1 << cell for mines in layouts]
        for clue in counted[cell]:
            cells = mask_of(clue.cells)
            least = clue.mines - (cells & undecided).bit_count()
            layouts = [mines for mines in layouts if least <= (mines & cells).bit_count() <= clue.mines]
    return layouts
