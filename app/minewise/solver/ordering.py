"""Splitting clues into components, and the order in which a sweep visits each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minewise.solver.budget import Budget
from minewise.solver.clues import Clue

_NARROW = 7
"""With no more clues than this open at once, a better order is not worth looking for."""
_STARTS = 12
_SEARCH_COST = 60
"""Of one more order, for each clue, in the units of `_cost`."""


class Box(NamedTuple):
    """Cells that the same clues count. Only how many of them are mines matters, not which."""

    clues: tuple[int, ...]
    cells: list[int]


def components(clues: Sequence[Clue], budget: Budget) -> list[list[Box]]:
    """The boxes of each group of linked clues, in an order that keeps few clues open at a time."""
    counted_by: dict[int, tuple[int, ...]] = {}
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            counted_by[cell] = (*counted_by[cell], index) if cell in counted_by else (index,)
    boxes: dict[tuple[int, ...], Box] = {}
    boxes_of: list[list[Box]] = [[] for _ in clues]
    for cell, indexes in counted_by.items():
        if indexes in boxes:
            boxes[indexes].cells.append(cell)
        else:
            boxes[indexes] = box = Box(indexes, [cell])
            for index in indexes:
                boxes_of[index].append(box)

    found = []
    done: set[int] = set()
    for start in range(len(clues)):
        if start not in done:
            order, members, widest = _follow(start, boxes_of)
            if widest > _NARROW:
                order = _improve(order, members, boxes_of, budget)
            done.update(members)
            found.append(order)
    return found


def _follow(start: int, boxes_of: list[list[Box]]) -> tuple[list[Box], list[int], int]:
    """Breadth first, which suits the thin frontier of a real game."""
    order = []
    queue = [start]
    seen = {start}
    closed = set[int]()
    widest = 0
    for index in queue:
        for box in boxes_of[index]:
            if closed.isdisjoint(box.clues):
                order.append(box)
                for other in box.clues:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        closed.add(index)
        if len(queue) - len(closed) > widest:
            widest = len(queue) - len(closed)
    return order, queue, widest


def _improve(order: list[Box], members: list[int], boxes_of: list[list[Box]], budget: Budget) -> list[Box]:
    """Try other orders for as long as the search costs less than the sweep would."""
    cost = _cost(order)
    for tried, start in enumerate(members[:: -max(1, len(members) // _STARTS)], 1):
        if cost < _SEARCH_COST * tried * len(members):
            break
        other = _creep(start, boxes_of, budget)
        if (other_cost := _cost(other)) < cost:
            order = other
            cost = other_cost
    return order


def _creep(start: int, boxes_of: list[list[Box]], budget: Budget) -> list[Box]:
    """Always close the clue that opens the fewest others, which suits a tangled frontier."""
    order: list[Box] = []
    closed: set[int] = set()
    opened = {start: 0}

    def waiting(index: int) -> list[Box]:
        return [box for box in boxes_of[index] if closed.isdisjoint(box.clues)]

    def price(index: int) -> tuple[int, int]:
        fresh = {other for box in waiting(index) for other in box.clues if other not in opened}
        return len(fresh), opened[index]

    while opened:
        budget.spend(4 * len(opened))
        index = min(opened, key=price)
        for box in waiting(index):
            order.append(box)
            for other in box.clues:
                opened.setdefault(other, len(order))
        closed.add(index)
        del opened[index]
    return order


def _cost(order: list[Box]) -> float:
    last = {index: place for place, box in enumerate(order) for index in box.clues}
    opened: set[int] = set()
    cost = 0.0
    for place, box in enumerate(order):
        opened.update(box.clues)
        opened.difference_update(index for index in box.clues if last[index] == place)
        cost += 2.0 ** min(len(opened), 200)
    return cost
