"""What speaks for a guess: its safety, its chance of progress, and in an endgame its chance of winning."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.endgame import THOROUGH, winning_chances
from minewise.solver.guess import weigh_guesses
from minewise.solver.layout_counts import LayoutCounts, ratio
from minewise.solver.odds import Odds

_SHOWN = 3
_RIVALS = 12
"""How many of the safest cells are compared for the places after the first."""


class GuessProspect(NamedTuple):
    """A guess with its chances. Those that were too much work are None."""

    cell: int
    safety: float
    progress: float | None = None
    """That it is safe, and its number then proves another cell safe or ends the game."""
    winning: float | None = None


def best_guesses(odds: Odds | None, checkpoint: Checkpoint | None = None) -> list[GuessProspect]:
    """The solver's own choice, and then the runners-up. There are none unless it is time to guess."""
    if odds is None or odds.safe or not odds.position.unknown:
        return []
    best, _ = weigh_guesses(odds, checkpoint, THOROUGH)
    others = sorted((cell for cell in cells_of(odds.position.unknown) if cell != best), key=odds.risk)
    first, *rest = prospects(odds, [best, *others[:_RIVALS]], checkpoint)
    rest.sort(key=lambda one: (one.winning or 0, round(one.safety, 3), one.progress or 0), reverse=True)
    return [first, *rest][:_SHOWN]


def prospects(
    odds: Odds, cells: list[int], checkpoint: Checkpoint | None = None, *, search: bool = True
) -> list[GuessProspect]:
    """Without the `search`, which can take a second, there is no chance of winning."""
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
            if search and THOROUGH.admit(counts, unknown):
                winning = winning_chances(board, counts, unknown, cells, Budget(THOROUGH.steps, checkpoint))
    return [GuessProspect(cell, 1 - odds.risk(cell), progress.get(cell), winning.get(cell)) for cell in cells]


def _chance_of_progress(counts: LayoutCounts, cell: int, around: frozenset[int], budget: Budget) -> float:
    good = 0
    for number in range(len(around) + 1):
        after = counts.given(
            Clue(frozenset([cell]), 0), *[Clue(around, number)] * bool(around), budget=budget
        )
        if after.layouts:
            risks = [chance for cells, chance in after.chances if cells != [cell]]
            risks.append(after.interior_chance)
            good += after.layouts if min(risks) in (0, 1) else 0
    return ratio(good, counts.layouts)
