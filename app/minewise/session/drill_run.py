"""A run of drills: those that are due, then the lessons that were never solved."""

from __future__ import annotations

import random
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minewise.coach.course import LESSONS, Lesson, lesson_position
from minewise.coach.drills import MAX_DRILL_CELLS, Drill, drills_from, mark_answer, other_ways_round
from minewise.coach.remark import Remark
from minewise.coach.review import review
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.games import now_ms
from minewise.storage.store import Store

GAMES_PER_SEARCH = 20
RETURNS_AFTER = 3
"""A missed drill comes back in the same run, after so many others."""


class Puzzle(NamedTuple):
    """A drill as it is posed: turned or mirrored."""

    drill: Drill
    view: View
    lesson: Lesson | None

    @property
    def first_cell(self) -> int:
        """An open cell for the cursor to start on, where it cannot give an answer away."""
        board = self.view.board
        opened = (cell for cell, face in enumerate(self.view.faces) if is_open(face))
        return min(opened, key=partial(board.distance, board.centre))


class Answer(NamedTuple):
    """Whether a puzzle was solved, and why."""

    right: bool
    remark: Remark


class DrillRun:
    """The puzzles of one run. `pose_next` and `answer` are slow, and may run in a thread, one at a time."""

    def __init__(self, autosaver: Autosaver, *, course: bool = False, afresh: bool = False) -> None:
        """With `course`, the run is the lessons alone: those not yet solved, or `afresh` all of them."""
        self._autosaver, self.course = autosaver, course
        self._drills: list[Drill] = []
        self._lessons: list[Lesson] | None = list(LESSONS) if afresh else None
        self._skipped: set[View] = set()
        self.puzzle: Puzzle | None = None
        self.faces = bytearray()
        """The puzzle's, with the player's flags."""
        self.last_answer: Answer | None = None
        self.solved = self.answered = 0

    @property
    def drills_waiting(self) -> int:
        return len(self._drills)

    @property
    def drills_skipped(self) -> int:
        return len(self._skipped)

    def pose_next(self, checkpoint: Checkpoint | None = None) -> Puzzle | None:
        """Go on to the next puzzle. None if nothing is due but what was skipped."""
        if self.puzzle and not self.puzzle.lesson and not self.last_answer:
            self._skipped.add(self.puzzle.drill.view)
        if not self._drills and not self.course:
            with suppress(StorageError):
                self._fetch_due(checkpoint)
        if self._lessons is None:
            self._lessons = unsolved_lessons(self._autosaver) or (list(LESSONS) if self.course else [])
        lesson = None
        if self._drills:
            drill = self._drills.pop(0)
        elif self._lessons:
            lesson = self._lessons.pop(0)
            drill = Drill(lesson_position(lesson, str(random.random()), checkpoint), lesson.topic)
        else:
            self.puzzle = self.last_answer = None
            return None
        view = random.choice(other_ways_round(drill.view))
        self.puzzle, self.faces, self.last_answer = Puzzle(drill, view, lesson), bytearray(view.faces), None
        return self.puzzle

    def toggle_flag(self, cell: int) -> None:
        """Set or remove a flag of the player's own. Those that came with the puzzle stay."""
        if self.puzzle and self.puzzle.view.faces[cell] == COVERED:
            self.faces[cell] = FLAG if self.faces[cell] == COVERED else COVERED

    def can_answer(self, cell: int) -> bool:
        return self.puzzle is not None and self.last_answer is None and self.faces[cell] == COVERED

    def answer(self, cell: int, time_ms: int, checkpoint: Checkpoint | None = None) -> None:
        """Mark and store an answer. After a miss, the puzzle comes back."""
        if self.puzzle is None or not self.can_answer(cell):
            return
        drill, view, lesson = self.puzzle
        right, remark = mark_answer(view, cell, checkpoint)
        drill = drill.answered(right, now_ms())
        try:
            store = self._autosaver.flushed_store()
            store.add_answer(drill, solved=right, time_ms=time_ms, lesson=lesson is not None)
        except StorageError:
            self._skipped.add(drill.view)  # It still looks due, and would be posed without end.
        self.last_answer = Answer(right, remark)
        self.answered += 1
        if right:
            self.solved += 1
        elif lesson:
            self._lessons = [lesson, *(self._lessons or [])]
        else:
            self._drills.insert(RETURNS_AFTER, drill)

    def _fetch_due(self, checkpoint: Checkpoint | None) -> None:
        """Search more games until a drill is due, or no game is left."""
        store = self._autosaver.flushed_store()
        while not self._drills:
            searched = search_for_drills(store, checkpoint)
            self._drills = [drill for drill in store.due_drills(now_ms()) if drill.view not in self._skipped]
            if not searched:
                return


def search_for_drills(store: Store, checkpoint: Checkpoint | None = None) -> int:
    """Store the drills of the newest games that were never searched, and return how many games that was."""
    records = store.undrilled_games(GAMES_PER_SEARCH, MAX_DRILL_CELLS)
    for record in records:
        store.add_drills(record.id, drills_from(review(record, checkpoint), checkpoint))
    return len(records)


def unsolved_lessons(autosaver: Autosaver) -> list[Lesson]:
    solved = set()
    with suppress(StorageError):
        solved = autosaver.flushed_store().solved_lessons()
    return [lesson for lesson in LESSONS if lesson.topic not in solved]
