"""The colours of a won board, and the wave that brings them."""

import time

from textual.timer import Timer

from minewise.display.cell_appearance import Tone
from minewise.engine.view import is_open
from minewise.ui.appearance import appearance_of
from minewise.ui.widgets.grid_canvas import GridCanvas

DURATION_S = 0.6
_FRAME_S = 1 / 30
_CREST_WIDTH = 0.25
"""The width of the wave's bright crest, as a share of the distance that the wave travels."""


class WinWave:
    """Turns the mines of a won board to the winning colour, in a ring that spreads from the last move.

    Each frame is a timer's callback, so input is handled between frames as at any other time.
    """

    def __init__(self, grid: GridCanvas) -> None:
        self._grid = grid
        self._timer: Timer | None = None
        self._origin = 0
        self._began = 0.0

    def start(self, origin: int) -> None:
        """Run the wave from a cell, or show its end at once if animations are off."""
        self.stop()
        if not appearance_of(self._grid).animates:
            self.finish()
            return
        self._origin = origin
        self._began = time.monotonic()
        self._timer = self._grid.set_interval(_FRAME_S, self._draw_frame)

    def finish(self) -> None:
        """Show every mine in the winning colour."""
        self.stop()
        self._grid.tones = {cell: Tone.WON for cell, face in enumerate(self._grid.faces) if not is_open(face)}

    def stop(self) -> None:
        """End the wave, and give the cells their usual colours."""
        if self._timer:
            self._timer.stop()
            self._timer = None
        self._grid.tones = {}

    def _draw_frame(self) -> None:
        grid = self._grid
        progress = (time.monotonic() - self._began) / DURATION_S
        if progress >= 1:
            self.finish()
            return
        distances = {cell: grid.board.distance(self._origin, cell) ** 0.5 for cell in grid.buttons}
        reach = max(distances.values()) + 1
        front = progress * (1 + _CREST_WIDTH) * reach
        tones = {}
        for cell, distance in distances.items():
            if distance <= front and not is_open(grid.faces[cell]):
                tones[cell] = Tone.GLEAMING if distance > front - _CREST_WIDTH * reach else Tone.WON
        grid.tones = tones
