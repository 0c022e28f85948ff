"""The board as the player sees it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from minewise.engine.board import Board
from minewise.engine.errors import BoardError

# A cell's face is its number, 0 to 8, once it is open, and otherwise one of these.
COVERED: Final = 9
FLAG: Final = 10
QUESTION: Final = 11
# The next three appear only in a lost game.
MINE: Final = 12
HIT: Final = 13
WRONG_FLAG: Final = 14
UNSEEN: Final = 15
"""The face displayed for a cell beyond the cut side of a partial position."""

OPENABLE: Final = (COVERED, QUESTION)
"""The faces of the cells that a click can open. A flag protects its cell; a question mark does not."""

_MARKS = "012345678.F?"
_HIDE_MINES = bytes.maketrans(bytes([MINE, HIT, WRONG_FLAG]), bytes([COVERED, COVERED, FLAG]))


def is_open(face: int) -> bool:
    return face < COVERED


def is_finished_number(board: Board, faces: bytes, cell: int) -> bool:
    """Return True if the cell is a number that has all its flags, and no neighbour left to open."""
    if not 0 < faces[cell] < COVERED:
        return False
    covered = [faces[other] for other in board.neighbours(cell) if not is_open(faces[other])]
    return covered == [FLAG] * faces[cell]


@dataclass(frozen=True)
class View:
    """The board as the player sees it. It holds no hidden mines, so nothing computed from it can leak one."""

    board: Board
    faces: bytes

    @classmethod
    def of(cls, board: Board, faces: bytes | bytearray) -> View:
        """Return the view of a game's faces, hiding the mines and wrong flags that a loss revealed."""
        return cls(board, bytes(faces.translate(_HIDE_MINES)))

    @classmethod
    def from_rows(cls, rows: Sequence[str], mines: int) -> View:
        """Parse rows of `0`-`8`, `.` (covered), `F` (flag) and `?`.

        Raise BoardError if they are malformed.
        """
        board = Board(len(rows[0]) if rows else 0, len(rows), mines)
        for number, row in enumerate(rows, 1):
            if len(row) != board.width or row.strip(_MARKS):
                raise BoardError(f"row {number} must be {board.width} of the characters {_MARKS}")
        return cls(board, bytes(map(_MARKS.index, "".join(rows))))

    @property
    def rows(self) -> list[str]:
        return self.board.rows("".join(_MARKS[face] for face in self.faces))

    @property
    def untouched(self) -> bool:
        """Return True if no cell is open."""
        return not is_open(min(self.faces))

    @property
    def numbers_around(self) -> bytes:
        """Return the number of open neighbours of each cell. A covered cell with any is on the frontier."""
        return self.board.count_around(self.faces.translate(_IS_OPEN))

    @property
    def frontier(self) -> list[int]:
        """Return the unflagged covered cells that touch a number, in reading order."""
        faces = self.faces
        return [cell for cell, count in enumerate(self.numbers_around) if count and faces[cell] in OPENABLE]


_IS_OPEN = bytes(is_open(face) for face in range(256))
