"""The chance of a mine in every covered cell."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from minewise.engine.view import View
from minewise.solver.bits import cells_of, digits_of, mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, ImpossiblePosition
from minewise.solver.estimate import estimate
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.position import Position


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

    def risk(self, cell: int) -> float:
        return self.chances[cell] or 0.0


def find_odds(view: View, checkpoint: Checkpoint | None = None, *, budget: Budget | None = None) -> Odds:
    position = Position.of(view)
    position.use_singles()
    try:
        counts = settle(position, budget or Budget(checkpoint=checkpoint))
        boxes, interior = counts.chances, counts.interior_chance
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
    position.check()
    clues = position.clues()
    for clue in clues:
        if clue.mines > len(clue.cells):
            raise ImpossiblePosition.at(position.board, clue.place, "cannot be met")
    counts = LayoutCounts.of(clues, position.unknown.bit_count(), position.mines_left, budget)
    if not counts.layouts:
        raise _why_impossible(position, counts, clues)
    safe = mask_of(cell for cells, chance in counts.chances if chance == 0 for cell in cells)
    mines = mask_of(cell for cells, chance in counts.chances if chance == 1 for cell in cells)
    if counts.interior and counts.interior_chance in (0, 1):
        interior = position.unknown & ~position.bits.spread(position.open)
        safe, mines = (safe, mines | interior) if counts.interior_chance else (safe | interior, mines)
    position.learn(safe=safe, mines=mines)
    return counts


def _why_impossible(position: Position, counts: LayoutCounts, clues: list[Clue]) -> ImpossiblePosition:
    board = position.board
    for part in counts.parts:
        if not part.layouts:
            return ImpossiblePosition.at(board, _first_clash(part.clues), "contradicts those near it")
    beside_mines = cells_of(position.open & position.bits.spread(position.mines))
    if places := [clue.place for clue in clues] or beside_mines or cells_of(position.open):
        trouble = f"and the others cannot be met with a mine count of {board.mines}"
        return ImpossiblePosition.at(board, places[0], trouble)
    return ImpossiblePosition(f"the position is impossible: {board.mines} mines do not fit")


def _first_clash(clues: list[Clue]) -> int:
    """The first clue that cannot hold together with those before it, so surely one that is involved."""
    fits, clashes = 0, len(clues)
    while clashes - fits > 1:
        middle = (fits + clashes) // 2
        try:
            parts = LayoutCounts.of(clues[:middle], 0, 0, Budget()).parts
        except OutOfSteps:
            break
        fits, clashes = (middle, clashes) if all(part.layouts for part in parts) else (fits, middle)
    return clues[clashes - 1].place
