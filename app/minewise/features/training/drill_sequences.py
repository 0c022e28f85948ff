"""Sequences of drills: those taken from the player's own games, and those generated for one pattern."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from minewise.coach.review import review
from minewise.engine.view import View
from minewise.features.training.excerpt import excerpt
from minewise.features.training.own_drills import MAX_DRILL_CELLS, drills_from
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.games import now_ms
from minewise.storage.store import Store

GAMES_PER_SEARCH = 20
REPEAT_MISSED_AFTER = 3
"""A missed drill is shown again in the same sequence, after this many other drills."""


class DueDrills(PuzzleSequence):
    """The due drills from the player's own games. The sequence ends when only skipped ones remain."""

    def __init__(self, get_store: Callable[[], Store], imported_as: str | None = None) -> None:
        """Imported games count as the player's own if they were played under the name `imported_as`."""
        super().__init__(get_store)
        self._imported_as = imported_as
        self._queue: list[Drill] = []
        self._skipped: set[View] = set()

    @property
    def drills_skipped(self) -> int:
        return len(self._skipped)

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Move to the next due drill. If the current one is unanswered, it counts as skipped."""
        if self.puzzle and not self.last_answer:
            self._skipped.add(self.puzzle.drill.view)
        with suppress(StorageError):
            self._refill_queue(checkpoint)
        if not self._queue:
            self._set_puzzle(None)
            return
        drill = self._queue.pop(0)
        position = excerpt(drill.view, drill.topic, checkpoint)
        self._set_puzzle(Puzzle.of(drill, position, checkpoint))

    def _record_answer(self, puzzle: Puzzle, answer: Answer) -> None:
        if not self._save_answer(puzzle.drill, answer):
            # The store still lists the drill as due, so it would otherwise be shown forever.
            self._skipped.add(puzzle.drill.view)
        if not answer.right:
            self._queue.insert(REPEAT_MISSED_AFTER, puzzle.drill.answered(False, now_ms()))

    def _refill_queue(self, checkpoint: Checkpoint | None) -> None:
        """If the queue is empty, search more games until a drill is due or no games are left."""
        while not self._queue:
            store = self._get_store()
            may_be_more = search_for_drills(store, self._imported_as, checkpoint)
            due = due_drills(store, self._imported_as)
            self._queue = [drill for drill in due if drill.view not in self._skipped]
            if not may_be_more:
                return


class PatternDrills(PuzzleSequence):
    """An endless sequence of generated positions that all need one pattern."""

    def __init__(self, get_store: Callable[[], Store], topic: str) -> None:
        super().__init__(get_store)
        self.topic = topic

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        self._set_puzzle(Puzzle.generate(self.topic, checkpoint))


def search_for_drills(store: Store, imported_as: str | None, checkpoint: Checkpoint | None = None) -> bool:
    """Find and save the drills in the player's newest unsearched games.

    Return True if older games remain to be searched.
    """
    records = store.undrilled_games(GAMES_PER_SEARCH + 1, MAX_DRILL_CELLS, imported_as)
    for record in records[:GAMES_PER_SEARCH]:
        store.add_drills(record.id, drills_from(review(record, checkpoint), checkpoint))
    return len(records) > GAMES_PER_SEARCH


def due_drills(store: Store, imported_as: str | None) -> list[Drill]:
    """Return the saved drills from the player's own games that are due now."""
    return store.due_drills(now_ms(), imported_as)
