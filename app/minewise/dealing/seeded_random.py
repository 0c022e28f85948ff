"""Random choices that are reproducible in every Python version.

They are built on `Random.random()`, the only method whose results Python guarantees not to change.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from minewise.engine.board import Board
from minewise.engine.record import FirstClick

T = TypeVar("T")


class SeededRandom:
    """A source of random choices that depend only on the seed."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def pick(self, items: Sequence[T], count: int) -> list[T]:
        """Return a uniform random sample of `count` items, in random order."""
        pool = list(items)
        size = len(items)
        random = self.random
        for index in range(count):
            other = index + int(random() * (size - index))
            pool[index], pool[other] = pool[other], pool[index]
        return pool[:count]

    def weighted(self, weights: Sequence[int]) -> int:
        """Return a random index, chosen in proportion to its weight. Weights may be too large for a float."""
        totals = list(accumulate(weights))
        return bisect_right(totals, int(self.random() * 2**53) * totals[-1] >> 53)


def allowed_cells(board: Board, start: int, first_click: FirstClick) -> list[int]:
    """Return the cells that may hold a mine under the first-click rule.

    If the board is too full to guarantee an opening, only the start cell is kept free.
    """
    spared = [] if first_click is FirstClick.ANY else [start]
    if first_click is FirstClick.OPENING and board.mines < board.cells - len(board.steps[start]):
        spared += board.neighbours(start)
    cells = list(range(board.cells))
    for cell in sorted(spared, reverse=True):
        del cells[cell]
    return cells
