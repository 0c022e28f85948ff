"""Sets of cells as bit masks, with bit n for cell n, so that one operation covers the whole board."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

Planes = tuple[int, int, int, int]
"""A number for each cell, stored as four masks: the cells whose number has its 1, 2, 4 or 8 bit set."""


class Bits:
    """Neighbourhood operations on masks, for boards of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.all = (1 << width * height) - 1
        first_column = self.all // ((1 << width) - 1)
        self._has_left = self.all ^ first_column
        self._has_right = self.all ^ first_column << width - 1

    def shift_columns(self, cells: int, direction: int) -> int:
        """Return the cells moved one column to the right (1) or left (-1)."""
        return (cells & self._has_right) << 1 if direction > 0 else (cells & self._has_left) >> 1

    def shift_rows(self, cells: int, direction: int) -> int:
        """Return the cells moved one row down (1) or up (-1)."""
        return cells << self.width & self.all if direction > 0 else cells >> self.width

    def spread(self, cells: int) -> int:
        """Return the cells together with all their neighbours."""
        row = cells | (cells & self._has_right) << 1 | (cells & self._has_left) >> 1
        return (row | row << self.width | row >> self.width) & self.all

    def count(self, cells: int) -> Planes:
        """Return how many of `cells` lie in the 3x3 block around each cell.

        This is a bitwise adder: it sums along rows, then along columns. Bits beyond the board are
        meaningless.
        """
        width = self.width
        left = (cells & self._has_right) << 1
        right = (cells & self._has_left) >> 1
        odd = left ^ right
        ones = odd ^ cells
        twos = left & right | odd & cells
        up = ones << width
        down = ones >> width
        odd = up ^ down
        ones, carry = odd ^ ones, up & down | odd & ones
        up = twos << width
        down = twos >> width
        odd = up ^ down
        twos, fours = odd ^ twos, up & down | odd & twos
        more_fours = twos & carry
        return ones, twos ^ carry, fours ^ more_fours, fours & more_fours

    def matching(self, among: int, cells: int, numbers: Planes) -> int:
        """Return the cells of `among` whose entry in `numbers` equals the count of `cells` around them."""
        ones, twos, fours, eights = self.count(cells)
        differ = ones ^ numbers[0] | twos ^ numbers[1] | fours ^ numbers[2] | eights ^ numbers[3]
        return among ^ among & differ


@lru_cache(maxsize=8)
def bits_for(width: int, height: int) -> Bits:
    """Return a shared Bits instance for a board size."""
    return Bits(width, height)


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: int) -> list[int]:
    """Return the cells of a mask in ascending order."""
    digits = bin(mask)[:1:-1]
    cells = []
    cell = digits.find("1")
    while cell >= 0:
        cells.append(cell)
        cell = digits.find("1", cell + 1)
    return cells


def digits_of(mask: int, cells: int) -> str:
    """Return a string with a `0` or `1` for each cell. Indexing it is much faster than shifting the mask."""
    return bin(mask)[:1:-1].ljust(cells, "0")
