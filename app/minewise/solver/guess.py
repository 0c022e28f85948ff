"""Choosing the best guess when no cell is safe. The bot, the hint and the coach all use this choice."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.endgame import QUICK, Limits, best_play
from minewise.solver.lookahead import Lookahead
from minewise.solver.odds import Odds

_LOOKAHEAD_STEPS = 300_000


def best_guess(odds: Odds, checkpoint: Checkpoint | None = None) -> int:
    """Return the best cell to open in a position that has no safe cell."""
    return best_guess_with_win_chance(odds, checkpoint)[0]


def best_guess_with_win_chance(
    odds: Odds, checkpoint: Checkpoint | None = None, limits: Limits = QUICK
) -> tuple[int, float | None]:
    """Return the best guess, and the chance of winning if the endgame could be searched (else None).

    Try an exhaustive search first, then a lookahead of one move, and fall back on the safest cell.
    """
    position = odds.position
    board = odds.view.board
    unknown = cells_of(position.unknown)
    if odds.exact and not odds.view.untouched:
        with suppress(OutOfSteps):
            budget = Budget(_LOOKAHEAD_STEPS, checkpoint)
            counts = odds.recount(budget)
            if limits.allow(counts, unknown):
                with suppress(OutOfSteps):
                    return best_play(board, counts, unknown, Budget(limits.steps, checkpoint))
            return Lookahead(odds, counts, unknown, budget).choose(), None
    return safest_cell(odds), None


def safest_cell(odds: Odds) -> int:
    """Return the unknown cell with the lowest chance of a mine."""
    return min(cells_of(odds.position.unknown), key=odds.risk)
