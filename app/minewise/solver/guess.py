"""The best guess, where nothing is safe. The bot, the hint and the coach all take this choice."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.endgame import QUICK, Limits, best_play
from minewise.solver.lookahead import Lookahead
from minewise.solver.odds import Odds

_LOOKAHEAD_STEPS = 300_000


def best_guess(odds: Odds, checkpoint: Checkpoint | None = None) -> int:
    return weigh_guesses(odds, checkpoint)[0]


def weigh_guesses(
    odds: Odds, checkpoint: Checkpoint | None = None, limits: Limits = QUICK
) -> tuple[int, float | None]:
    """The best guess, and in an endgame that could be searched, the chance of winning from here."""
    position = odds.position
    board = odds.view.board
    unknown = cells_of(position.unknown)
    if odds.exact and not odds.view.untouched:
        with suppress(OutOfSteps):
            budget = Budget(_LOOKAHEAD_STEPS, checkpoint)
            counts = odds.recount(budget)
            if limits.admit(counts, unknown):
                with suppress(OutOfSteps):
                    return best_play(board, counts, unknown, Budget(limits.steps, checkpoint))
            return Lookahead(odds, counts, unknown, budget).choose(), None
    return safest_cell(odds), None


def safest_cell(odds: Odds) -> int:
    return min(cells_of(odds.position.unknown), key=odds.risk)
