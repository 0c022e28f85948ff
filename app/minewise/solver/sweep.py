"""Counting the layouts of one component by dynamic programming, without listing them.

The sweep assigns mines to one box after another. A state records how many mines each open clue still needs,
packed into one integer with five bits per clue. A state's value is a polynomial whose k-th coefficient counts
the ways to reach it with k mines. That is also packed into one integer, so that adding or shifting a whole
polynomial is a single operation.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.ordering import Box, components

_FIELD = 5
_GUARD = 16
"""The top bit of a clue's field. It flips when the clue has too many mines or can no longer get enough."""
_MAX_EDGES = 250_000
"""This many edges take about 45 MB. Counting the layouts over more would exceed the step limit anyway."""
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(10)]

Edge = tuple[int, int, int, int]
"""A transition for one box: (state before, state after, mines in the box, ways to place them)."""


class Component(NamedTuple):
    """A connected group of clues with its layouts counted."""

    clues: list[Clue]
    cells: frozenset[int]
    fewest: int
    """The fewest mines in any layout. Index 0 of the lists of counts below stands for this many mines."""
    layouts: list[int]
    """The number of layouts for each mine count. The list is empty if the clues contradict each other."""
    boxes: list[tuple[list[int], list[int]]]
    """For each box, its cells and, for each mine count, the sum of its mines over all layouts with that
    count.
    """


def count_components(clues: Sequence[Clue], budget: Budget) -> list[Component]:
    """Split the clues into components, and count the layouts of each."""
    return [_sweep(clues, boxes, budget) for boxes in components(clues, budget)]


def cannot_all_hold(clues: Sequence[Clue], budget: Budget) -> bool:
    """Return True if no layout satisfies all the clues."""
    return not all(_build_edges(clues, boxes, budget)[1] for boxes in components(clues, budget))


def first_clash(clues: Sequence[Clue], budget: Budget) -> int:
    """Return the index of the first clue that contradicts those before it, and so is part of the conflict."""
    return bisect_left(range(1, len(clues)), True, key=lambda count: cannot_all_hold(clues[:count], budget))


def _sweep(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> Component:
    """Count the layouts of one component, visiting its boxes in the given order."""
    own = [clues[index] for index in sorted({index for box in boxes for index in box.clues})]
    cells = frozenset([cell for box in boxes for cell in box.cells])
    layers, layout_count = _build_edges(clues, boxes, budget)
    if not layout_count:
        return Component(own, cells, 0, [], [])
    coefficient_bits = layout_count.bit_length() + 4
    if costly_edges := sum(len(edges) for edges in layers if len(edges) > 64):
        # The forward pass will cost at least this. Giving up now stops the backward pass from filling memory.
        budget.check_affordable(costly_edges * (_most_mines(layers) * coefficient_bits >> 11) ** 2)

    # Backward pass: count the ways to finish from each state. States that lead to no layout are dropped.
    finishes = [{0: 1}]
    for edges in reversed(layers):
        after = finishes[-1]
        before = dict[int, int]()
        for state, target, mines, ways in edges:
            if target in after:
                before[state] = before.get(state, 0) + (after[target] * ways << mines * coefficient_bits)
        finishes.append(before)
        if len(edges) > 64:
            budget.spend(len(edges) * (next(iter(before.values())).bit_length() >> 11))
    total = finishes.pop()[0]
    fewest = ((total & -total).bit_length() - 1) // coefficient_bits
    shifts = range(fewest * coefficient_bits, total.bit_length(), coefficient_bits)
    mask = (1 << coefficient_bits) - 1

    # Forward pass: multiply the ways to reach each state by the ways to finish, to count each box's mines.
    counted = []
    reached = {0: 1}
    for box, edges in zip(boxes, layers, strict=True):
        after = finishes.pop()
        following = dict[int, int]()
        in_box = 0
        for state, target, mines, ways in edges:
            if target in after:
                paths = reached[state] * ways << mines * coefficient_bits
                following[target] = following.get(target, 0) + paths
                if mines:
                    in_box += paths * mines * after[target]
        reached = following
        counted.append((box.cells, [in_box >> shift & mask for shift in shifts]))
        if len(edges) > 64:
            budget.spend(len(edges) * (total.bit_length() >> 11) ** 2)
    return Component(own, cells, fewest, [total >> shift & mask for shift in shifts], counted)


def _most_mines(layers: list[list[Edge]]) -> int:
    """Return the largest number of mines in any layout. There must be at least one layout."""
    most = {0: 0}
    for edges in reversed(layers):
        after = most
        most = {}
        for state, target, mines, _ in edges:
            if target in after:
                most[state] = max(most.get(state, 0), after[target] + mines)
    return most[0]


def _build_edges(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> tuple[list[list[Edge]], int]:
    """Return, for each box, the transitions that violate no clue, and the total number of layouts."""
    field: dict[int, int] = {}
    room: dict[int, int] = {}
    free: list[int] = []
    layers = []
    edges_kept = 0
    states = {0: 1}
    for indexes, cells in boxes:
        opening = 0
        ones = 0
        spare = 0
        closing = []
        for index in indexes:
            if index not in field:
                field[index] = free.pop() if free else len(field) * _FIELD
                room[index] = len(clues[index][0])
                opening += clues[index][1] << field[index]
            shift = field[index]
            room[index] = left = room[index] - len(cells)
            ones += 1 << shift
            spare += _GUARD - 1 - left << shift
            if not left:
                closing.append(shift)
        free += closing
        guards = ones * _GUARD
        choices = _CHOICES[len(cells)]
        if edges_kept + len(states) * len(choices) > _MAX_EDGES:
            raise OutOfSteps
        edges: list[Edge] = []
        following: dict[int, int] = {}
        for state, paths in states.items():
            target = state + opening
            for mines, ways in choices:
                if (target + guards) & guards != guards:
                    break
                if not (target + spare) & guards:
                    edges.append((state, target, mines, ways))
                    following[target] = following.get(target, 0) + paths * ways
                target -= ones
        states = following
        layers.append(edges)
        if len(edges) > 64:
            budget.spend(3 * len(edges))
            edges_kept += len(edges)
    budget.spend(16 * len(boxes))
    return layers, states.get(0, 0)
