"""The course, lesson by lesson: a worked example, then positions to solve."""

from __future__ import annotations

from contextlib import suppress

from minewise.features.training.lessons import LESSONS, Lesson, example_steps
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError

POSITIONS = 3
"""How many right answers without a hint complete a lesson."""


class Course(PuzzleSequence):
    """The lessons from one on, or by default those that are not done. With all done, that is the ending."""

    def __init__(self, autosaver: Autosaver, first_topic: str = "") -> None:
        super().__init__(autosaver)
        self._first = next((lesson for lesson in LESSONS if lesson.topic == first_topic), None)
        self._done: set[Lesson] = set()
        self.lesson: Lesson | None = None
        self.is_example = False
        self.right_so_far = 0

    @property
    def is_asking(self) -> bool:
        return super().is_asking and not self.is_example

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        if self.is_example and self.step < len(self.steps):
            self.step += 1
        elif self.lesson and self.right_so_far < POSITIONS:
            self._pose(Puzzle.made_for(self.lesson.topic, checkpoint))
            self.is_example = False
        else:
            self._begin(self._next_lesson(), checkpoint)

    def _next_lesson(self) -> Lesson | None:
        """The one that was asked for, then those after it that are not done, and then any before it."""
        if self.lesson is None and self._first and not self._done:
            return self._first
        after = LESSONS.index(self.lesson) if self.lesson else 0
        waiting = [lesson for lesson in unsolved_lessons(self._autosaver) if lesson not in self._done]
        return min(waiting, key=lambda lesson: (LESSONS.index(lesson) - after) % len(LESSONS), default=None)

    def _begin(self, lesson: Lesson | None, checkpoint: Checkpoint | None) -> None:
        puzzle = lesson and Puzzle.made_for(lesson.topic, checkpoint)
        steps = example_steps(puzzle.view, lesson, checkpoint) if lesson and puzzle else []
        self._pose(puzzle or None)
        self.lesson = lesson
        self.right_so_far = 0
        self.is_example = lesson is not None
        self.steps = steps
        self.step = 1

    def _keep(self, puzzle: Puzzle, answer: Answer) -> None:
        self.right_so_far += answer.right and not self.step
        if (completes := self.right_so_far == POSITIONS) and self.lesson:
            self._done.add(self.lesson)
        self._store(puzzle.drill, answer, completes_lesson=completes)


def unsolved_lessons(autosaver: Autosaver) -> list[Lesson]:
    solved = set()
    with suppress(StorageError):
        solved = autosaver.flushed_store().solved_lessons()
    return [lesson for lesson in LESSONS if lesson.topic not in solved]
