"""Runs of drills: those that are due from the player's games, or fresh ones on one pattern."""

from __future__ import annotations

from contextlib import suppress

from minewise.coach.review import review
from minewise.engine.view import View
from minewise.features.training.excerpt import excerpt
from minewise.features.training.own_drills import MAX_DRILL_CELLS, drills_from
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.games import now_ms

GAMES_PER_SEARCH = 20
RETURNS_AFTER = 3
"""A missed drill comes back in the same run, after so many others."""


class DueDrills(PuzzleSequence):
    """The drills from the player's own games, until none is due but those that were skipped."""

    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__(autosaver)
        self._drills: list[Drill] = []
        self._skipped: set[View] = set()
        self.may_be_more = False
        """Whether games that have not been searched yet may give more drills."""

    @property
    def drills_waiting(self) -> int:
        return len(self._drills)

    @property
    def drills_skipped(self) -> int:
        return len(self._skipped)

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        if self.puzzle and not self.last_answer:
            self._skipped.add(self.puzzle.drill.view)
        with suppress(StorageError):
            self._fetch_due(checkpoint)
        drill = self._drills.pop(0) if self._drills else None
        self._pose(
            Puzzle.of(drill, excerpt(drill.view, drill.topic, checkpoint), checkpoint) if drill else None
        )

    def _keep(self, puzzle: Puzzle, answer: Answer) -> None:
        if not self._store(puzzle.drill, answer):
            self._skipped.add(puzzle.drill.view)  # It still looks due, and would be posed without end.
        if not answer.right:
            self._drills.insert(RETURNS_AFTER, puzzle.drill.answered(False, now_ms()))

    def _fetch_due(self, checkpoint: Checkpoint | None) -> None:
        """Search more games until a drill is due, or no game is left."""
        while not self._drills:
            self.may_be_more = search_for_drills(self._autosaver, checkpoint)
            self._drills = [drill for drill in due_drills(self._autosaver) if drill.view not in self._skipped]
            if not self.may_be_more:
                return


class PatternDrills(PuzzleSequence):
    """Fresh positions that need one pattern, without end."""

    def __init__(self, autosaver: Autosaver, topic: str) -> None:
        super().__init__(autosaver)
        self.topic = topic

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        self._pose(Puzzle.made_for(self.topic, checkpoint))


def search_for_drills(autosaver: Autosaver, checkpoint: Checkpoint | None = None) -> bool:
    """Store the drills of the player's newest unsearched games. Return True if older ones are left."""
    store = autosaver.flushed_store()
    records = store.undrilled_games(GAMES_PER_SEARCH + 1, MAX_DRILL_CELLS, autosaver.settings.imported_as)
    for record in records[:GAMES_PER_SEARCH]:
        store.add_drills(record.id, drills_from(review(record, checkpoint), checkpoint))
    return len(records) > GAMES_PER_SEARCH


def due_drills(autosaver: Autosaver) -> list[Drill]:
    return autosaver.store.due_drills(now_ms(), autosaver.settings.imported_as)
