"""Conversion of mouse button presses and releases into clicks, for both live play and replays."""

from enum import Enum, auto
from typing import NamedTuple

from minewise.engine.chord import open_or_chord
from minewise.engine.game import Game
from minewise.engine.record import Action
from minewise.engine.view import OPENABLE, is_open


class MouseButton(Enum):
    """A mouse button."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


class Click(NamedTuple):
    """An action by the player and the cell that it applies to, which is None off the board."""

    action: Action
    cell: int | None


class Gestures:
    """Converts the button presses and releases of one game into clicks.

    Methods take None as the cell when the pointer is off the board. With `left_chords`, a left click on an
    open number is a chord.
    """

    def __init__(self, game: Game, *, left_chords: bool) -> None:
        self._game = game
        self.left_chords = left_chords
        self._down: set[MouseButton] = set()
        self._chorded = False
        """True after a two-button chord, so that releasing the second button does nothing."""
        self._left_acts_as = MouseButton.LEFT
        self._pending_right: Click | None = None
        """A right press that can change nothing.

        It counts as a click on release, unless it starts a chord.
        """

    def press(
        self, button: MouseButton, cell: int | None, *, means: MouseButton | None = None
    ) -> Click | None:
        """Record a button press, and return the click that it makes, if any.

        `means` makes the left button act as another button until it is released, as Ctrl or Shift does.
        """
        if button is MouseButton.LEFT:
            button = self._left_acts_as = means or button
        self._down.add(button)
        if button is not MouseButton.MIDDLE:
            self._chorded = False
        if button is not MouseButton.RIGHT or MouseButton.LEFT in self._down:
            return None
        click = Click(Action.FLAG, cell)
        if cell is not None and not is_open(self._game.faces[cell]):
            return click
        self._pending_right = click
        return None

    def release(self, button: MouseButton, cell: int | None) -> Click | None:
        """Record a button release, and return the click that it completes, if any."""
        if button is MouseButton.LEFT:
            button = self._left_acts_as
            self._left_acts_as = MouseButton.LEFT
        if button not in self._down:
            return None
        both = self._both_down
        chord = None if cell is None else Click(Action.CHORD, cell)
        self._down.remove(button)
        if button is MouseButton.MIDDLE:
            return chord
        pending_right = self._pending_right
        self._pending_right = None
        if both:
            self._chorded = True
            return chord
        if self._chorded:
            return None
        if button is MouseButton.RIGHT:
            return pending_right
        return Click(self._left_action(cell), cell)

    def cancel(self) -> None:
        """Forget which buttons are down. Call this when their release will never be reported."""
        self._down.clear()
        self._pending_right = None

    def pressed_cells(self, cell: int | None) -> set[int]:
        """Return the cells to draw as pressed while the pointer is over `cell`."""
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
