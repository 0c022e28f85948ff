"""How quickly a board was cleared, in a form that says nothing about its cells."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.view import is_open

STEPS = 20
"""A pace has a time for each twentieth of the board's safe cells."""
_IS_OPEN = bytes(is_open(face) for face in range(256))


class Pace(NamedTuple):
    """One player's try at a board."""

    name: str
    time: int
    """The milliseconds until the try was won or ended."""
    splits: tuple[int, ...]
    """The time at which each step was reached. A try that was not won has fewer than STEPS."""

    @property
    def won(self) -> bool:
        return len(self.splits) == STEPS

    def share_at(self, time: int) -> float:
        """Return the share of the safe cells that were open at a time."""
        steps = bisect_right(self.splits, time)
        if steps == len(self.splits):
            return steps / STEPS
        before = self.splits[steps - 1] if steps else 0
        return (steps + (time - before) / (self.splits[steps] - before)) / STEPS


def share_open(board: Board, faces: bytes | bytearray) -> float:
    """Return the share of a board's safe cells that are open."""
    return faces.translate(_IS_OPEN).count(1) / max(1, board.cells - board.mines)
