"""The course: a series of lessons, each with a worked example followed by positions to solve."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minewise.coach.patterns import RULES
from minewise.engine.view import FLAG
from minewise.features.training import introduction
from minewise.features.training.lessons import LESSONS, Lesson, example_steps
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.statistics import TopicStatistics
from minewise.storage.store import Store

ANSWERS_PER_LESSON = 3
"""The number of right answers, given without a hint, that complete a lesson."""


class Course(PuzzleSequence):
    """The lessons that the player has not completed. The sequence ends when all are complete."""

    def __init__(self, get_store: Callable[[], Store], first_topic: str = "") -> None:
        """If `first_topic` is given, start with that lesson even if it is already complete."""
        super().__init__(get_store)
        self._first_lesson = next((lesson for lesson in LESSONS if lesson.topic == first_topic), None)
        self._completed: set[Lesson] = set()
        """The lessons completed in this sequence, so that none repeats when the store cannot be written."""
        self.lesson: Lesson | None = None
        self.is_example = False
        """True while the lesson's worked example is shown."""
        self._pages: list[introduction.Page] = []
        """The pages of the lesson's example."""
        self.solved_in_lesson = 0

    @property
    def awaits_answer(self) -> bool:
        return super().awaits_answer and not self.is_example

    @property
    def has_next_step(self) -> bool:
        return self.is_example and self.steps_shown < len(self.steps)

    @property
    def is_lesson_complete(self) -> bool:
        return self.solved_in_lesson >= ANSWERS_PER_LESSON

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Move to the example's next step, else to the lesson's next puzzle, else to the next lesson."""
        if self.has_next_step:
            for cell in self._pages[self.steps_shown].flags:
                self.faces[cell] = FLAG
            self.steps_shown += 1
        elif self.lesson and not self.is_lesson_complete:
            self._set_puzzle(Puzzle.generate(self.lesson.topic, checkpoint))
            self.is_example = False
        else:
            self._start_lesson(self._next_lesson(), checkpoint)

    def _next_lesson(self) -> Lesson | None:
        """Return the requested lesson first, then each incomplete one after it, wrapping around."""
        if self.lesson is None and self._first_lesson and not self._completed:
            return self._first_lesson
        start = LESSONS.index(self.lesson) if self.lesson else 0
        remaining = set(unsolved_lessons(self._get_store())) - self._completed
        in_order = (*LESSONS[start:], *LESSONS[:start])
        return next((lesson for lesson in in_order if lesson in remaining), None)

    def _start_lesson(self, lesson: Lesson | None, checkpoint: Checkpoint | None) -> None:
        """Show the first step of a lesson's example, or end the course if `lesson` is None."""
        puzzle = None
        pages = []
        if lesson and lesson.topic == RULES:
            puzzle = Puzzle(Drill(introduction.VIEW, RULES), introduction.VIEW, frozenset(), is_guess=False)
            pages = introduction.introduction_pages(lesson.text)
        elif lesson:
            puzzle = Puzzle.generate(lesson.topic, checkpoint)
            pages = [introduction.Page(step) for step in example_steps(puzzle.view, lesson, checkpoint)]
        self._set_puzzle(puzzle)
        self.lesson = lesson
        self.solved_in_lesson = 0
        self.is_example = lesson is not None
        self._pages = pages
        self.steps = [page.annotation for page in pages]
        self.steps_shown = 1

    def _record_answer(self, puzzle: Puzzle, answer: Answer) -> None:
        if self._counts_as_solved(answer):
            self.solved_in_lesson += 1
        if self.lesson and self.is_lesson_complete:
            self._completed.add(self.lesson)
        self._save_answer(puzzle.drill, answer, completes_lesson=self.is_lesson_complete)


class TrainingProgress(NamedTuple):
    """The player's completed lessons and their results on each pattern, both identified by topic."""

    completed_lessons: set[str]
    results: dict[str, TopicStatistics]


def unsolved_lessons(store: Store) -> list[Lesson]:
    """Return the lessons that are not complete, in order. If the store cannot be read, return them all."""
    solved = set()
    with suppress(StorageError):
        solved = store.solved_lessons()
    return [lesson for lesson in LESSONS if lesson.topic not in solved]


def load_training_progress(store: Store) -> TrainingProgress:
    """Read the player's progress through the lessons and patterns. This blocks."""
    unsolved = unsolved_lessons(store)
    completed = {lesson.topic for lesson in LESSONS if lesson not in unsolved}
    return TrainingProgress(completed, {result.topic: result for result in store.drilled_topics()})
