"""Why a cell is safe or a mine: a chain of deductions, each with the clues that it rests on."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from minewise.engine.view import FLAG, View
from minewise.solver.bits import mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, by_cell, informative_pairs
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds
from minewise.solver.position import Position
from minewise.solver.sweep import cannot_all_hold

_GROUPS_TRIED = 6
"""Cutting a group down is costly, so only the nearest cells are tried."""


class Reason(IntEnum):
    """The kind of deduction that a step makes.

    In rising order of difficulty.
    """

    SINGLE = 1
    PAIR = 2
    GROUP = 3
    COUNT = 4


@dataclass(frozen=True)
class Step:
    """One deduction: some clues, and the cells that they settle."""

    reason: Reason
    clues: tuple[Clue, ...]
    """Less the cells that earlier steps settled. Of a pair, the one that lacks more mines comes first."""
    safe: frozenset[int] = frozenset()
    mines: frozenset[int] = frozenset()
    premises: frozenset[int] = frozenset()
    """The cells, settled by earlier steps, that this one counts on."""


@dataclass(frozen=True)
class Proof:
    """The chain of steps that settles one cell."""

    cell: int
    steps: tuple[Step, ...]
    """Each after those that it counts on. The last one proves the cell."""
    news: tuple[Step, ...]
    """The steps worth telling: without those that only confirm the player's flags."""

    @property
    def clues(self) -> list[int]:
        return sorted({clue.place for step in self.steps for clue in step.clues})

    @property
    def reason(self) -> Reason:
        return max(step.reason for step in self.steps)

    @property
    def effort(self) -> tuple[int, ...]:
        """What sorts the easiest proof first."""
        return self.reason, len(self.news), len(self.steps[-1].clues)


def prove(odds: Odds, goals: Collection[int], near: int, checkpoint: Checkpoint | None = None) -> Proof:
    """The easiest proof of any of the goals, nearest first. The odds must have proved them all."""
    return prove_in(odds.view, goals, near, odds.mines, checkpoint)


def prove_in(
    view: View,
    goals: Collection[int],
    near: int,
    mines: Collection[int] = (),
    checkpoint: Checkpoint | None = None,
) -> Proof:
    """The same without odds, for goals that are known to be provable. `mines` has those that are mines."""
    return _Prover(view, Budget(checkpoint=checkpoint)).prove(frozenset(goals), frozenset(mines), near)


