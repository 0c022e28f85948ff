"""The input that waits while the solver deals a board or rules on a guess."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from minewise.engine.gestures import Click
from minewise.engine.record import Action, Move, QueuedMove

Command = Callable[[float], object]
"""A session's method with all its arguments but the time."""


class _Waiting(NamedTuple):
    command: Command
    move: QueuedMove | None


class Backlog:
    """A click that waits for the solver, and the commands that came after it."""

    def __init__(self) -> None:
        self.click = Click(Action.OPEN, None)
        self.since = 0.0
        self._waiting: deque[_Waiting] = deque()

    @property
    def moves(self) -> tuple[QueuedMove, ...]:
        """The held click and the moves behind it, in the form in which they are saved."""
        held = QueuedMove(Move(self.click.action), self.click.cell)
        return held, *(move for _, move in self._waiting if move)

    def hold(self, click: Click, now: float) -> None:
        self.click = click
        self.since = now

    def add(self, command: Command, move: QueuedMove | None = None) -> None:
        """Queue a command. If it is a move, `move` says which."""
        self._waiting.append(_Waiting(command, move))

    def take_next(self) -> Command | None:
        return self._waiting.popleft().command if self._waiting else None

    def withdraw(self, command: Command) -> None:
        self._waiting = deque(waiting for waiting in self._waiting if waiting.command != command)

    def clear(self) -> None:
        self._waiting.clear()
