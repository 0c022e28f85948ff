"""Proofs that a cell is safe or a mine: chains of deductions, each with the clues that it uses."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from minewise.engine.view import FLAG, View, is_open
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, by_cell, informative_pairs
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds
from minewise.solver.position import Position
from minewise.solver.sweep import cannot_all_hold

_GROUPS_TRIED = 6
"""Minimizing a group of clues is expensive, so it is done for at most this many of the nearest cells."""
_GOALS_COMPARED = 32
"""Of the goals that one round proves, the proofs of at most this many of the nearest are compared."""


class Reason(IntEnum):
    """The kind of deduction that a step makes, in order of increasing difficulty."""

    SINGLE = 1
    PAIR = 2
    GROUP = 3
    COUNT = 4


@dataclass(frozen=True)
class Step:
    """One deduction: some clues, and the cells that they prove."""

    reason: Reason
    clues: tuple[Clue, ...]
    """The clues, without the cells that earlier steps proved.

    In a pair, the one needing more mines is first.
    """
    safe: frozenset[int] = frozenset()
    mines: frozenset[int] = frozenset()
    premises: frozenset[int] = frozenset()
    """The cells proved by earlier steps that this step depends on."""


@dataclass(frozen=True)
class Proof:
    """The chain of steps that proves one cell safe or a mine."""

    cell: int
    steps: tuple[Step, ...]
    """The steps, each after those that it depends on. The last one proves the cell."""
    news: tuple[Step, ...]
    """The steps to explain to the player, which excludes those that only confirm the player's flags."""

    @property
    def clues(self) -> list[int]:
        """Return the cells of all the numbers that the proof uses."""
        return sorted({clue.place for step in self.steps for clue in step.clues})

    @property
    def reason(self) -> Reason:
        """Return the hardest kind of deduction in the proof."""
        return max(step.reason for step in self.steps)

    @property
    def effort(self) -> tuple[int, ...]:
        """Return a sort key that puts the easiest proof first."""
        return self.reason, len(self.news), len(self.steps[-1].clues)


def prove(odds: Odds, goals: Collection[int], near: int, checkpoint: Checkpoint | None = None) -> Proof:
    """Return the easiest proof of any cell in `goals`, breaking ties by distance from `near`.

    Every goal must be proved safe or a mine in `odds`.
    """
    return prove_in(odds.view, goals, near, odds.mines, checkpoint)


def prove_in(
    view: View,
    goals: Collection[int],
    near: int,
    mines: Collection[int] = (),
    checkpoint: Checkpoint | None = None,
) -> Proof:
    """Return the same as `prove`, from a view instead of odds.

    Every goal must be provable, and `mines` must include the goals that are mines.
    """
    return _Prover(view, Budget(checkpoint=checkpoint)).prove(frozenset(goals), frozenset(mines), near)


class _Round(NamedTuple):
    """One round of deductions."""

    before: Position
    proved: int
    """The mask of the cells that the round proved."""
    steps: list[Step]
    """The round's steps, unless they are from single numbers. Those are many, so they are made on demand."""


