"""Counting the layouts of a whole position, by combining its components under the total mine count."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from math import comb, gcd
from operator import mul

from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.sweep import Component, count_components

_MIN_TRACKED_LENGTH = 100
"""Lists of counts up to this length are too small to matter for _MAX_BITS."""
_MAX_BITS = 8 * 30_000_000
"""The memory limit for the counts. Larger ones would exceed the step limit too, but exhaust memory first."""


class LayoutCounts:
    """The number of layouts that fit some clues, in total and with a mine in each cell.

    `parts` are the components, `interior` is the number of unknown cells that no clue covers, and `mines` is
    the number of mines left to place.
    """

    def __init__(self, parts: list[Component], interior: int, mines: int, budget: Budget) -> None:
        self.parts = parts
        self.interior = interior
        self.mines = mines
        self._budget = budget
        self._spare = mines - sum(part.fewest for part in parts)
        """The mines that remain once every component has its minimum."""
        self._before = [[1]]
        """For each component, the combined layout counts of those before it, indexed by spare mines used."""
        bits_kept = 0
        for part in parts:
            budget.spend(len(self._before[-1]) * len(part.layouts))
            so_far = _convolve(self._before[-1], part.layouts)
            self._before.append(so_far)
            if len(so_far) > _MIN_TRACKED_LENGTH:
                bits_kept += len(so_far) * max(so_far).bit_length()
                if bits_kept > _MAX_BITS:
                    raise OutOfSteps
        self._scale, self._interior_ways = _interior_ways(interior, self._spare, len(self._before[-1]))
        self._total: int = sum(map(mul, self._before[-1], self._interior_ways))
        self.layouts = self._total * self._scale

    @classmethod
    def of(cls, clues: Sequence[Clue], unknown: int, mines: int, budget: Budget) -> LayoutCounts:
        """Count the layouts of `mines` mines in `unknown` cells that satisfy the clues."""
        parts = count_components(clues, budget)
        return cls(parts, unknown - sum(len(part.cells) for part in parts), mines, budget)

    def given(self, *supposed: Clue, budget: Budget) -> LayoutCounts:
        """Return the counts with extra, hypothetical clues. Components that they do not touch are reused."""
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
        parts = count_components(clues, budget)
        return LayoutCounts(
            kept + parts, unknown - sum(len(part.cells) for part in parts), self.mines, budget
        )

    @cached_property
    def chances(self) -> list[tuple[list[int], float]]:
        """Return each box's cells, with the chance of a mine in any one of them. There must be a layout."""
        chances = []
        weights = self._interior_ways
        for part, before in zip(reversed(self.parts), reversed(self._before[:-1]), strict=True):
            span = len(before)
            own = part.layouts
            self._budget.spend(span * len(own) * (1 + (self._total.bit_length() >> 9) ** 2))
            # The number of layouts of the rest of the board, for each mine count of this component.
            rest = [sum(map(mul, before, weights[extra : extra + span])) for extra in range(len(own))]
            for cells, mines in part.boxes:
                chances.append((cells, ratio(sum(map(mul, mines, rest)), self._total * len(cells))))
            weights = [sum(map(mul, own, weights[used : used + len(own)])) for used in range(span)]
        return chances

    @cached_property
    def interior_chance(self) -> float:
        """Return the chance of a mine in an interior cell, or 1.0 if there is no interior."""
        ways = map(mul, self._before[-1], self._interior_ways)
        mines = sum(count * (self._spare - used) for used, count in enumerate(ways))
        return ratio(mines, self._total * self.interior) if self.interior else 1.0

    def distribute_mines(self, choose: Callable[[list[int]], int]) -> list[int]:
        """Choose how many mines each component holds, as the first step of sampling a layout.

        `choose` receives the number of layouts for each option, and returns the index of one option.
        """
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
    """Return part / whole, adjusted so that rounding never turns it into exactly 0 or 1."""
    share = part / whole
    if 0.0 < share < 1.0 or part in (0, whole):
        return share
    return 1 - 2**-53 if share else 5e-324


def _convolve(one: list[int], other: list[int]) -> list[int]:
    """Multiply two polynomials, given as lists of coefficients."""
    product = [0] * (len(one) + len(other) - 1) if one and other else []
    for shift, factor in enumerate(other):
        for index, value in enumerate(one, shift):
            product[index] += value * factor
    return product


@lru_cache(maxsize=64)
def _interior_ways(cells: int, mines: int, span: int) -> tuple[int, list[int]]:
    """Count the ways to place `mines`, `mines - 1` and so on (`span` values) in `cells` cells.

    Return the greatest common divisor of the counts, and the counts divided by it.
    """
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
