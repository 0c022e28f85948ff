"""A player that is given views and nothing else."""

from __future__ import annotations

from collections.abc import Callable

from minewise.engine.board import Board
from minewise.engine.record import FirstClick
from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.guess import best_guess
from minewise.solver.odds import Odds, find_odds
from minewise.solver.position import Position


def first_move(board: Board, first_click: FirstClick) -> int:
    """A corner is likeliest to be a zero. Where a zero is promised, further in opens more."""
    if first_click is not FirstClick.OPENING:
        return 0
    inward = 3 if min(board.width, board.height) >= 16 else 2
    return board.cell_at(min(inward, board.height // 2) + 1, min(inward, board.width // 2) + 1)


class Bot:
    """Plays one game, remembering what it has proved."""

    def __init__(self, board: Board, guess: Callable[[Odds], int] = best_guess) -> None:
        self._position = Position(board)
        self._guess = guess

    def moves(self, view: View) -> list[int]:
        """Cells that are all safe, or one guess."""
        position = self._position
        position.see(view)
        while not position.safe and (position.use_singles_once() or position.use_pairs()):
            pass
        if position.safe:
            return cells_of(position.safe)
        odds = find_odds(view)
        position.learn(mines=odds.position.mines)
        return odds.safe or [self._guess(odds)]
