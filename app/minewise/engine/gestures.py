"""From button downs and ups to clicks, for live play and for replays alike."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from minewise.engine.game import Game
from minewise.engine.record import Action
from minewise.engine.view import COVERED, QUESTION, is_open


class Button(Enum):
    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Click(NamedTuple):
    action: Action
    cell: int | None


class Gestures:
    """Follows the buttons over one game. A cell of None is off the board."""

    def __init__(self, game: Game, *, left_chords: bool) -> None:
        self._game = game
        self.left_chords = left_chords
        self._down: set[Button] = set()
        self._chorded = False
        """Both buttons made their chord, so the one still down has nothing left to do."""
        self._left_means = Button.LEFT
        self._idle_right: Click | None = None
        """A right press that could change nothing. It counts unless it turns out to begin a chord."""

    def press(self, button: Button, cell: int | None, *, means: Button | None = None) -> Click | None:
        """`means` lets the left button stand for another until it is released, as with Ctrl or Shift."""
        if button is Button.LEFT:
            button = self._left_means = means or button
        self._down.add(button)
        if button is not Button.MIDDLE:
            self._chorded = False
        if button is not Button.RIGHT or Button.LEFT in self._down:
            return None
        click = Click(Action.FLAG, cell)
        if cell is not None and not self._is_open(cell):
            return click
        self._idle_right = click
        return None

    def release(self, button: Button, cell: int | None) -> Click | None:
        if button is Button.LEFT:
            button, self._left_means = self._left_means, Button.LEFT
        if button not in self._down:
            return None
        both = self._both_down
        chord = None if cell is None else Click(Action.CHORD, cell)
        self._down.remove(button)
        if button is Button.MIDDLE:
            return chord
        idle_right, self._idle_right = self._idle_right, None
        if both:
            self._chorded = True
            return chord
        if self._chorded:
            return None
        if button is Button.RIGHT:
            return idle_right
        return Click(Action.CHORD if self.left_chords and self._is_open(cell) else Action.OPEN, cell)

    def cancel(self) -> None:
        """Forget the buttons, when their release will never arrive."""
        self._down.clear()
        self._idle_right = None

    def sunk(self, cell: int | None) -> set[int]:
        """The cells to show pressed while the pointer is over `cell`."""
        game = self._game
        left = Button.LEFT in self._down and not self._chorded
        if cell is None or game.over:
            cells = []
        elif self._both_down or Button.MIDDLE in self._down or (left and self._chords_at(cell)):
            cells = [cell, *game.board.neighbours(cell)]
        else:
            cells = [cell] if left else []
        return {cell for cell in cells if game.faces[cell] in (COVERED, QUESTION)}

    @property
    def _both_down(self) -> bool:
        return Button.LEFT in self._down and Button.RIGHT in self._down

    def _chords_at(self, cell: int) -> bool:
        return self.left_chords and self._is_open(cell)

    def _is_open(self, cell: int | None) -> bool:
        return cell is not None and is_open(self._game.faces[cell])
