"""Sets of cells as long integers, bit n for cell n, so that one operation serves the whole board."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

Planes = tuple[int, int, int, int]
"""A number for each cell, as the sets of cells in which its 1, 2, 4 and 8 bit is set."""


class Bits:
    """Neighbourhood arithmetic for boards of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.all = (1 << width * height) - 1
        first_column = self.all // ((1 << width) - 1)
        self._has_left = self.all ^ first_column
        self._has_right = self.all ^ first_column << width - 1

    def sideways(self, cells: int, way: int) -> int:
        """The cells, moved one column right (1) or left (-1)."""
        return (cells & self._has_right) << 1 if way > 0 else (cells & self._has_left) >> 1

    def upright(self, cells: int, way: int) -> int:
        """The cells, moved one row down (1) or up (-1)."""
        return cells << self.width & self.all if way > 0 else cells >> self.width

    def spread(self, cells: int) -> int:
        """The cells and all their neighbours."""
        row = cells | (cells & self._has_right) << 1 | (cells & self._has_left) >> 1
        return (row | row << self.width | row >> self.width) & self.all

    def count(self, cells: int) -> Planes:
        """How many of the cells lie in the 3x3 block around each cell. Bits past the board are junk."""
        width = self.width
        left, right = (cells & self._has_right) << 1, (cells & self._has_left) >> 1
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
        """Those of `among` whose number is the count of `cells` around them."""
        ones, twos, fours, eights = self.count(cells)
        differ = ones ^ numbers[0] | twos ^ numbers[1] | fours ^ numbers[2] | eights ^ numbers[3]
        return among ^ among & differ


@lru_cache(maxsize=8)
def bits_for(width: int, height: int) -> Bits:
    return Bits(width, height)


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: int) -> list[int]:
    """In rising order."""
    digits = bin(mask)[:1:-1]
    cells = []
    cell = digits.find("1")
    while cell >= 0:
        cells.append(cell)
        cell = digits.find("1", cell + 1)
    return cells


def digits_of(mask: int, cells: int) -> str:
    """A `0` or `1` for each cell. Indexing this is far cheaper than shifting a long integer."""
    return bin(mask)[:1:-1].ljust(cells, "0")
