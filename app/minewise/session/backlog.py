"""The input that waits while the solver deals a board or rules on a guess."""

from collections.abc import Callable
from contextlib import suppress

from minewise.engine.errors import MoveError
from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.session.policy import Refused

Command = Callable[[float], object]
"""A session's method with all its arguments but the time."""


class Backlog:
    """A click that waits for the solver, and the commands that came after it."""

    def __init__(self) -> None:
        self.click = Click(Action.OPEN, None)
        self.since = 0.0
        self._commands: list[Command] = []

    def hold(self, click: Click, now: float) -> None:
        self.click, self.since = click, now

    def add(self, command: Command) -> None:
        self._commands.append(command)

    def withdraw(self, command: Command) -> None:
        self._commands = [other for other in self._commands if other != command]

    def clear(self) -> None:
        self._commands = []

    def run(self, now: float) -> None:
        """Give the commands in their order. One that is refused by now is dropped, and one may wait again."""
        commands, self._commands = self._commands, []
        for command in commands:
            with suppress(Refused, MoveError):
                command(now)
