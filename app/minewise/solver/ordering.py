"""Splitting clues into components, and ordering each component's boxes for the sweep.

A clue is *open* from the first of its boxes in the order until the last. The cost of a sweep grows
exponentially with the number of clues that are open at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minewise.solver.budget import Budget
from minewise.solver.clues import Clue

_NARROW = 7
"""If at most this many clues are open at once, searching for a better order does not pay."""
_STARTS = 12
_SEARCH_COST = 60
"""The cost per clue of trying one more order, in the units of `_cost`."""


class Box(NamedTuple):
    """Cells that are covered by the same clues. Only the number of mines among them matters, not which."""

    clues: tuple[int, ...]
    cells: list[int]


def components(clues: Sequence[Clue], budget: Budget) -> list[list[Box]]:
    """Return the boxes of each component, in an order that keeps few clues open at a time."""
    covered_by: dict[int, tuple[int, ...]] = {}
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            covered_by[cell] = (*covered_by[cell], index) if cell in covered_by else (index,)
    boxes: dict[tuple[int, ...], Box] = {}
    boxes_of: list[list[Box]] = [[] for _ in clues]
    for cell, indexes in covered_by.items():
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
            order, members, widest = _breadth_first_order(start, boxes_of)
            if widest > _NARROW:
                order = _improve_order(order, members, boxes_of, budget)
            done.update(members)
            found.append(order)
    return found


def _breadth_first_order(start: int, boxes_of: list[list[Box]]) -> tuple[list[Box], list[int], int]:
    """Order a component's boxes breadth first, which suits the thin frontier of a real game.

    Return the order, the indexes of the component's clues, and the most clues that are open at once.
    """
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


def _improve_order(
    order: list[Box], members: list[int], boxes_of: list[list[Box]], budget: Budget
) -> list[Box]:
    """Return the cheapest order found, searching only while that costs less than the sweep would."""
    cost = _cost(order)
    for tried, start in enumerate(members[:: -max(1, len(members) // _STARTS)], 1):
        if cost < _SEARCH_COST * tried * len(members):
            break
        other = _greedy_order(start, boxes_of, budget)
        if (other_cost := _cost(other)) < cost:
            order = other
            cost = other_cost
    return order


def _greedy_order(start: int, boxes_of: list[list[Box]], budget: Budget) -> list[Box]:
    """Order the boxes by always closing the clue that opens the fewest others.

    It suits a tangled frontier.
    """
    order: list[Box] = []
    closed: set[int] = set()
    opened = {start: 0}

    def remaining_boxes(index: int) -> list[Box]:
        return [box for box in boxes_of[index] if closed.isdisjoint(box.clues)]

    def priority(index: int) -> tuple[int, int]:
        newly_opened = {other for box in remaining_boxes(index) for other in box.clues if other not in opened}
        return len(newly_opened), opened[index]

    while opened:
        budget.spend(4 * len(opened))
        index = min(opened, key=priority)
        for box in remaining_boxes(index):
            order.append(box)
            for other in box.clues:
                opened.setdefault(other, len(order))
        closed.add(index)
        del opened[index]
    return order


def _cost(order: list[Box]) -> float:
    """Estimate the work of sweeping the boxes in this order."""
    last = {index: place for place, box in enumerate(order) for index in box.clues}
    opened: set[int] = set()
    cost = 0.0
    for place, box in enumerate(order):
        opened.update(box.clues)
        opened.difference_update(index for index in box.clues if last[index] == place)
        cost += 2.0 ** min(len(opened), 200)
    return cost
