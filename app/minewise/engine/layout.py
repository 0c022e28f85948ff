"""The positions of the mines on a board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from minewise.engine.board import Board, check_size
from minewise.engine.errors import BoardError

_TO_TEXT = bytes.maketrans(b"\0\1", b".*")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True)
class Layout:
    """The positions of a board's mines, and the numbers computed from them."""

    board: Board
    is_mine: bytes
    """A byte for each cell: 1 for a mine, else 0."""

    @classmethod
    def of(cls, width: int, height: int, mines: Iterable[int]) -> Layout:
        """Return the layout with a mine in each of the given cells."""
        check_size(width, height)
        is_mine = bytearray(width * height)
        for cell in mines:
            is_mine[cell] = 1
        return cls(Board(width, height, is_mine.count(1)), bytes(is_mine))

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Layout:
        """Parse rows of `*` (mine) and `.` (safe). Raise BoardError if they are malformed."""
        width = len(rows[0]) if rows else 0
        check_size(width, len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise BoardError(f"the width of row {number} is {len(row)}, but that of row 1 is {width}")
            if row.strip("*."):
                raise BoardError(f"row {number} holds {row.strip('*.')[0]!r}: a cell is '*' or '.'")
        return cls.from_bits(width, len(rows), "".join(rows).replace(".", "0").replace("*", "1"))

    @classmethod
    def from_bits(cls, width: int, height: int, bits: str) -> Layout:
        """Parse a string with a `1` (mine) or `0` (safe) for each cell, in row-major order."""
        return cls(Board(width, height, bits.count("1")), bits.encode().translate(_FROM_DIGITS))

    @property
    def bits(self) -> str:
        """Return the layout in the form that `from_bits` reads."""
        return self.is_mine.translate(_TO_DIGITS).decode()

    @property
    def rows(self) -> list[str]:
        """Return the layout in the form that `from_rows` reads."""
        return self.board.rows(self.is_mine.translate(_TO_TEXT).decode())

    @cached_property
    def mines(self) -> tuple[int, ...]:
        return tuple(compress(range(self.board.cells), self.is_mine))

    @cached_property
    def numbers(self) -> bytes:
        """Return the number of neighbouring mines of each cell."""
        return self.board.count_around(self.is_mine)
