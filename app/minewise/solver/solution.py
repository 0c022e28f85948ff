"""All that a sketch proves, whether or not its mine total is known and its board ends at its edges."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minewise.engine.sketch import Sketch
from minewise.engine.view import View
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, ImpossiblePosition
from minewise.solver.odds import Odds, checked_parts, find_odds
from minewise.solver.position import Position
from minewise.solver.sweep import Component, swept


@dataclass(frozen=True)
class Solution:
    """What is proved of a sketch. Its cells are those of `view`, which has the unseen lines too."""

    sketch: Sketch
    view: View
    position: Position
    exact: bool
    """Whether every provable cell was found."""
    odds: Odds | None = None
    """Only a whole board with its total has any."""
    by_the_total: int = 0
    """In a fragment, the mask of the cells that only the total proves, as an upper limit."""

    @cached_property
    def safe(self) -> list[int]:
        return self._seen(self.position.safe)

    @cached_property
    def mines(self) -> list[int]:
        return self._seen(self.position.mines)

    def _seen(self, mask: int) -> list[int]:
        return [cell for cell in cells_of(mask) if self.sketch.own_cell(self.view.board, cell) is not None]

    def total_with(self, *supposed: Clue, budget: Budget) -> int | None:
        """A total for the view with which these clues on unknown cells could hold too, if any."""
        if self.odds and self.odds.counts:
            return self.view.board.mines if self.odds.counts.given(*supposed, budget=budget).layouts else None
        parts = swept([*self.position.clues(), *supposed], budget)
        fewest = self.position.mines.bit_count() + sum(part.fewest for part in parts)
        fits = all(part.layouts for part in parts) and (
            self.sketch.most_mines is None or fewest <= self.sketch.most_mines
        )
        return fewest if fits else None


def solve(sketch: Sketch, checkpoint: Checkpoint | None = None) -> Solution:
    """Raises ImpossiblePosition if no layout fits."""
    if sketch.has_odds and sketch.mines is not None:
        if sketch.mines > len(sketch.faces):
            raise ImpossiblePosition(f"the position is impossible: {sketch.mines} mines do not fit")
        odds = find_odds(sketch.view(sketch.mines), checkpoint)
        return Solution(sketch, odds.view, odds.position, odds.exact, odds)
    view = sketch.view()
    position = Position.of(view)
    position.use_singles()
    with suppress(OutOfSteps):
        return _counted(sketch, view, position, Budget(checkpoint=checkpoint))
    position.use_all_pairs(checkpoint)
    return Solution(sketch, view, position, exact=False)


def is_possible(sketch: Sketch, checkpoint: Checkpoint | None = None) -> bool:
    """Return False if no layout fits. Past the solver's bound, only simple contradictions are found."""
    try:
        solve(sketch, checkpoint)
    except ImpossiblePosition:
        return False
    return True


class IfWalls(NamedTuple):
    """The further cells that are proved if the sides that may be walls are walls."""

    safe: list[int]
    mines: list[int]
    possible: bool = True
    """False if the position cannot have those walls."""


def proved_if_walls(solution: Solution, checkpoint: Checkpoint | None = None) -> IfWalls:
    """Return what would follow from walls, as cells of the solution's own view."""
    if not solution.sketch.maybe_walls:
        return IfWalls([], [])
    try:
        walled = solve(solution.sketch.with_walls(), checkpoint)
    except ImpossiblePosition:
        return IfWalls([], [], possible=False)

    def further(cells: list[int], known: list[int]) -> list[int]:
        same_cells = {solution.view.board.cell_at(*walled.view.board.place(cell)) for cell in cells}
        return sorted(same_cells.difference(known))

    return IfWalls(further(walled.safe, solution.safe), further(walled.mines, solution.mines))


def _counted(sketch: Sketch, view: View, position: Position, budget: Budget) -> Solution:
    parts = checked_parts(position, budget)
    fewest = position.mines.bit_count() + sum(part.fewest for part in parts)
    spare = view.board.cells if sketch.most_mines is None else sketch.most_mines - fewest
    if spare < 0:
        raise ImpossiblePosition(
            f"the position is impossible: its numbers need more than {sketch.mines} mines"
        )
    interior = position.unknown & ~position.bits.spread(position.open)
    _learn(position, parts, view.board.cells)
    in_doubt = position.unknown
    _learn(position, parts, spare)
    position.learn(safe=0 if spare else interior)
    return Solution(sketch, sketch.view(fewest), position, True, by_the_total=in_doubt ^ position.unknown)


def _learn(position: Position, parts: list[Component], spare: int) -> None:
    """Note what holds in every layout in which no part has more than so many mines above its fewest."""

    def cells_with(share: int) -> Iterator[int]:
        for part in parts:
            layouts = sum(part.layouts[: spare + 1])
            for cells, mines in part.boxes:
                if sum(mines[: spare + 1]) == share * layouts * len(cells):
                    yield from cells

    position.learn(safe=mask_of(cells_with(0)), mines=mask_of(cells_with(1)))
