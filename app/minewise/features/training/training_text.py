"""The text of the training screens, with one class for each kind of puzzle sequence.

Headlines are Textual markup. Headlines and placeholders may contain `{binding_id}` for the name of a key and
`<<keyboard|touch>>` for a choice of wording; `ui.controls.Controls` fills in both.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from typing import Generic, NamedTuple, TypeVar

from minewise.coach.annotation import Annotation
from minewise.coach.patterns import CHORDS, RULES
from minewise.coach.words import counted
from minewise.features.training import rush
from minewise.features.training.course import ANSWERS_PER_LESSON, Course
from minewise.features.training.daily_training import LENGTH, DailyTraining
from minewise.features.training.drill_sequences import DueDrills, PatternDrills
from minewise.features.training.lessons import LESSONS
from minewise.features.training.puzzle_sequence import Answer, Puzzle, PuzzleSequence
from minewise.features.training.rush import Phase, Rush
from minewise.storage.dates import local_time
from minewise.storage.statistics import TopicStatistics

_HOW_TO_CONTINUE = "[$faint]   <<{open} or a click|a tap>> continues"
_OTHER_TRAINING = "<<Press {train}|Tap train>> for a pattern, a rush or the course."

SequenceT = TypeVar("SequenceT", bound=PuzzleSequence, covariant=True)


class Caption(NamedTuple):
    """The text shown beside a puzzle."""

    headline: str
    annotation: Annotation


class Placeholder(NamedTuple):
    """The text shown instead of a puzzle, before a sequence starts or after it ends."""

    title: str
    text: str


class SequenceText(ABC, Generic[SequenceT]):
    """Describes the current state of a puzzle sequence."""

    TITLE: str
    """The name in the title bar."""

    def __init__(self, sequence: SequenceT) -> None:
        self._sequence = sequence

    @abstractmethod
    def score(self, now: float) -> str:
        """Return the score and the clock, for the title bar."""

    @abstractmethod
    def caption(self, puzzle: Puzzle) -> Caption:
        """Return the text to show beside the current puzzle."""

    @abstractmethod
    def placeholder(self) -> Placeholder:
        """Return the text to show when there is no puzzle."""


class UntimedText(SequenceText[SequenceT]):
    """The text shared by the drills and the course, which give hints and explain each answer at once."""

    TITLE = "Drills"

    def score(self, now: float) -> str:
        sequence = self._sequence
        parts = []
        if sequence.answered:
            parts.append(f"{sequence.solved}/{sequence.answered} right")
        if sequence.awaits_answer:
            parts.append(f"{int(now - sequence.shown_at)} s")
        return "  ".join(parts)

    def caption(self, puzzle: Puzzle) -> Caption:
        sequence = self._sequence
        if answer := sequence.last_answer:
            return Caption(f"{self._verdict(answer)}{_HOW_TO_CONTINUE}", answer.annotation)
        if shown := sequence.steps_shown:
            return Caption(self._step_headline(), sequence.steps[shown - 1])
        return Caption(
            self._task_headline(), puzzle.trip.task if puzzle.trip else Annotation(_describe_task(puzzle))
        )

    def placeholder(self) -> Placeholder:
        text = f"Your mistakes and slow spots in games will show up here. {_OTHER_TRAINING}"
        return Placeholder("Nothing is due", self._with_final_score(text))

    @abstractmethod
    def _task_headline(self) -> str:
        """Return the headline for a puzzle that has no answer or hint yet."""

    def _step_headline(self) -> str:
        return f"[b $accent]Hint {self._sequence.steps_shown} of {len(self._sequence.steps)}"

    def _verdict(self, answer: Answer) -> str:
        if not answer.right:
            verdict = "[b $error]Not this time[/]"
        elif self._sequence.steps_shown:
            verdict = "[b $success]Right[/], with a hint."
        else:
            verdict = "[b $success]Right![/]"
        return f"{verdict} {answer.time_ms / 1000:.1f}\xa0s"

    def _with_final_score(self, text: str) -> str:
        """Return `text`, preceded by the score if any puzzle was answered."""
        sequence = self._sequence
        if not sequence.answered:
            return text
        return f"You got {sequence.solved} of {sequence.answered} right. {text}"


class DueDrillsText(UntimedText[DueDrills]):
    """The text for drills from the player's own games."""

    def placeholder(self) -> Placeholder:
        if not self._sequence.drills_skipped:
            return super().placeholder()
        skipped = counted(self._sequence.drills_skipped, "skipped drill")
        return Placeholder("Done for now", self._with_final_score(f"That is all, except for {skipped}."))

    def _task_headline(self) -> str:
        return "[b $accent]From your games[/]"


class DailyTrainingText(UntimedText[DailyTraining]):
    """The text for the daily training."""

    TITLE = "Today's training"

    def placeholder(self) -> Placeholder:
        sequence = self._sequence
        if not sequence.answered:
            return Placeholder("Nothing answered", "You skipped every position.")
        missed = ", ".join(f"{topic} ({count})" for topic, count in sequence.missed.most_common())
        pace = f"That took {sequence.time_ms / sequence.answered / 1000:.1f} s a position."
        if skipped := LENGTH - sequence.answered:
            pace += f" You skipped {skipped}."
        text = f"{pace} {f'You missed: {missed}.' if missed else 'No misses.'} Come back tomorrow for more."
        return Placeholder("Done for today", self._with_final_score(text))

    def _task_headline(self) -> str:
        return f"[b $accent]Position {self._sequence.number} of {LENGTH}[/]"


