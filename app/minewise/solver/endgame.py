"""Perfect play, by search, once few layouts remain."""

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
"""A cell, the layouts in which it is safe, and those split by its number. Bit n stands for layout n."""


_MAX_CELLS = 80


class Limits(NamedTuple):
    """The most layouts that are searched, and the steps for that."""

    layouts: int
    steps: int

    def admit(self, counts: LayoutCounts, unknown: list[int]) -> bool:
        return counts.layouts <= self.layouts and len(unknown) <= _MAX_CELLS


QUICK = Limits(600, 30_000)
"""For play, where a hint is waited for. A larger search gained nothing that showed in the win rate."""
THOROUGH = Limits(2000, 300_000)
"""For analysis, where a second is well spent."""


class BestPlay(NamedTuple):
    """The cell that wins on the most layouts, given perfect play afterwards, and on what share of them."""

    cell: int
    winning: float


def best_play(board: Board, counts: LayoutCounts, unknown: list[int], budget: Budget) -> BestPlay:
    wins, cell = _Search(budget).best(*_options(board, counts, unknown, budget))
    return BestPlay(cell, wins / counts.layouts)


def winning_chances(
    board: Board, counts: LayoutCounts, unknown: list[int], cells: Collection[int], budget: Budget
) -> dict[int, float]:
    """For each of some cells, the chance of winning by opening it and playing perfectly afterwards."""
    (everything, options) = _options(board, counts, unknown, budget)
    search = _Search(budget)
    wanted = (option for option in options if option[0] in cells)
    return {
        cell: sum(search.wins(part, options) for part in parts) / everything.bit_count()
        for cell, _, parts in wanted
    }


def _options(
    board: Board, counts: LayoutCounts, unknown: list[int], budget: Budget
) -> tuple[int, list[Option]]:
    """The mask of all layouts, and what each cell would tell of them."""
    layouts = _list_layouts(counts, unknown, budget)
    everything = (1 << len(layouts)) - 1
    mined = {cell: mask_of(n for n, mines in enumerate(layouts) if mines >> cell & 1) for cell in unknown}
    options = []
    for cell in unknown:
        by_number = [everything ^ mined[cell]]
        for other in board.neighbours(cell):
            if mine := mined.get(other):
                stay = [part & ~mine for part in by_number]
                rise = [part & mine for part in by_number]
                by_number = [one | two for one, two in zip([*stay, 0], [0, *rise], strict=True)]
        options.append((cell, everything ^ mined[cell], [part for part in by_number if part]))
    return everything, options


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[int, int] = {}

    def wins(self, layouts: int, options: list[Option]) -> int:
        if not layouts & layouts - 1:
            return 1
        if layouts not in self._known:
            self._known[layouts] = self.best(layouts, options)[0]
        return self._known[layouts]

    def best(self, layouts: int, options: list[Option]) -> tuple[int, int]:
        """On how many of the layouts the game can be won, and the cell to open for that."""
        self._budget.spend(len(options))
        # A cell that can show only one number tells nothing, now or later.
        telling: list[Option] = []
        free: list[Option] = []
        for cell, safe, by_number in options:
            if alive := layouts & safe:
                parts = [part for number in by_number if (part := alive & number)]
                if len(parts) > 1:
                    (free if alive == layouts else telling).append((cell, alive, parts))
        if free:
            groups = [layouts]
            for _, _, parts in free:
                groups = [both for group in groups for part in parts if (both := group & part)]
            return sum(self.wins(group, telling) for group in groups), free[0][0]
        if not telling:
            return 1, max(
                (((safe & layouts).bit_count(), cell) for cell, safe, _ in options), default=(0, 0)
            )[1]
        telling.sort(key=lambda option: -option[1].bit_count())
        most = 0
        choice = telling[0][0]
        for cell, alive, parts in telling:
            hope = alive.bit_count()
            for part in parts:
                if hope <= most:
                    break
                hope -= part.bit_count() - self.wins(part, telling)
            if hope > most:
                most = hope
                choice = cell
        return most, choice


def _list_layouts(counts: LayoutCounts, unknown: list[int], budget: Budget) -> list[int]:
    """Each layout as a mask of its mines."""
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
