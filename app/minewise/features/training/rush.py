"""Rush: solve as many positions as possible in three minutes, while they get harder."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from minewise.coach.patterns import CHAIN, COUNT, GROUP, HOLE, PAIR, REDUCTION, SINGLE, TRIANGLE
from minewise.features.training.puzzle_sequence import Puzzle, PuzzleSequence, grade_answer
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.store import Store

SECONDS = 180
BONUS_S = 5
PENALTY_S = 10
STREAK_FOR_BONUS = 5
"""The number of consecutive right answers that earns a time bonus."""
_STAGES = (
    (SINGLE,),
    ("1-1", "1-2"),
    ("1-2-1", "1-2-2-1", HOLE),
    (REDUCTION, TRIANGLE),
    (REDUCTION, PAIR, "1-3-1 corner", "2-2-2 corner"),
    (PAIR, "1-3-1 corner", "2-2-2 corner", CHAIN, COUNT, GROUP),
)
"""The topics to choose from at each stage of difficulty. The last stage lasts until the time is up."""
_PUZZLES_PER_STAGE = 5
_PUZZLES_AHEAD = 5
"""The number of puzzles to generate in advance."""


class Phase(Enum):
    """Whether a rush is waiting to start, running or over."""

    READY = auto()
    RUNNING = auto()
    OVER = auto()


class Rush(PuzzleSequence):
    """A sequence of puzzles against the clock.

    A thread generates puzzles in advance with `prepare_puzzle`, so `start` and `answer` are quick.
    """

    def __init__(self, get_store: Callable[[], Store], save_score: Callable[[int], None]) -> None:
        """`save_score` is called after each answer while the score beats the previous best."""
        super().__init__(get_store)
        self._save_score = save_score
        self.phase = Phase.READY
        self.ended_early = False
        """True if the player ended the rush before its time was up."""
        self.previous_best = 0
        self.streak = 0
        """The number of right answers since the last miss."""
        self.last_gain_s = 0
        """The seconds that the last answer added to the clock. Negative after a miss."""
        self.misses: list[tuple[Puzzle, list[int]]] = []
        """Each missed puzzle, with the cells that the player opened."""
        self.miss_shown = 0
        """Once the rush is over, the number of the miss on screen, from 1. It is 0 while the result shows."""
        self._prepared: deque[Puzzle] = deque()
        self._generated = 0
        self._ends_at = 0.0

    @property
    def needs_puzzles(self) -> bool:
        """True if `prepare_puzzle` should be called again."""
        return self.phase is not Phase.OVER and len(self._prepared) < _PUZZLES_AHEAD

    def prepare_puzzle(self, checkpoint: Checkpoint | None = None) -> None:
        """Generate one more puzzle and queue it."""
        stage = min(self._generated // _PUZZLES_PER_STAGE, len(_STAGES) - 1)
        self._prepared.append(Puzzle.generate(random.choice(_STAGES[stage]), checkpoint))
        self._generated += 1

    def seconds_left(self, now: float) -> float:
        if self.phase is Phase.READY:
            return SECONDS
        if self.phase is Phase.OVER:
            return 0
        return max(0.0, self._ends_at - now)

    def start(self, now: float) -> None:
        """Start the clock and show the first puzzle."""
        self._load_best()
        self.phase = Phase.RUNNING
        self._ends_at = now + SECONDS
        self._next_puzzle()

    def check_time_limit(self, now: float) -> None:
        """End the rush if its time is up."""
        if self.phase is Phase.RUNNING and not self.seconds_left(now):
            self._end()

    def end_early(self) -> None:
        """End a running rush. Its score counts as if the time were up."""
        if self.phase is Phase.RUNNING:
            self.ended_early = True
            self._end()

    def _end(self) -> None:
        self.phase = Phase.OVER
        self._set_puzzle(None)

    def answer(self, targets: list[int], now: float, checkpoint: Checkpoint | None = None) -> None:
        """Score an answer and move straight to the next puzzle. Misses are explained only after the rush."""
        self.check_time_limit(now)
        if not self.puzzle or not self.awaits_answer:
            return
        self.answered += 1
        if self.puzzle.right.issuperset(targets):
            self.solved += 1
            self.streak += 1
            self.last_gain_s = BONUS_S if self.streak % STREAK_FOR_BONUS == 0 else 0
        else:
            self.misses.append((self.puzzle, targets))
            self.streak = 0
            self.last_gain_s = -PENALTY_S
        if self.solved > self.previous_best:
            self._save_score(self.solved)
        self._ends_at += self.last_gain_s
        self._next_puzzle()
        self.check_time_limit(now)

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Before the rush, load the best score. After it, cycle through the misses and the result."""
        if self.phase is Phase.READY:
            self._load_best()
        elif self.phase is Phase.OVER:
            self._show_next_miss(checkpoint)

    def check_may_hint(self) -> None:
        raise Refused("A rush has no hints.")

    def _load_best(self) -> None:
        with suppress(StorageError):
            self.previous_best = self._get_store().best_rush()

    def _next_puzzle(self) -> None:
        if not self._prepared:
            self.prepare_puzzle()
        self._set_puzzle(self._prepared.popleft())

    def _show_next_miss(self, checkpoint: Checkpoint | None) -> None:
        """Show the next miss with its explanation, or return to the result after the last one."""
        self.miss_shown = (self.miss_shown + 1) % (len(self.misses) + 1)
        if self.miss_shown == 0:
            self._set_puzzle(None)
            return
        puzzle, targets = self.misses[self.miss_shown - 1]
        answer = grade_answer(puzzle, targets, 0, checkpoint)
        self._set_puzzle(puzzle)
        self.last_answer = answer
