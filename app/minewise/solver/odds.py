"""The chance of a mine in every covered cell."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from minewise.engine.view import View
from minewise.solver.bits import cells_of, digits_of, mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.estimate import estimate
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.position import Position
from minewise.solver.sweep import Component, first_clash, swept


@dataclass(frozen=True)
class Odds:
    """The chance of a mine in each cell of a view, exact or estimated."""

    view: View
    chances: list[float | None]
    """For each cell; None where it is open. Exactly 0 or 1 only with a proof, even among estimates."""
    position: Position
    """With every proved cell noted."""
    counts: LayoutCounts | None
    """None if the solver's bound was reached, so that the chances are estimates."""

    @property
    def exact(self) -> bool:
        return self.counts is not None

    @cached_property
    def safe(self) -> list[int]:
        return cells_of(self.position.safe)

    @cached_property
    def mines(self) -> list[int]:
        return cells_of(self.position.mines)

    @cached_property
    def interior_chance(self) -> float | None:
        """That of each covered cell that touches no number. None if there is no such cell."""
        bits = self.position.bits
        interior = bits.all & ~bits.spread(self.position.open)
        return self.chances[cells_of(interior & -interior)[0]] if interior else None

    def recount(self, budget: Budget) -> LayoutCounts:
        """The counts without the proved cells, whose components are smaller and so quicker to suppose in."""
        position = self.position
        return LayoutCounts.of(position.clues(), position.unknown.bit_count(), position.mines_left, budget)

    def risk(self, cell: int) -> float:
        return self.chances[cell] or 0.0


def find_odds(view: View, checkpoint: Checkpoint | None = None, *, budget: Budget | None = None) -> Odds:
    position = Position.of(view)
    position.use_singles()
    try:
        counts = settle(position, budget or Budget(checkpoint=checkpoint))
        boxes = counts.chances
        interior = counts.interior_chance
    except OutOfSteps:
        counts = None
        boxes, interior = estimate(position, checkpoint)
    cells = view.board.cells
    by_digit = {"0": None, "1": interior}
    chances = list(map(by_digit.__getitem__, digits_of(position.unknown, cells)))
    for box, chance in [*boxes, (cells_of(position.mines), 1.0), (cells_of(position.safe), 0.0)]:
        for cell in box:
            chances[cell] = chance
    return Odds(view, chances, position, counts)


def settle(position: Position, budget: Budget) -> LayoutCounts:
    """Count the layouts, and note in the position every cell that they prove."""
    parts = checked_parts(position, budget)
    interior = position.unknown & ~position.bits.spread(position.open)
    counts = LayoutCounts(parts, interior.bit_count(), position.mines_left, budget)
    if not counts.layouts:
        raise _wrong_total(position)
    safe = mask_of(cell for cells, chance in counts.chances if chance == 0 for cell in cells)
    mines = mask_of(cell for cells, chance in counts.chances if chance == 1 for cell in cells)
    if counts.interior and counts.interior_chance in (0, 1):
        safe, mines = (safe, mines | interior) if counts.interior_chance else (safe | interior, mines)
    position.learn(safe=safe, mines=mines)
    return counts


def checked_parts(position: Position, budget: Budget) -> list[Component]:
    """The components of a position. Raises ImpossiblePosition if its numbers cannot be met by any total."""
    position.check()
    clues = position.clues()
    for clue in clues:
        if clue.mines > len(clue.cells):
            raise ImpossiblePosition.at(position.board, clue.place, "cannot be met")
    parts = swept(clues, budget)
    for part in parts:
        if not part.layouts:
            involved = part.clues[-1]
            with suppress(OutOfSteps):
                involved = part.clues[first_clash(part.clues, Budget(checkpoint=budget.checkpoint))]
            raise ImpossiblePosition.at(position.board, involved.place, "contradicts those near it")
    return parts


def _wrong_total(position: Position) -> ImpossiblePosition:
    board = position.board
    spread = position.bits.spread
    for suspects in (spread(position.unknown), spread(position.mines), position.open):
        if places := cells_of(position.open & suspects):
            storage_event = f"and the others cannot be met with a mine count of {board.mines}"
            return ImpossiblePosition.at(board, places[0], storage_event)
    return ImpossiblePosition(f"the position is impossible: {board.mines} mines do not fit")
