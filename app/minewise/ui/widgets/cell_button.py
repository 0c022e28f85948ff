"""One cell of the board on screen."""

from __future__ import annotations

from collections.abc import Callable

from textual.dom import DOMNode
from textual.reactive import var

from minewise.display.tiles import Look, Risk
from minewise.engine.view import COVERED

_COVERED = Look(COVERED)


class CellButton(DOMNode):
    """A reactive node that the grid paints.

    It is not mounted: mounted cells are several times slower, and each has a message queue of its own,
    which reorders fast clicks.
    """

    face = var(COVERED, init=False)
    pressed = var(False, init=False)
    hovered = var(False, init=False)
    cursor = var(False, init=False)
    highlight = var("", init=False)
    letter = var("", init=False)
    odds: var[Risk | None] = var(None, init=False)

    def __init__(self, changed: Callable[[CellButton], None]) -> None:
        super().__init__()
        self._changed = changed
        self._look: Look | None = _COVERED
        self.cell = 0
        self._alternate = False

    def __copy__(self) -> CellButton:
        """Copy without the detour through pickling's protocol. That saves 1% of the launch."""
        twin = object.__new__(CellButton)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def move_to(self, cell: int, *, alternate: bool) -> None:
        """Stand for another cell. Buttons exist only for those in view, and are used again on scrolling."""
        self.cell, self._alternate = cell, alternate
        self._look = self._look and self._look._replace(alternate=alternate)

    @property
    def look(self) -> Look:
        if self._look is None:
            state = self.face, self.pressed, self.hovered, self.cursor, self.highlight, self.letter, self.odds
            self._look = Look(*state, self._alternate)
        return self._look

    def set_in_bulk(self, name: str, value: object) -> None:
        """Set a reactive without its watcher, at a fifth of the cost. The grid must then repaint."""
        self.set_reactive(getattr(CellButton, name), value)
        self._look = self.look._replace(**{name: value})  # type: ignore[arg-type]

    def _repaint(self) -> None:
        self._look = None
        self._changed(self)

    watch_face = watch_pressed = watch_hovered = watch_cursor = _repaint
    watch_highlight = watch_letter = watch_odds = _repaint
