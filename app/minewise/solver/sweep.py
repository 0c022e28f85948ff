"""Counting the layouts of one component by dynamic programming, without listing them.

The sweep decides box after box. A state is what each open clue still lacks, five bits a clue in one
integer. Its value is a polynomial whose k-th coefficient counts the ways to get there with k mines,
also packed in one integer, so that adding and shifting a whole polynomial is a single operation.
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
"""The top bit of a field: it flips when a clue gets too many mines, or can no longer get enough."""
_MAX_EDGES = 250_000
"""So many edges take about 45 MB. Counting the layouts along them would use up the steps anyway."""
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(10)]

Edge = tuple[int, int, int, int]
"""From a state to a state, by so many mines in the box, in so many ways."""


class Component(NamedTuple):
    """Linked clues with their layouts counted. With no layout at all, `layouts` is empty."""

    clues: list[Clue]
    cells: frozenset[int]
    fewest: int
    """The fewest mines in any layout. The lists below start from this many."""
    layouts: list[int]
    boxes: list[tuple[list[int], list[int]]]
    """The cells of each box, and the mines in it summed over the layouts of each mine count."""


def swept(clues: Sequence[Clue], budget: Budget) -> list[Component]:
    """The components of some clues, each with its layouts counted."""
    return [_sweep(clues, boxes, budget) for boxes in components(clues, budget)]


def cannot_all_hold(clues: Sequence[Clue], budget: Budget) -> bool:
    """Whether no layout fits them all."""
    return not all(_edges(clues, boxes, budget)[1] for boxes in components(clues, budget))


def first_clash(clues: Sequence[Clue], budget: Budget) -> int:
    """The index of the first clue that clashes with those before it, so surely one that is involved."""
    return bisect_left(range(1, len(clues)), True, key=lambda count: cannot_all_hold(clues[:count], budget))


def _sweep(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> Component:
    own = [clues[index] for index in sorted({index for box in boxes for index in box.clues})]
    cells = frozenset([cell for box in boxes for cell in box.cells])
    layers, ways_in_all = _edges(clues, boxes, budget)
    if not ways_in_all:
        return Component(own, cells, 0, [], [])
    slot = ways_in_all.bit_length() + 4
    if costly_edges := sum(len(edges) for edges in layers if len(edges) > 64):
        # The forward pass will cost at least this. Giving up now keeps the backward one from filling memory.
        budget.check_affordable(costly_edges * (_most_mines(layers) * slot >> 11) ** 2)

    # Backward: the ways to finish from each state. States that lead nowhere drop out here.
    finishes = [{0: 1}]
    for edges in reversed(layers):
        after = finishes[-1]
        before = dict[int, int]()
        for state, target, mines, ways in edges:
            if target in after:
                before[state] = before.get(state, 0) + (after[target] * ways << mines * slot)
        finishes.append(before)
        if len(edges) > 64:
            budget.spend(len(edges) * (next(iter(before.values())).bit_length() >> 11))
    total = finishes.pop()[0]
    fewest = ((total & -total).bit_length() - 1) // slot
    shifts = range(fewest * slot, total.bit_length(), slot)
    mask = (1 << slot) - 1

    # Forward: the ways to reach each state, times the ways to finish, give each box its mines.
    counted = []
    reached = {0: 1}
    for box, edges in zip(boxes, layers, strict=True):
        after = finishes.pop()
        following = dict[int, int]()
        in_box = 0
        for state, target, mines, ways in edges:
            if target in after:
                paths = reached[state] * ways << mines * slot
                following[target] = following.get(target, 0) + paths
                if mines:
                    in_box += paths * mines * after[target]
        reached = following
        counted.append((box.cells, [in_box >> shift & mask for shift in shifts]))
        if len(edges) > 64:
            budget.spend(len(edges) * (total.bit_length() >> 11) ** 2)
    return Component(own, cells, fewest, [total >> shift & mask for shift in shifts], counted)


def _most_mines(layers: list[list[Edge]]) -> int:
    """Return the number of mines in the fullest layout. There must be a layout."""
    most = {0: 0}
    for edges in reversed(layers):
        after = most
        most = {}
        for state, target, mines, _ in edges:
            if target in after:
                most[state] = max(most.get(state, 0), after[target] + mines)
    return most[0]


def _edges(clues: Sequence[Clue], boxes: list[Box], budget: Budget) -> tuple[list[list[Edge]], int]:
    """For each box the steps that break no clue, and the number of layouts."""
    field: dict[int, int] = {}
    room: dict[int, int] = {}
    free: list[int] = []
    layers = []
    edges_kept = 0
    states = {0: 1}
    for indexes, cells in boxes:
        opening = ones = spare = 0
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
