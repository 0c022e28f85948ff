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
from minewise.solver.sweep import Component, count_components, first_clash


@dataclass(frozen=True)
class Odds:
    """The chance of a mine in each cell of a view, exact or estimated."""

    view: View
    chances: list[float | None]
    """The chance for each cell, or None if it is open.

    It is exactly 0 or 1 only if proved, even in estimates.
    """
    position: Position
    """The position, with every proved cell recorded."""
    counts: LayoutCounts | None
    """The layout counts, or None if the step limit was reached and the chances are estimates."""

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
        """Return the chance of a mine in a covered cell that touches no number, or None if there is none."""
        bits = self.position.bits
        interior = bits.all & ~bits.spread(self.position.open)
        return self.chances[cells_of(interior & -interior)[0]] if interior else None

    def recount(self, budget: Budget) -> LayoutCounts:
        """Count the layouts again without the proved cells.

        The components are then smaller, which makes `LayoutCounts.given` faster.
        """
        position = self.position
        return LayoutCounts.of(position.clues(), position.unknown.bit_count(), position.mines_left, budget)

    def risk(self, cell: int) -> float:
        """Return the chance of a mine in `cell`, or 0.0 if it is open."""
        return self.chances[cell] or 0.0


def find_odds(view: View, checkpoint: Checkpoint | None = None, *, budget: Budget | None = None) -> Odds:
    """Return the odds for a view: exact if the budget allows, and otherwise estimated.

    Raise ImpossiblePosition if the view is found to fit no layout.
    """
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
    """Count the layouts, record every proved cell in `position`, and return the counts."""
    parts = checked_parts(position, budget)
    interior = position.unknown & ~position.bits.spread(position.open)
    counts = LayoutCounts(parts, interior.bit_count(), position.mines_left, budget)
    if not counts.layouts:
        raise _wrong_total(position)
    safe = mask_of(cell for cells, chance in counts.chances if chance == 0 for cell in cells)
    mines = mask_of(cell for cells, chance in counts.chances if chance == 1 for cell in cells)
    if counts.interior and counts.interior_chance == 0:
        safe |= interior
    elif counts.interior and counts.interior_chance == 1:
        mines |= interior
    position.learn(safe=safe, mines=mines)
    return counts


def checked_parts(position: Position, budget: Budget) -> list[Component]:
    """Return the counted components. Raise ImpossiblePosition if no mine total could satisfy the numbers."""
    position.check()
    clues = position.clues()
    for clue in clues:
        if clue.mines > len(clue.cells):
            raise ImpossiblePosition.at(position.board, clue.place, "cannot be met")
    parts = count_components(clues, budget)
    for part in parts:
        if not part.layouts:
            involved = part.clues[-1]
            with suppress(OutOfSteps):
                involved = part.clues[first_clash(part.clues, Budget(checkpoint=budget.checkpoint))]
            raise ImpossiblePosition.at(position.board, involved.place, "contradicts those near it")
    return parts


def _wrong_total(position: Position) -> ImpossiblePosition:
    """Return the error for numbers that do not fit the mine total, naming a relevant number if possible."""
    board = position.board
    spread = position.bits.spread
    for suspects in (spread(position.unknown), spread(position.mines), position.open):
        if places := cells_of(position.open & suspects):
            problem = f"and the others cannot be met with a mine count of {board.mines}"
            return ImpossiblePosition.at(board, places[0], problem)
    return ImpossiblePosition(f"{board.mines} mines do not fit")