class _Prover:
    def __init__(self, view: View, budget: Budget) -> None:
        self.view = view
        self.board = view.board
        self.budget = budget
        self.position = Position.of(view)
        self.why: dict[int, Step] = {}
        self.rank: dict[Step, int] = {}

    def prove(self, goals: frozenset[int], mines: frozenset[int], near: int) -> Proof:
        def distance(cell: int) -> tuple[int, int]:
            return self.board.distance(cell, near), cell

        while True:
            clues = self.position.clues()
            steps = list(self._singles(clues)) or list(self._pairs(clues))
            if not steps:
                steps = self._harder(clues, sorted(goals, key=distance), mines)
            proofs = [self._chain(step, cell) for step in steps for cell in goals & (step.safe | step.mines)]
            if proofs:
                return min(proofs, key=lambda proof: (*proof.effort, distance(proof.cell)))
            # Where several steps settle a cell, keep the one that needs least explaining.
            for step in sorted(steps, key=self._awkwardness):
                self.budget.rest()
                self.rank[step] = len(self.rank)
                for cell in step.safe | step.mines:
                    self.why.setdefault(cell, step)
            self.position.learn(
                safe=mask_of(cell for step in steps for cell in step.safe),
                mines=mask_of(cell for step in steps for cell in step.mines),
            )

    def _awkwardness(self, step: Step) -> tuple[int, int, list[int]]:
        unflagged = sum(self.view.faces[cell] != FLAG for cell in step.premises)
        return unflagged, len(step.mines), [clue.place for clue in step.clues]

    def _settled_around(self, *clues: Clue) -> frozenset[int]:
        around = (cell for clue in clues for cell in self.board.neighbours(clue.place))
        return frozenset(cell for cell in around if cell in self.why)

    def _singles(self, clues: list[Clue]) -> Iterator[Step]:
        for clue in clues:
            if clue.mines in (0, len(clue.cells)):
                settled = self._settled_around(clue)
                mines = frozenset(cell for cell in settled if cell in self.why[cell].mines)
                if clue.mines:
                    yield Step(Reason.SINGLE, (clue,), mines=clue.cells, premises=settled - mines)
                else:
                    yield Step(Reason.SINGLE, (clue,), safe=clue.cells, premises=mines)

    def _pairs(self, clues: list[Clue]) -> Iterator[Step]:
        for more, fewer in sorted(informative_pairs(clues), key=lambda pair: (pair[0].place, pair[1].place)):
            safe = fewer.cells - more.cells
            mines = more.cells - fewer.cells
            yield Step(Reason.PAIR, (more, fewer), safe, mines, self._settled_around(more, fewer))

    def _harder(self, clues: list[Clue], goals: list[int], mines: frozenset[int]) -> list[Step]:
        """Groups that prove the nearest goals or, if none does, the mine count."""

        def step(reason: Reason, cell: int, used: list[Clue], premises: frozenset[int]) -> Step:
            proved = frozenset([cell])
            nothing = frozenset[int]()
            outcome = (nothing, proved) if cell in mines else (proved, nothing)
            return Step(reason, tuple(used), *outcome, premises)

        def opposite(cell: int) -> Clue:
            return Clue(frozenset([cell]), int(cell not in mines))

        steps: list[Step] = []
        counted = by_cell(clues)
        with suppress(OutOfSteps):
            for cell in goals:
                if len(steps) < _GROUPS_TRIED and (group := self._group(counted, cell, opposite(cell))):
                    steps.append(step(Reason.GROUP, cell, group, self._settled_around(*group)))
        if steps:
            return steps

        def refutes(used: list[Clue]) -> bool:
            unknown = self.position.unknown.bit_count()
            left = self.position.mines_left
            return not LayoutCounts.of([*used, opposite(goals[0])], unknown, left, self.budget).layouts

        return [step(Reason.COUNT, goals[0], cut_down(clues, refutes), frozenset(self.why))]

    def _group(self, counted: dict[int, list[Clue]], cell: int, opposite: Clue) -> list[Clue] | None:
        def refutes(used: list[Clue]) -> bool:
            return cannot_all_hold([*used, opposite], self.budget)

        # Widen ring by ring, so that the group stays close to the cell.
        group: list[Clue] = []
        cells = {cell}
        while ring := {clue for cell in cells for clue in counted.get(cell, [])}.difference(group):
            group += sorted(ring, key=lambda clue: clue.place)
            if refutes(group):
                return cut_down(group, refutes)
            cells = {cell for clue in ring for cell in clue.cells}
        return None

    def _chain(self, last: Step, cell: int) -> Proof:
        self.budget.rest()

        def ancestry(is_needed: Callable[[Step, int], bool]) -> tuple[Step, ...]:
            found = set[Step]()
            waiting = [last]
            while waiting:
                step = waiting.pop()
                fresh = {self.why[cell] for cell in step.premises if is_needed(step, cell)} - found
                found |= fresh
                waiting += fresh
            return (*sorted(found, key=self.rank.__getitem__), last)

        def is_news(step: Step, premise: int) -> bool:
            if self.view.faces[premise] == FLAG and premise in self.why[premise].mines:
                return False
            # The count rests on every known mine on the board, far too many to go through.
            return step.reason is not Reason.COUNT

        return Proof(cell, ancestry(lambda step, premise: True), ancestry(is_news))


def cut_down(clues: list[Clue], suffice: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Drop clues, last first, until none is spare. Past the bound the rest are kept: still a proof."""
    kept = clues
    with suppress(OutOfSteps):
        for spare in reversed(clues):
            fewer = [clue for clue in kept if clue is not spare]
            if suffice(fewer):
                kept = fewer
    return kept
