"""Solving a partial position, whose mine total may be unknown and whose sides may not be walls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import View
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, ImpossiblePosition
from minewise.solver.odds import Odds, checked_parts, find_odds
from minewise.solver.position import Position
from minewise.solver.sweep import Component, count_components


@dataclass(frozen=True)
class Solution:
    """What is proved about a partial position. Cells are indexes into `view`, which includes unseen lines."""

    partial_position: PartialPosition
    view: View
    position: Position
    exact: bool
    """True if every provable cell was found."""
    odds: Odds | None = None
    """The odds, which exist only for a whole board with a known mine total."""
    needs_total: int = 0
    """For part of a board, the mask of the cells that are proved only by using the total as an upper limit.
    """

    @cached_property
    def safe(self) -> list[int]:
        return self._visible_cells(self.position.safe)

    @cached_property
    def mines(self) -> list[int]:
        return self._visible_cells(self.position.mines)

    def _visible_cells(self, mask: int) -> list[int]:
        position = self.partial_position
        own_cells = ((cell, position.own_cell(self.view.board, cell)) for cell in cells_of(mask))
        return [cell for cell, own in own_cells if own is not None and own not in position.unsure]

    @property
    def odds_for_guessing(self) -> Odds | None:
        """The odds, unless an unsure cell may hide a number that would make a guess needless."""
        return None if self.partial_position.unsure else self.odds

    def total_with(self, *supposed: Clue, budget: Budget) -> int | None:
        """Return a mine total for the view under which the extra clues can also hold, or None if there is
        none.

        The extra clues must cover only unknown cells.
        """
        if self.odds and self.odds.counts:
            return self.view.board.mines if self.odds.counts.given(*supposed, budget=budget).layouts else None
        parts = count_components([*self.position.clues(), *supposed], budget)
        fewest = self.position.mines.bit_count() + sum(part.fewest for part in parts)
        if not all(part.layouts for part in parts):
            return None
        most = self.partial_position.most_mines
        return fewest if most is None or fewest <= most else None


def solve(partial_position: PartialPosition, checkpoint: Checkpoint | None = None) -> Solution:
    """Return what can be proved about a partial position. Raise ImpossiblePosition if no layout fits."""
    if partial_position.has_odds and partial_position.mines is not None:
        if partial_position.mines > len(partial_position.faces):
            raise ImpossiblePosition(f"{partial_position.mines} mines do not fit")
        odds = find_odds(partial_position.view(partial_position.mines), checkpoint)
        return Solution(partial_position, odds.view, odds.position, odds.exact, odds)
    view = partial_position.view()
    position = Position.of(view)
    position.use_singles()
    with suppress(OutOfSteps):
        return _solve_without_odds(partial_position, view, position, Budget(checkpoint=checkpoint))
    position.use_all_pairs(checkpoint)
    return Solution(partial_position, view, position, exact=False)


def is_possible(partial_position: PartialPosition, checkpoint: Checkpoint | None = None) -> bool:
    """Return False if no layout fits. Beyond the step limit, only simple contradictions are detected."""
    try:
        solve(partial_position, checkpoint)
    except ImpossiblePosition:
        return False
    return True


class IfWalls(NamedTuple):
    """The additional cells that are proved if every side that may be a wall is one."""

    safe: list[int]
    mines: list[int]
    possible: bool = True
    """False if the position cannot have those walls."""


def proved_if_walls(solution: Solution, checkpoint: Checkpoint | None = None) -> IfWalls:
    """Return what would follow if the uncertain sides were walls, as cells of the solution's view."""
    if not solution.partial_position.maybe_walls:
        return IfWalls([], [])
    try:
        walled = solve(solution.partial_position.with_walls(), checkpoint)
    except ImpossiblePosition:
        return IfWalls([], [], possible=False)

    def further(cells: list[int], known: list[int]) -> list[int]:
        same_cells = {solution.view.board.cell_at(*walled.view.board.place(cell)) for cell in cells}
        return sorted(same_cells.difference(known))

    return IfWalls(further(walled.safe, solution.safe), further(walled.mines, solution.mines))


def _solve_without_odds(
    partial_position: PartialPosition, view: View, position: Position, budget: Budget
) -> Solution:
    """Solve by counting each component, using the mine total, if any, only as an upper limit."""
    parts = checked_parts(position, budget)
    fewest = position.mines.bit_count() + sum(part.fewest for part in parts)
    spare = view.board.cells if partial_position.most_mines is None else partial_position.most_mines - fewest
    if spare < 0:
        raise ImpossiblePosition(f"its numbers need more than {partial_position.mines} mines")
    interior = position.unknown & ~position.bits.spread(position.open)
    _learn(position, parts, view.board.cells)
    in_doubt = position.unknown
    _learn(position, parts, spare)
    position.learn(safe=0 if spare else interior)
    return Solution(
        partial_position,
        partial_position.view(fewest),
        position,
        True,
        needs_total=in_doubt ^ position.unknown,
    )


def _learn(position: Position, parts: list[Component], spare: int) -> None:
    """Record the cells that are safe, or mines, in all layouts with at most `spare` extra mines.

    Extra mines are counted for each component, above that component's minimum.
    """

    def cells_with(share: int) -> Iterator[int]:
        for part in parts:
            layouts = sum(part.layouts[: spare + 1])
            for cells, mines in part.boxes:
                if sum(mines[: spare + 1]) == share * layouts * len(cells):
                    yield from cells

    position.learn(safe=mask_of(cells_with(0)), mines=mask_of(cells_with(1)))
