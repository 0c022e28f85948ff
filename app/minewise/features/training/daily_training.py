"""The daily training: a short, fixed number of positions from due drills and the player's top findings."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice

from minewise.coach.patterns import HOLE, REDUCTION, TRIANGLE
from minewise.features.training.drill_sequences import due_drills, search_for_drills
from minewise.features.training.excerpt import excerpt
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.store import Store

LENGTH = 10
_MIN_FOR_FINDINGS = 4
_COMMON_PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1", REDUCTION, HOLE, TRIANGLE)


class DailyTraining(PuzzleSequence):
    """Due drills, and then new positions for each finding in turn or, without findings, common patterns."""

    def __init__(
        self,
        get_store: Callable[[], Store],
        imported_as: str | None,
        find_topics: Callable[[Checkpoint | None], list[str]],
        on_finished: Callable[[], object],
    ) -> None:
        """`find_topics` returns the patterns that practise the player's findings, and may be slow."""
        super().__init__(get_store)
        self._imported_as = imported_as
        self._find_topics = find_topics
        self._on_finished = on_finished
        self._plan: list[Drill | str] = []
        self.number = 0
        """The current position's number, from 1."""
        self.missed = Counter[str]()
        self.time_ms = 0

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        self._plan = self._plan or self._make_plan(checkpoint)
        if self.number == LENGTH:
            self._set_puzzle(None)
            if self.answered:
                self._on_finished()
            return
        item = self._plan[self.number]
        if isinstance(item, str):
            self._set_puzzle(Puzzle.generate(item, checkpoint))
        else:
            self._set_puzzle(Puzzle.of(item, excerpt(item.view, item.topic, checkpoint), checkpoint))
        self.number += 1

    def _make_plan(self, checkpoint: Checkpoint | None) -> list[Drill | str]:
        topics: list[str] = []
        due: list[Drill] = []
        with suppress(StorageError):
            store = self._get_store()
            topics = self._find_topics(checkpoint)
            search_for_drills(store, self._imported_as, checkpoint)
            due = due_drills(store, self._imported_as)[: LENGTH - _MIN_FOR_FINDINGS * bool(topics)]
        topics = topics or random.sample(_COMMON_PATTERNS, len(_COMMON_PATTERNS))
        return [*due, *islice(cycle(topics), LENGTH - len(due))]

    def _record_answer(self, puzzle: Puzzle, answer: Answer) -> None:
        super()._record_answer(puzzle, answer)
        self.time_ms += answer.time_ms
        if not self._counts_as_solved(answer):
            self.missed[puzzle.drill.topic] += 1
        if self.number == LENGTH:
            self._on_finished()