class _Prover:
    """Applies rounds of the easiest deductions until one proves a goal, then traces that goal backwards."""

    def __init__(self, view: View, budget: Budget) -> None:
        self.view = view
        self.board = view.board
        self.budget = budget
        self.position = Position.of(view)
        self.covered = self.position.unknown
        self.rounds: list[_Round] = []
        self.chosen: dict[int, Step] = {}
        self.rank: dict[Step, tuple[object, ...]] = {}

    def prove(self, goals: frozenset[int], mines: frozenset[int], near: int) -> Proof:
        def distance(cell: int) -> tuple[int, int]:
            return self.board.distance(cell, near), cell

        goal_mask = mask_of(goals)
        while not (self.rounds and self.rounds[-1].proved & goal_mask):
            self.budget.run_checkpoint()
            before = copy(self.position)
            steps: list[Step] = []
            if not self.position.use_singles_in_parallel():
                clues = self.position.clues()
                steps = list(self._pairs(clues))
                steps = steps or self._group_or_count_steps(clues, sorted(goals, key=distance), mines)
                self.position.learn(
                    safe=mask_of(cell for step in steps for cell in step.safe),
                    mines=mask_of(cell for step in steps for cell in step.mines),
                )
            self.rounds.append(_Round(before, before.unknown ^ self.position.unknown, steps))
        last = self.rounds[-1]
        nearest = sorted(cells_of(last.proved & goal_mask), key=distance)[:_GOALS_COMPARED]
        proofs = (
            self._build_proof(step, cell) for cell in nearest for step in self._steps_proving(cell, last)
        )
        return min(proofs, key=lambda proof: proof.effort)

    def _step_for(self, cell: int) -> Step:
        """Return the step that proved a cell. Of several, it is the one that is easiest to explain."""
        if cell not in self.chosen:
            number = next(number for number, one in enumerate(self.rounds) if one.proved >> cell & 1)
            step = min(self._steps_proving(cell, self.rounds[number]), key=self._explanation_cost)
            self.chosen[cell] = step
            self.rank[step] = number, self._explanation_cost(step)
        return self.chosen[cell]

    def _explanation_cost(self, step: Step) -> tuple[int, int, list[int]]:
        unflagged = sum(self.view.faces[cell] != FLAG for cell in step.premises)
        return unflagged, len(step.mines), [clue.place for clue in step.clues]

    def _settled_around(self, *clues: Clue) -> frozenset[int]:
        settled = self.covered ^ self.position.unknown
        around = (cell for clue in clues for cell in self.board.neighbours(clue.place))
        return frozenset(cell for cell in around if settled >> cell & 1)

    def _steps_proving(self, cell: int, round_: _Round) -> Iterator[Step]:
        """Yield the steps of a round that prove a cell."""
        if round_.steps:
            yield from (step for step in round_.steps if cell in step.safe or cell in step.mines)
            return
        faces = self.view.faces
        for place in sorted(self.board.neighbours(cell)):
            if is_open(faces[place]):
                covered = frozenset(one for one in self.board.neighbours(place) if not is_open(faces[one]))
                unknown = frozenset(one for one in covered if round_.before.unknown >> one & 1)
                mines = frozenset(one for one in covered - unknown if round_.before.mines >> one & 1)
                clue = Clue(unknown, faces[place] - len(mines), place)
                if clue.mines == 0:
                    yield Step(Reason.SINGLE, (clue,), safe=unknown, premises=mines)
                elif clue.mines == len(unknown):
                    yield Step(Reason.SINGLE, (clue,), mines=unknown, premises=covered - unknown - mines)

    def _pairs(self, clues: list[Clue]) -> Iterator[Step]:
        for more, fewer in sorted(informative_pairs(clues), key=lambda pair: (pair[0].place, pair[1].place)):
            safe = fewer.cells - more.cells
            mines = more.cells - fewer.cells
            yield Step(Reason.PAIR, (more, fewer), safe, mines, self._settled_around(more, fewer))

    def _group_or_count_steps(self, clues: list[Clue], goals: list[int], mines: frozenset[int]) -> list[Step]:
        """Return steps that prove the nearest goals from groups of clues or, failing that, the mine count."""

        def step(reason: Reason, cell: int, used: list[Clue], premises: frozenset[int]) -> Step:
            proved = frozenset([cell])
            if cell in mines:
                return Step(reason, tuple(used), mines=proved, premises=premises)
            return Step(reason, tuple(used), safe=proved, premises=premises)

        def opposite(cell: int) -> Clue:
            return Clue(frozenset([cell]), int(cell not in mines))

        steps: list[Step] = []
        clues_by_cell = by_cell(clues)
        with suppress(OutOfSteps):
            for cell in goals:
                if len(steps) < _GROUPS_TRIED and (group := self._group(clues_by_cell, cell, opposite(cell))):
                    steps.append(step(Reason.GROUP, cell, group, self._settled_around(*group)))
        if steps:
            return steps

        def refutes(used: list[Clue]) -> bool:
            unknown = self.position.unknown.bit_count()
            left = self.position.mines_left
            return not LayoutCounts.of([*used, opposite(goals[0])], unknown, left, self.budget).layouts

        settled = frozenset(cells_of(self.covered ^ self.position.unknown))
        return [step(Reason.COUNT, goals[0], minimize_clues(clues, refutes), settled)]

    def _group(self, clues_by_cell: dict[int, list[Clue]], cell: int, opposite: Clue) -> list[Clue] | None:
        """Return a minimal group of clues that contradicts `opposite`, or None if there is none."""

        def refutes(used: list[Clue]) -> bool:
            return cannot_all_hold([*used, opposite], self.budget)

        # Grow the group outwards one ring of clues at a time, so that it stays close to the cell.
        group: list[Clue] = []
        cells = {cell}
        while ring := {clue for cell in cells for clue in clues_by_cell.get(cell, [])}.difference(group):
            group += sorted(ring, key=lambda clue: clue.place)
            if refutes(group):
                return minimize_clues(group, refutes)
            cells = {cell for clue in ring for cell in clue.cells}
        return None

    def _build_proof(self, last: Step, cell: int) -> Proof:
        self.budget.run_checkpoint()

        def dependencies(is_needed: Callable[[Step, int], bool]) -> tuple[Step, ...]:
            found = set[Step]()
            pending = [last]
            while pending:
                step = pending.pop()
                fresh = {self._step_for(cell) for cell in step.premises if is_needed(step, cell)} - found
                found |= fresh
                pending += fresh
            return (*sorted(found, key=self.rank.__getitem__), last)

        def needs_explaining(step: Step, premise: int) -> bool:
            if self.view.faces[premise] == FLAG and premise in self._step_for(premise).mines:
                return False
            # A step that uses the mine count depends on every known mine, which is too many to explain.
            return step.reason is not Reason.COUNT

        return Proof(cell, dependencies(lambda step, premise: True), dependencies(needs_explaining))


def minimize_clues(clues: list[Clue], is_sufficient: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Remove clues, starting from the last, as long as the rest remain sufficient.

    If the step limit is reached, the remaining clues are all kept. They are still sufficient, but may not be
    minimal.
    """
    kept = clues
    with suppress(OutOfSteps):
        for candidate in reversed(clues):
            fewer = [clue for clue in kept if clue is not candidate]
            if is_sufficient(fewer):
                kept = fewer
    return kept
