"""Random choices that repeat in every Python: only `Random.random()` is promised to stay the same."""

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
    """A source of random choices that a seed repeats in every Python."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def pick(self, items: Sequence[T], count: int) -> list[T]:
        """So many of the items, in random order, with every choice equally likely."""
        pool = list(items)
        size = len(items)
        random = self.random
        for index in range(count):
            other = index + int(random() * (size - index))
            pool[index], pool[other] = pool[other], pool[index]
        return pool[:count]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, each as likely as its weight. The weights may be too large for a float."""
        totals = list(accumulate(weights))
        return bisect_right(totals, int(self.random() * 2**53) * totals[-1] >> 53)


def allowed_cells(board: Board, start: int, first_click: FirstClick) -> list[int]:
    """Where the first-click rule lets mines lie."""
    spared = [] if first_click is FirstClick.ANY else [start]
    if first_click is FirstClick.OPENING and board.mines < board.cells - len(board.steps[start]):
        spared += board.neighbours(start)
    cells = list(range(board.cells))
    for cell in sorted(spared, reverse=True):
        del cells[cell]
    return cells
