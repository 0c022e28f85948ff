"""The rush: three minutes of positions that get harder."""

from __future__ import annotations

import random
from collections import deque
from contextlib import suppress
from enum import Enum, auto

from minewise.coach.patterns import CHAIN, COUNT, GROUP, HOLE, PAIR, REDUCTION, SINGLE, TRIANGLE
from minewise.features.training.puzzle_sequence import Puzzle, PuzzleSequence, explained
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError

SECONDS = 180
BONUS_S = 5
PENALTY_S = 10
RUN_LENGTH = 5
"""So many right answers in a row earn the bonus."""
_STAGES = (
    (SINGLE,),
    ("1-1", "1-2"),
    ("1-2-1", "1-2-2-1", HOLE),
    (REDUCTION, TRIANGLE),
    (REDUCTION, PAIR, "1-3-1 corner", "2-2-2 corner"),
    (PAIR, "1-3-1 corner", "2-2-2 corner", CHAIN, COUNT, GROUP),
)
_POSITIONS_A_STAGE = 5
_STOCK = 5


class Phase(Enum):
    """Where a rush stands."""

    READY = auto()
    RUNNING = auto()
    OVER = auto()


class Rush(PuzzleSequence):
    """A timed run. A thread makes its positions ahead with `prepare_puzzles`, so its commands are quick."""

    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__(autosaver)
        self.phase = Phase.READY
        self.old_best = 0
        self.in_a_row = self.last_gain_s = 0
        self.misses: list[tuple[Puzzle, list[int]]] = []
        self.miss_shown = 0
        """After the run, the number of the miss that is in view, from 1. At 0 the result is."""
        self._stock: deque[Puzzle] = deque()
        self._made = 0
        self._ends_at = 0.0

    @property
    def needs_puzzles(self) -> bool:
        return self.phase is not Phase.OVER and len(self._stock) < _STOCK

    def prepare_puzzles(self, checkpoint: Checkpoint | None = None) -> None:
        """Make one more position."""
        topics = _STAGES[min(self._made // _POSITIONS_A_STAGE, len(_STAGES) - 1)]
        self._stock.append(Puzzle.made_for(random.choice(topics), checkpoint))
        self._made += 1

    def seconds_left(self, now: float) -> float:
        return {Phase.READY: SECONDS, Phase.RUNNING: max(0.0, self._ends_at - now), Phase.OVER: 0}[self.phase]

    def start(self, now: float) -> None:
        self._load_best()
        self.phase = Phase.RUNNING
        self._ends_at = now + SECONDS
        self._pose_next()

    def check_time_limit(self, now: float) -> None:
        if self.phase is Phase.RUNNING and not self.seconds_left(now):
            self.phase = Phase.OVER
            self._pose(None)

    def answer(self, targets: list[int], now: float, checkpoint: Checkpoint | None = None) -> None:
        """Score an opening, and go straight on. It is explained only after the run."""
        self.check_time_limit(now)
        if not (self.puzzle and self.is_asking):
            return
        self.answered += 1
        if self.puzzle.right.issuperset(targets):
            self.solved = self.solved + 1
            self.in_a_row = self.in_a_row + 1
            self.last_gain_s = 0 if self.in_a_row % RUN_LENGTH else BONUS_S
        else:
            self.misses.append((self.puzzle, targets))
            self.in_a_row = 0
            self.last_gain_s = -PENALTY_S
        if self.solved > self.old_best:
            self._autosaver.save_rush_score(self.solved)
        self._ends_at += self.last_gain_s
        self._pose_next()
        self.check_time_limit(now)

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Before the run, look up the best score. After it, go through the misses and round to the result."""
        if self.phase is Phase.READY:
            self._load_best()
        if self.phase is Phase.OVER:
            self.miss_shown = (self.miss_shown + 1) % (len(self.misses) + 1)
            puzzle, targets = self.misses[self.miss_shown - 1] if self.miss_shown else (None, [])
            answer = puzzle and explained(puzzle, targets, 0, checkpoint)
            self._pose(puzzle)
            self.last_answer = answer or None

    def check_may_hint(self) -> None:
        raise Refused("A rush has no hints.")

    def check_may_leave(self) -> None:
        if self.phase is Phase.RUNNING:
            raise Refused("The rush is still running.")

    def _load_best(self) -> None:
        with suppress(StorageError):
            self.old_best = self._autosaver.flushed_store().best_rush()

    def _pose_next(self) -> None:
        if not self._stock:
            self.prepare_puzzles()
        self._pose(self._stock.popleft())
