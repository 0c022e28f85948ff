"""From button downs and ups to clicks, for live play and for replays alike."""

from enum import Enum, auto
from typing import NamedTuple

from minewise.engine.chord import open_or_chord
from minewise.engine.game import Game
from minewise.engine.record import Action
from minewise.engine.view import OPENABLE, is_open


class MouseButton(Enum):
    """A button of the mouse."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Click(NamedTuple):
    """A move as the player makes it: an action, and its cell unless it was off the board."""

    action: Action
    cell: int | None


class Gestures:
    """Turns the presses and releases of one game into clicks. Off the board, the cell is None."""

    def __init__(self, game: Game, *, left_chords: bool) -> None:
        self._game = game
        self.left_chords = left_chords
        self._down: set[MouseButton] = set()
        self._chorded = False
        """Both buttons made their chord, so the one still down has nothing left to do."""
        self._left_means = MouseButton.LEFT
        self._idle_right: Click | None = None
        """A right press that could change nothing. It counts unless it turns out to begin a chord."""

    def press(
        self, button: MouseButton, cell: int | None, *, means: MouseButton | None = None
    ) -> Click | None:
        """`means` lets the left button stand for another until it is released, as with Ctrl or Shift."""
        if button is MouseButton.LEFT:
            button = self._left_means = means or button
        self._down.add(button)
        if button is not MouseButton.MIDDLE:
            self._chorded = False
        if button is not MouseButton.RIGHT or MouseButton.LEFT in self._down:
            return None
        click = Click(Action.FLAG, cell)
        if cell is not None and not is_open(self._game.faces[cell]):
            return click
        self._idle_right = click
        return None

    def release(self, button: MouseButton, cell: int | None) -> Click | None:
        if button is MouseButton.LEFT:
            button = self._left_means
            self._left_means = MouseButton.LEFT
        if button not in self._down:
            return None
        both = self._both_down
        chord = None if cell is None else Click(Action.CHORD, cell)
        self._down.remove(button)
        if button is MouseButton.MIDDLE:
            return chord
        idle_right = self._idle_right
        self._idle_right = None
        if both:
            self._chorded = True
            return chord
        if self._chorded:
            return None
        if button is MouseButton.RIGHT:
            return idle_right
        return Click(self._left_action(cell), cell)

    def cancel(self) -> None:
        """Forget the buttons, when their release will never arrive."""
        self._down.clear()
        self._idle_right = None

    def pressed_cells(self, cell: int | None) -> set[int]:
        """The cells to show pressed while the pointer is over `cell`."""
        game = self._game
        if cell is None or game.over:
            return set()
        left_down = MouseButton.LEFT in self._down and not self._chorded
        left_will_chord = left_down and self._left_action(cell) is Action.CHORD
        if self._both_down or MouseButton.MIDDLE in self._down or left_will_chord:
            cells = [cell, *game.board.neighbours(cell)]
        else:
            cells = [cell] if left_down else []
        return {cell for cell in cells if game.faces[cell] in OPENABLE}

    @property
    def _both_down(self) -> bool:
        return MouseButton.LEFT in self._down and MouseButton.RIGHT in self._down

    def _left_action(self, cell: int | None) -> Action:
        """Return what a click of the left button alone does on `cell`."""
        return open_or_chord(self._game.faces, cell) if self.left_chords else Action.OPEN
