"""The best guess, where nothing is safe. The bot, the hint and the coach all take this choice."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.endgame import best_play, is_endgame
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.lookahead import Lookahead
from minewise.solver.odds import Odds

_ENDGAME_LAYOUTS, _ENDGAME_STEPS = 600, 30_000
"""A hint waits for this search. A far larger one gained nothing that could be measured."""
_LOOKAHEAD_STEPS = 300_000


def best_guess(odds: Odds, checkpoint: Checkpoint | None = None) -> int:
    return weigh_guesses(odds, checkpoint)[0]


def weigh_guesses(odds: Odds, checkpoint: Checkpoint | None = None) -> tuple[int, float | None]:
    """The best guess, and in an endgame that could be searched, the chance of winning from here."""
    position, board = odds.position, odds.view.board
    unknown = cells_of(position.unknown)
    if odds.exact and not odds.view.untouched:
        with suppress(OutOfSteps):
            budget = Budget(_LOOKAHEAD_STEPS, checkpoint)
            # Counted again without the proved cells, the components are smaller.
            counts = LayoutCounts.of(position.clues(), len(unknown), position.mines_left, budget)
            if is_endgame(counts, unknown, _ENDGAME_LAYOUTS):
                with suppress(OutOfSteps):
                    return best_play(board, counts, unknown, Budget(_ENDGAME_STEPS, checkpoint))
            return Lookahead(odds, counts, unknown, budget).choose(), None
    return safest_cell(odds), None


def safest_cell(odds: Odds) -> int:
    return min(cells_of(odds.position.unknown), key=odds.risk)
