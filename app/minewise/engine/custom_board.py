"""A board whose mines were placed by hand."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from minewise.engine.board import Board
from minewise.engine.layout import Layout
from minewise.engine.puzzle import puzzle
from minewise.engine.record import Record
from minewise.engine.view import COVERED, MINE

OPEN = 0
"""The mark of a cell that is open from the start. Its number is computed from the mines."""
_IS_MINE = bytes(face == MINE for face in range(256))


@dataclass(frozen=True)
class CustomBoard:
    """A hand-made board, with one mark per cell: MINE, COVERED or OPEN.

    A board with open cells is a puzzle, and needs no start cell.
    """

    width: int
    height: int
    marks: bytes
    start: int | None = None

    @classmethod
    def of(cls, layout: Layout, opened: frozenset[int], start: int | None) -> CustomBoard:
        """Return the custom board for a layout. `start` is dropped if any cell is open."""
        marks = bytes(
            MINE if mine else OPEN if cell in opened else COVERED for cell, mine in enumerate(layout.is_mine)
        )
        return cls(layout.board.width, layout.board.height, marks, None if opened else start)

    @cached_property
    def layout(self) -> Layout:
        is_mine = self.marks.translate(_IS_MINE)
        return Layout(Board(self.width, self.height, is_mine.count(1)), is_mine)

    @property
    def opened(self) -> list[int]:
        return [cell for cell, mark in enumerate(self.marks) if mark == OPEN]

    @property
    def faces(self) -> bytes:
        """Return the marks, with each OPEN replaced by the count of adjacent mines."""
        return bytes(mark or number for mark, number in zip(self.marks, self.layout.numbers, strict=True))

    @property
    def record(self) -> Record:
        """Return a new game on this board. Raise BoardError if there is nothing to play."""
        return puzzle(self.layout, self.opened, self.start)
