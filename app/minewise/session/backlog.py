"""The queue for input that arrives while the solver deals a board or rules on a guess."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from minewise.engine.gestures import Click
from minewise.engine.record import Action, Move, QueuedMove

Command = Callable[[float], object]
"""A method of ActiveGame with every argument bound except the time."""


class _Entry(NamedTuple):
    command: Command
    move: QueuedMove | None


class Backlog:
    """A click that is waiting for the solver, and the commands that came after it."""

    def __init__(self) -> None:
        self.click = Click(Action.OPEN, None)
        self.since = 0.0
        """The time at which the click began to wait."""
        self._queue: deque[_Entry] = deque()

    @property
    def moves(self) -> tuple[QueuedMove, ...]:
        """Return the held click and the moves queued after it, in the form in which they are saved."""
        held = QueuedMove(Move(self.click.action), self.click.cell)
        return held, *(move for _, move in self._queue if move)

    def hold(self, click: Click, now: float) -> None:
        """Remember the click that is waiting for the solver."""
        self.click = click
        self.since = now

    def add(self, command: Command, move: QueuedMove | None = None) -> None:
        """Queue a command. If it is a move, pass that as `move` so that it can be saved."""
        self._queue.append(_Entry(command, move))

    def take_next(self) -> Command | None:
        """Remove and return the oldest command, or None if the queue is empty."""
        return self._queue.popleft().command if self._queue else None

    def withdraw(self, command: Command) -> None:
        """Remove every occurrence of a command from the queue."""
        self._queue = deque(entry for entry in self._queue if entry.command != command)

    def clear(self) -> None:
        self._queue.clear()
