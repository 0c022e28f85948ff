"""A computer player. It is given only views, so it cannot see hidden mines."""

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
    """Return the cell that the bot opens first.

    A corner is the most likely cell to be a zero. If a zero is guaranteed, a cell further in opens more.
    """
    if first_click is not FirstClick.OPENING:
        return 0
    inward = 3 if min(board.width, board.height) >= 16 else 2
    return board.cell_at(min(inward, board.height // 2) + 1, min(inward, board.width // 2) + 1)


class Bot:
    """Plays one game, remembering what it has proved between moves."""

    def __init__(self, board: Board, guess: Callable[[Odds], int] = best_guess) -> None:
        self._position = Position(board)
        self._guess = guess

    def moves(self, view: View) -> list[int]:
        """Return the cells to open next: some that are proved safe or, if there are none, one guess."""
        position = self._position
        position.see(view)
        while not position.safe and (position.use_singles_once() or position.use_pairs()):
            pass
        if position.safe:
            return cells_of(position.safe)
        odds = find_odds(view)
        position.learn(mines=odds.position.mines)
        return odds.safe or [self._guess(odds)]
