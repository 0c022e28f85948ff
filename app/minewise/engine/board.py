"""A board's size and geometry.

A cell is identified by its index in row-major order, from 0. Players see rows and columns counted from 1.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from minewise.engine.errors import BoardError, MoveError

MAX_SIDE = 255


@dataclass(frozen=True)
class Board:
    """The dimensions and mine count of a board. The positions of the mines are in a `Layout`."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if not 0 <= self.mines <= self.cells:
            raise _mines_error(self.width, self.height, self.mines, 0, self.cells)

    @classmethod
    def playable(cls, width: int, height: int, mines: int) -> Board:
        """Return a board for a new game. Raise BoardError unless it has a mine and a safe cell.

        The constructor is less strict, because a replay or a position may have no mines or only mines.
        """
        check_size(width, height)
        if width * height == 1:
            raise BoardError("a 1x1 board has no room for a mine and a safe cell: it needs 2 cells or more")
        if not 1 <= mines < width * height:
            raise _mines_error(width, height, mines, 1, width * height - 1)
        return cls(width, height, mines)

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> int:
        return self.height // 2 * self.width + self.width // 2

    @property
    def level(self) -> str | None:
        """Return the name of the standard level that this board matches, or None."""
        return next((name for name, board in LEVELS.items() if board == self), None)

    @property
    def name(self) -> str:
        """Return the name shown to players, such as "Expert" or "5x3/1"."""
        return self.level.title() if self.level else f"{self.width}x{self.height}/{self.mines}"

    @cached_property
    def steps(self) -> tuple[tuple[int, ...], ...]:
        """Return, for each cell, the index offsets of its neighbours."""
        return _steps(self.width, self.height)

    def neighbours(self, cell: int) -> list[int]:
        return [cell + step for step in self.steps[cell]]

    def cell_at(self, row: int, column: int) -> int:
        """Return the cell at a row and column, counted from 1. Raise MoveError if it is off the board."""
        if not 1 <= row <= self.height:
            raise MoveError(f"row {row} is off the board: rows go from 1 to {self.height}")
        if not 1 <= column <= self.width:
            raise MoveError(f"column {column} is off the board: columns go from 1 to {self.width}")
        return (row - 1) * self.width + column - 1

    def place(self, cell: int) -> tuple[int, int]:
        """Return the row and column of a cell, counted from 1."""
        return cell // self.width + 1, cell % self.width + 1

    def distance(self, one: int, other: int) -> int:
        """Return the squared Euclidean distance between two cells, which is 1 if they share a side."""
        width = self.width
        return (one // width - other // width) ** 2 + (one % width - other % width) ** 2

    def step(self, cell: int, down: int, right: int) -> int:
        """Return the cell that is `down` rows and `right` columns away, stopping at the edges."""
        row, column = divmod(cell, self.width)
        row = min(max(row + down, 0), self.height - 1)
        column = min(max(column + right, 0), self.width - 1)
        return row * self.width + column

    def line(self, start: int, end: int) -> list[int]:
        """Return the cells on the straight line from `start` to `end`, inclusive."""
        down = end // self.width - start // self.width
        right = end % self.width - start % self.width
        steps = max(abs(down), abs(right), 1)
        return [self.step(start, round(down * n / steps), round(right * n / steps)) for n in range(steps + 1)]

    def rows(self, text: str) -> list[str]:
        """Split a string with one character per cell into rows."""
        return [text[start : start + self.width] for start in range(0, self.cells, self.width)]

    def count_around(self, marks: bytes | bytearray) -> bytes:
        """Return the number of marked neighbours of each cell, given a 0 or 1 per cell in `marks`."""
        # Treat the board as one big integer with a byte per cell, so that each addition covers every cell. A
        # padding column stops counts from spilling into the next row.
        width = self.width
        stride = self.width + 1
        padded = b"\0".join(marks[start : start + width] for start in range(0, self.cells, width))
        own = int.from_bytes(padded, "little")
        across = own + (own << 8) + (own >> 8)
        total = across + (across << 8 * stride) + (across >> 8 * stride) - own
        counts = total.to_bytes(len(padded) + stride + 1, "little")
        return b"".join(counts[start : start + width] for start in range(0, len(padded), stride))


def check_size(width: int, height: int) -> None:
    """Raise BoardError unless both dimensions are from 1 to MAX_SIDE."""
    for name, side in (("width", width), ("height", height)):
        if not 1 <= side <= MAX_SIDE:
            raise BoardError(f"the {name} must be from 1 to {MAX_SIDE}, not {side}")


def _mines_error(width: int, height: int, mines: int, least: int, most: int) -> BoardError:
    return BoardError(f"a {width}x{height} board takes from {least} to {most} mines, not {mines}")


@lru_cache(maxsize=8)
def _steps(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    def offsets_along(side: int) -> list[tuple[int, ...]]:
        return [(0,)] if side == 1 else [(0, 1), *[(-1, 0, 1)] * (side - 2), (-1, 0)]

    across = offsets_along(width)
    down = offsets_along(height)
    # All cells share at most nine tuples, which saves memory on the largest boards.
    shared = {
        (ys, xs): tuple(y * width + x for y in ys for x in xs if y or x)
        for ys in set(down)
        for xs in set(across)
    }
    rows = {ys: [shared[ys, xs] for xs in across] for ys in set(down)}
    return tuple(steps for ys in down for steps in rows[ys])


LEVELS = {
    "starter": Board(8, 8, 8),
    "beginner": Board(9, 9, 10),
    "intermediate": Board(16, 16, 40),
    "expert": Board(30, 16, 99),
}
