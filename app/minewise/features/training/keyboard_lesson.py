"""The positions and the text of the lesson on moving with the keyboard.

The text names keys as `display.help_text` does.
"""

from __future__ import annotations

import random
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.engine.view import View, is_open

_MIN_DISTANCE = 3


class Trip(NamedTuple):
    """A cell to reach and open, and the cell in the same row or column on which the cursor starts."""

    start: int
    target: int
    distance: int
    direction: str

    @property
    def task(self) -> Annotation:
        text = "Open the marked cell<< with two keys: a count, then the key that moves and opens|>>."
        return Annotation(text, {self.target: Highlight.SAFE})

    @property
    def solution(self) -> Annotation:
        text = f"It is {self.distance} cells away, so {self.distance} {{open_{self.direction}}} opens it."
        return Annotation(text, {self.target: Highlight.SAFE})


def random_trip(view: View, safe: frozenset[int]) -> Trip | None:
    """Return a trip from an open cell to a safe one that is worth a count, or None if there is none."""
    trips = []
    for target in sorted(safe):
        row, column = view.board.place(target)
        for start in (cell for cell, face in enumerate(view.faces) if is_open(face)):
            down = row - view.board.place(start)[0]
            right = column - view.board.place(start)[1]
            steps = {"down": down, "up": -down, "right": right, "left": -right}
            direction = max(steps, key=steps.__getitem__)
            if 0 in (down, right) and steps[direction] >= _MIN_DISTANCE:
                trips.append(Trip(start, target, steps[direction], direction))
    return random.choice(trips) if trips else None


MOTION_PAGES = (
    "{open_right} moves one cell and opens it, or chords on a number. {flag_right} moves and flags. "
    "The other directions work in the same way.",
    "Type a number first to go further: 3 {right} moves three cells, and 3 {open_right} opens only the "
    "third. The setting Count rulers shows the number to type.",
    "{next_cell} follows the covered cells beside the numbers. {left_edge} and {right_edge} jump to an edge.",
)
