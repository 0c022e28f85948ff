"""The reactive state of one cell on screen."""

from __future__ import annotations

from collections.abc import Callable

from textual.dom import DOMNode
from textual.reactive import var

from minewise.display.cell_appearance import CellAppearance, Risk, Tone
from minewise.engine.view import COVERED

_COVERED = CellAppearance(COVERED)


class CellButton(DOMNode):
    """One visible cell. Setting any of its reactive attributes has the grid repaint it.

    It is not mounted. Mounted cells are several times slower, and each would have its own message queue,
    which reorders fast clicks.
    """

    face = var(COVERED, init=False)
    pressed = var(False, init=False)
    hovered = var(False, init=False)
    cursor = var(False, init=False)
    highlight = var("", init=False)
    letter = var("", init=False)
    odds: var[Risk | None] = var(None, init=False)
    tone = var(Tone.PLAIN, init=False)

    def __init__(self, changed: Callable[[CellButton], None]) -> None:
        super().__init__()
        self._changed = changed
        self._look: CellAppearance | None = _COVERED
        self.cell = 0
        self._alternate = False

    def move_to(self, cell: int, *, alternate: bool) -> None:
        """Reuse this button for another cell. Buttons exist only for the cells in view."""
        self.cell = cell
        self._alternate = alternate
        self._look = self._look and self._look._replace(alternate=alternate)

    @property
    def look(self) -> CellAppearance:
        """Return all that decides how the cell is drawn."""
        if self._look is None:
            state = self.face, self.pressed, self.hovered, self.cursor, self.highlight, self.letter, self.odds
            self._look = CellAppearance(*state, self.tone, self._alternate)
        return self._look

    def _repaint(self) -> None:
        self._look = None
        self._changed(self)

    watch_face = watch_pressed = watch_hovered = watch_cursor = _repaint
    watch_highlight = watch_letter = watch_odds = watch_tone = _repaint
