"""Evaluating guesses by their safety, chance of progress and, in an endgame, chance of winning."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.endgame import THOROUGH, winning_chances
from minewise.solver.guess import best_guess_with_win_chance
from minewise.solver.layout_counts import LayoutCounts, ratio
from minewise.solver.odds import Odds

_SHOWN = 3
_ALTERNATIVES_COMPARED = 12
"""How many of the safest cells are compared to find the runners-up."""


class GuessProspect(NamedTuple):
    """A guess and its chances. A chance is None if it was too expensive to compute."""

    cell: int
    safety: float
    progress: float | None = None
    """The chance that the cell is safe and that its number proves another cell safe or ends the game."""
    winning: float | None = None


def best_guesses(odds: Odds | None, checkpoint: Checkpoint | None = None) -> list[GuessProspect]:
    """Return the solver's best guess followed by the runners-up, or an empty list if no guess is needed."""
    if odds is None or odds.safe or not odds.position.unknown:
        return []
    best, _ = best_guess_with_win_chance(odds, checkpoint, THOROUGH)
    others = sorted((cell for cell in cells_of(odds.position.unknown) if cell != best), key=odds.risk)
    first, *rest = prospects(odds, [best, *others[:_ALTERNATIVES_COMPARED]], checkpoint)
    rest.sort(key=lambda one: (one.winning or 0, round(one.safety, 3), one.progress or 0), reverse=True)
    return [first, *rest][:_SHOWN]


def prospects(
    odds: Odds, cells: list[int], checkpoint: Checkpoint | None = None, *, search: bool = True
) -> list[GuessProspect]:
    """Return the chances of each of `cells`.

    The chance of winning needs an endgame search, which can take a second. Pass `search=False` to omit it.
    """
    progress = dict[int, float]()
    winning = dict[int, float]()
    position = odds.position
    board = odds.view.board
    budget = Budget(checkpoint=checkpoint)
    unknown = cells_of(position.unknown)
    if odds.exact:
        with suppress(OutOfSteps):
            counts = odds.recount(budget)
            for cell in cells:
                around = frozenset(other for other in board.neighbours(cell) if position.unknown >> other & 1)
                progress[cell] = _chance_of_progress(counts, cell, around, budget)
            if search and THOROUGH.allow(counts, unknown):
                winning = winning_chances(board, counts, unknown, cells, Budget(THOROUGH.steps, checkpoint))
    return [GuessProspect(cell, 1 - odds.risk(cell), progress.get(cell), winning.get(cell)) for cell in cells]


def _chance_of_progress(counts: LayoutCounts, cell: int, around: frozenset[int], budget: Budget) -> float:
    with_progress = 0
    for number in range(len(around) + 1):
        supposed = [Clue(frozenset([cell]), 0)]
        if around:
            supposed.append(Clue(around, number))
        after = counts.given(*supposed, budget=budget)
        if after.layouts:
            risks = [chance for cells, chance in after.chances if cells != [cell]]
            risks.append(after.interior_chance)
            if min(risks) in (0, 1):
                with_progress += after.layouts
    return ratio(with_progress, counts.layouts)
