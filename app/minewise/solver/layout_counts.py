"""All layouts of a position, counted: its components joined under the total mine count."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from math import comb, gcd
from operator import mul

from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.sweep import Component, swept

_SHORT = 100
_MAX_BITS = 8 * 30_000_000
"""Counts this long would use up the steps anyway, but only after they had used up the memory."""


class LayoutCounts:
    """The counts of the layouts that fit some clues, in all and for each cell.

    `interior` is the number of unknown cells that no clue counts; `mines` are left to place in all.
    """

    def __init__(self, parts: list[Component], interior: int, mines: int, budget: Budget) -> None:
        self.parts = parts
        self.interior = interior
        self.mines = mines
        self._budget = budget
        self._spare = mines - sum(part.fewest for part in parts)
        self._before = [[1]]
        """For each part, the layouts of all the parts before it by their mine count."""
        bits_kept = 0
        for part in parts:
            budget.spend(len(self._before[-1]) * len(part.layouts))
            self._before.append(so_far := _convolve(self._before[-1], part.layouts))
            if (
                len(so_far) > _SHORT
                and (bits_kept := bits_kept + len(so_far) * max(so_far).bit_length()) > _MAX_BITS
            ):
                raise OutOfSteps
        self._scale, self._interior_ways = _interior_ways(interior, self._spare, len(self._before[-1]))
        self._total: int = sum(map(mul, self._before[-1], self._interior_ways))
        self.layouts = self._total * self._scale

    @classmethod
    def of(cls, clues: Sequence[Clue], unknown: int, mines: int, budget: Budget) -> LayoutCounts:
        parts = swept(clues, budget)
        return cls(parts, unknown - sum(len(part.cells) for part in parts), mines, budget)

    def given(self, *supposed: Clue, budget: Budget) -> LayoutCounts:
        """The counts if these clues held too. Components that they do not touch are not counted again."""
        cells = frozenset().union(*(clue.cells for clue in supposed))
        kept = []
        clues = list[Clue]()
        unknown = self.interior
        for part in self.parts:
            if part.cells.isdisjoint(cells):
                kept.append(part)
            else:
                clues += part.clues
                unknown += len(part.cells)
        clues += supposed
        parts = swept(clues, budget)
        return LayoutCounts(
            kept + parts, unknown - sum(len(part.cells) for part in parts), self.mines, budget
        )

    @cached_property
    def chances(self) -> list[tuple[list[int], float]]:
        """The cells of each box with the chance of a mine in each. Needs at least one layout."""
        chances = []
        weights = self._interior_ways
        for part, before in zip(reversed(self.parts), reversed(self._before[:-1]), strict=True):
            span = len(before)
            own = part.layouts
            self._budget.spend(span * len(own) * (1 + (self._total.bit_length() >> 9) ** 2))
            # How many ways the rest of the board has, for each mine count of this part.
            rest = [sum(map(mul, before, weights[extra : extra + span])) for extra in range(len(own))]
            for cells, mines in part.boxes:
                chances.append((cells, ratio(sum(map(mul, mines, rest)), self._total * len(cells))))
            weights = [sum(map(mul, own, weights[used : used + len(own)])) for used in range(span)]
        return chances

    @cached_property
    def interior_chance(self) -> float:
        ways = map(mul, self._before[-1], self._interior_ways)
        mines = sum(count * (self._spare - used) for used, count in enumerate(ways))
        return ratio(mines, self._total * self.interior) if self.interior else 1.0

    def share_out(self, choose: Callable[[list[int]], int]) -> list[int]:
        """The mines in each part, for one layout. `choose` picks an index, given the layouts behind each."""
        left = choose(list(map(mul, self._before[-1], self._interior_ways)))
        shares = []
        for part, before in zip(reversed(self.parts), reversed(self._before[:-1]), strict=True):
            extras = enumerate(part.layouts)
            extra = choose(
                [ways * before[left - n] if 0 <= left - n < len(before) else 0 for n, ways in extras]
            )
            shares.append(part.fewest + extra)
            left -= extra
        return shares[::-1]


def ratio(part: int, whole: int) -> float:
    """A share that is 0 or 1 only when it is exactly that, however the division rounds."""
    share = part / whole
    if 0.0 < share < 1.0 or part in (0, whole):
        return share
    return 1 - 2**-53 if share else 5e-324


def _convolve(one: list[int], other: list[int]) -> list[int]:
    product = [0] * (len(one) + len(other) - 1) if one and other else []
    for shift, factor in enumerate(other):
        for index, value in enumerate(one, shift):
            product[index] += value * factor
    return product


@lru_cache(maxsize=64)
def _interior_ways(cells: int, mines: int, span: int) -> tuple[int, list[int]]:
    """The ways to lay `mines`, one fewer and so on in the interior cells, with their common factor apart."""
    ways: list[int] = []
    for count in range(mines, mines - span, -1):
        if not 0 <= count <= cells:
            ways.append(0)
        elif ways and ways[-1]:
            ways.append(ways[-1] * (count + 1) // (cells - count))
        else:
            ways.append(comb(cells, count))
    common = gcd(*ways) or 1
    return common, [count // common for count in ways]