class PatternDrillsText(UntimedText[PatternDrills]):
    """The text for drills on one pattern."""

    def _task_headline(self) -> str:
        return f"[b $accent]Drilling {self._sequence.topic}[/]"


class CourseText(UntimedText[Course]):
    """The text for the course."""

    TITLE = "Course"

    def placeholder(self) -> Placeholder:
        text = f"You have seen every pattern that the coach uses. {_OTHER_TRAINING}"
        return Placeholder("Course complete", self._with_final_score(text))

    def _task_headline(self) -> str:
        number = self._sequence.solved_in_lesson + 1
        return f"{self._lesson_name()}  your\xa0turn\xa0{number}/{ANSWERS_PER_LESSON}"

    def _step_headline(self) -> str:
        course = self._sequence
        if not course.is_example:
            return super()._step_headline()
        progress = f"{course.steps_shown}/{len(course.steps)}"
        return f"{self._lesson_name()}  example\xa0{progress}{_HOW_TO_CONTINUE}"

    def _verdict(self, answer: Answer) -> str:
        verdict = super()._verdict(answer)
        return f"{verdict}. Lesson done" if self._sequence.is_lesson_complete else verdict

    def _lesson_name(self) -> str:
        lesson = self._sequence.lesson
        if lesson is None:
            return ""
        return f"[b $accent]Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.topic}[/]"


class RushText(SequenceText[Rush]):
    """The text for Rush."""

    TITLE = "Rush"

    def score(self, now: float) -> str:
        minutes, seconds = divmod(math.ceil(self._sequence.seconds_left(now)), 60)
        return f"{self._sequence.solved} right  {minutes}:{seconds:02}"

    def caption(self, puzzle: Puzzle) -> Caption:
        sequence = self._sequence
        if sequence.last_answer:
            miss = f"[b $error]Miss {sequence.miss_shown} of {len(sequence.misses)}[/]"
            return Caption(f"{miss}: {puzzle.drill.topic}{_HOW_TO_CONTINUE}", sequence.last_answer.annotation)
        if sequence.last_gain_s < 0:
            headline = f"[b $error]Missed: {sequence.last_gain_s} s"
        elif sequence.streak:
            bonus = f"  [b $success]+{sequence.last_gain_s} s" if sequence.last_gain_s else ""
            headline = f"[b $accent]{sequence.streak} in a row[/]{bonus}"
        else:
            headline = "[b $accent]Go!"
        return Caption(headline, Annotation("Open a safe cell."))

    def placeholder(self) -> Placeholder:
        sequence = self._sequence
        best = f" Your best is {sequence.previous_best}." if sequence.previous_best else ""
        if sequence.phase is Phase.READY:
            rules = (
                "Open a safe cell in as many positions as you can "
                f"in {rush.SECONDS // 60} minutes. They get harder. "
                f"Every {rush.STREAK_FOR_BONUS} right in a row earn {rush.BONUS_S} s, "
                f"and a miss costs {rush.PENALTY_S} s."
            )
            return Placeholder("Rush", rules + best + "\n\n<<{open}|A tap>> starts.")
        if sequence.solved > sequence.previous_best:
            return Placeholder(f"★ A new best: {sequence.solved}", self._describe_misses())
        ending = "Rush ended" if sequence.ended_early else "Time is up"
        return Placeholder(f"{ending}: {sequence.solved} right", self._describe_misses() + best)

    def _describe_misses(self) -> str:
        misses = Counter(puzzle.drill.topic for puzzle, _ in self._sequence.misses)
        if not misses:
            return "No misses."
        topics = ", ".join(f"{topic} ({count})" for topic, count in misses.most_common())
        return f"You missed: {topics}. <<{{next_drill}}|Misses>> shows each with its proof."


def _describe_task(puzzle: Puzzle) -> str:
    if puzzle.is_guess:
        return "Nothing is safe. Make a good guess: no other cell may be clearly safer."
    if puzzle.drill.topic == CHORDS:
        return "Flag all the mines of one number, then chord on that number."
    if puzzle.drill.topic == RULES:
        return "Open a cell that is safe: a covered one beside a number that already has all its flags."
    task = "Open a cell that can be proved safe. Any such cell is right; a lucky guess is not."
    if puzzle.excerpt_solution and puzzle.excerpt_solution.partial_position.cut:
        task += " The board continues past the ? marks."
    return task


def describe_topic(result: TopicStatistics | None, *, with_date: bool = True) -> str:
    """Return the player's score on a pattern and when it was last drilled, or "" if it never was."""
    if result is None:
        return ""
    day = f", {local_time(result.last_date):%b %d}" if with_date and result.last_date else ""
    return f"{result.solved}/{result.answers}{day}"
