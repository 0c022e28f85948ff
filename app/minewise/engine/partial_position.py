"""A position entered by a user, which may lack its mine total and may be only part of a board."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.engine.board import Board
from minewise.engine.view import COVERED, FLAG, UNSEEN, View, is_open

_USUAL_TOTALS = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (30, 16): 99, (10, 8): 10, (18, 14): 40, (24, 20): 99}
"""The mines on the classic boards and on Google's, by their longer and their shorter side."""


class Side(StrEnum):
    """A side of a board."""

    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Fragment(Board):
    """A board with an extra line of unseen cells beyond each cut side.

    Rows and columns are numbered from the visible part, so an unseen line on top is row 0.
    """

    cut: frozenset[Side] = frozenset()

    def __post_init__(self) -> None:
        """Skip the size check, because the unseen lines may take the board past the limit."""

    def place(self, cell: int) -> tuple[int, int]:
        row, column = super().place(cell)
        return row - (Side.TOP in self.cut), column - (Side.LEFT in self.cut)

    def cell_at(self, row: int, column: int) -> int:
        return super().cell_at(row + (Side.TOP in self.cut), column + (Side.LEFT in self.cut))


@dataclass(frozen=True)
class PartialPosition:
    """A rectangle of faces, which may be part of a larger board.

    A side is either a wall (the edge of the board) or cut. Nothing is assumed about what lies beyond a cut
    side.
    """

    width: int
    height: int
    faces: bytes
    mines: int | None = None
    """The mine total of the whole board, or None if it is unknown."""
    cut: frozenset[Side] = frozenset()
    """The sides that are not known to be walls."""
    maybe_walls: frozenset[Side] = frozenset()
    """The cut sides that may or may not be walls. If there are any, the mine total is not relied on."""
    unsure: frozenset[int] = frozenset()
    """The cells of a picture that could not be read. They count as covered, and get no verdict."""

    @classmethod
    def of(cls, view: View) -> PartialPosition:
        """Return the position for a whole board. Flags are kept, and question marks become covered cells."""
        faces = bytes(face if is_open(face) or face == FLAG else COVERED for face in view.faces)
        return cls(view.board.width, view.board.height, faces, view.board.mines)

    @property
    def grid(self) -> Board:
        """Return a board without mines that has the size of the visible part."""
        return Board(self.width, self.height, 0)

    @property
    def has_odds(self) -> bool:
        """Return True if odds can be computed, which needs the whole board and its mine total."""
        return self.mines is not None and not self.cut

    @property
    def most_mines(self) -> int | None:
        """Return the upper limit on the number of mines, or None if there is no reliable one.

        A number that comes with a possibly cropped board may be the game's counter of mines left, not the
        total.
        """
        return None if self.maybe_walls else self.mines

    @property
    def usual_total(self) -> int | None:
        """Return the total of the well-known board of this size, if this may be one and has no total."""
        if self.mines is not None or self.cut - self.maybe_walls:
            return None
        return _USUAL_TOTALS.get((max(self.width, self.height), min(self.width, self.height)))

    def with_total(self, mines: int) -> PartialPosition:
        """Return a copy with a mine total. That makes it a whole board, unless a side is known to be cut."""
        return replace(self.with_walls(), mines=mines)

    def with_unknown_edges(self) -> PartialPosition:
        """Return a copy in which any side may or may not be a wall."""
        return replace(self, cut=frozenset(Side), maybe_walls=frozenset(Side))

    def with_cut(self, sides: frozenset[Side], maybe_walls: frozenset[Side] = frozenset()) -> PartialPosition:
        """Return a copy with these sides cut and walls at the others.

        A mine total that was not relied on is dropped once the position is known to be only part of a board.
        """
        mines = None if self.maybe_walls and sides - maybe_walls else self.mines
        return replace(self, mines=mines, cut=sides, maybe_walls=maybe_walls)

    def with_walls(self) -> PartialPosition:
        """Return a copy with a wall at each side that may be one."""
        return self.with_cut(self.cut - self.maybe_walls)

    def view(self, mines: int = 0) -> View:
        """Return a view with `mines` as its total and a line of covered cells beyond each cut side."""
        if not self.cut:
            return View(Board(self.width, self.height, mines), self.faces)
        top, bottom, left, right = (int(side in self.cut) for side in Side)
        covered = bytes([COVERED])
        width = self.width + left + right
        starts = range(0, len(self.faces), self.width)
        rows = b"".join(covered * left + self.faces[at : at + self.width] + covered * right for at in starts)
        board = Fragment(width, self.height + top + bottom, mines, self.cut)
        return View(board, covered * width * top + rows + covered * width * bottom)

    def shown_view(self, mines: int = 0) -> View:
        """Return the same as `view`, but with the unseen cells marked UNSEEN for display."""
        view = self.view(mines)
        faces = bytes(
            UNSEEN if self.own_cell(view.board, cell) is None else face
            for cell, face in enumerate(view.faces)
        )
        return View(view.board, faces)

    def own_cell(self, board: Board, cell: int) -> int | None:
        """Convert a cell of `board`, the board of `view()`, to an index into `faces`.

        Return None if it is unseen.
        """
        row, column = board.place(cell)
        if 1 <= row <= self.height and 1 <= column <= self.width:
            return (row - 1) * self.width + column - 1
        return None
