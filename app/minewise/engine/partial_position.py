"""A position as someone has entered it: perhaps without its mine total, and perhaps only part of a board."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.engine.board import Board
from minewise.engine.view import COVERED, FLAG, UNSEEN, View, is_open


class Side(StrEnum):
    """A side of a board."""

    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Fragment(Board):
    """A board with a line of unseen cells beyond each cut side. Places count from the part that is seen."""

    cut: frozenset[Side] = frozenset()

    def __post_init__(self) -> None:
        """Skip the check of the size, which the unseen lines may take past the limit."""

    def place(self, cell: int) -> tuple[int, int]:
        row, column = super().place(cell)
        return row - (Side.TOP in self.cut), column - (Side.LEFT in self.cut)

    def cell_at(self, row: int, column: int) -> int:
        return super().cell_at(row + (Side.TOP in self.cut), column + (Side.LEFT in self.cut))


@dataclass(frozen=True)
class PartialPosition:
    """The faces of some rows and columns. Beyond a cut side, the board goes on in any way at all."""

    width: int
    height: int
    faces: bytes
    mines: int | None = None
    """The total of the whole board, if it is known."""
    cut: frozenset[Side] = frozenset()
    """The sides that are not known to be walls."""
    maybe_walls: frozenset[Side] = frozenset()
    """Those of the cut sides of which nothing is known either way. The total is then not relied on."""

    @classmethod
    def of(cls, view: View) -> PartialPosition:
        faces = bytes(face if is_open(face) or face == FLAG else COVERED for face in view.faces)
        return cls(view.board.width, view.board.height, faces, view.board.mines)

    @property
    def grid(self) -> Board:
        """The geometry of the cells that are seen."""
        return Board(self.width, self.height, 0)

    @property
    def has_odds(self) -> bool:
        return self.mines is not None and not self.cut

    @property
    def most_mines(self) -> int | None:
        """The upper limit on the mines. A figure beside a crop may be a game's counter, and no total."""
        return None if self.maybe_walls else self.mines

    def with_unknown_edges(self) -> PartialPosition:
        return replace(self, cut=frozenset(Side), maybe_walls=frozenset(Side))

    def with_cut(self, sides: frozenset[Side], maybe_walls: frozenset[Side] = frozenset()) -> PartialPosition:
        """Return the sketch with these sides cut, and with walls at the others.

        A total that was not relied on is dropped once the sketch is known to be only a part.
        """
        mines = None if self.maybe_walls and sides - maybe_walls else self.mines
        return replace(self, mines=mines, cut=sides, maybe_walls=maybe_walls)

    def with_walls(self) -> PartialPosition:
        """Return the sketch with a wall at each side that may be one."""
        return self.with_cut(self.cut - self.maybe_walls)

    def view(self, mines: int = 0) -> View:
        """The position with its unseen lines as covered cells, and with so many mines in all."""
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
        """Return the same with its unseen cells marked as such, for a board to show."""
        view = self.view(mines)
        seen = (self.own_cell(view.board, cell) is not None for cell in range(view.board.cells))
        return View(view.board, bytes(f if s else UNSEEN for f, s in zip(view.faces, seen, strict=True)))

    def own_cell(self, board: Board, cell: int) -> int | None:
        """The cell here that stands for one of its view's, unless that is unseen."""
        row, column = board.place(cell)
        return (
            (row - 1) * self.width + column - 1
            if 1 <= row <= self.height and 1 <= column <= self.width
            else None
        )
