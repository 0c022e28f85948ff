"""What drills, the course and the rush say. Headlines are markup, with keys as in `manual`."""

from __future__ import annotations

import math
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from minewise.coach.annotation import Annotation
from minewise.coach.patterns import CHORDS
from minewise.coach.words import counted
from minewise.features.training import rush
from minewise.features.training.course import POSITIONS, Course
from minewise.features.training.drill_sequences import DueDrills, PatternDrills
from minewise.features.training.lessons import LESSONS
from minewise.features.training.puzzle_sequence import Puzzle, PuzzleSequence
from minewise.features.training.rush import Phase, Rush
from minewise.storage.statistics import TopicStatistics

_GO_ON = "[$faint]   <<{open} or a click|a tap>> goes on"
_ELSEWHERE = (
    "<<Press {pattern} to drill a pattern, {rush} for a rush, "
    "or {course} for the course's map|Try a pattern, a rush or the course>>."
)


class Caption(NamedTuple):
    """What stands beside a position."""

    headline: str
    annotation: Annotation


def title(run: PuzzleSequence) -> str:
    return "Course" if isinstance(run, Course) else "Rush" if isinstance(run, Rush) else "Drills"


def score(run: PuzzleSequence, now: float) -> str:
    """The score, and the time that the rush has left or the position has taken."""
    if isinstance(run, Rush):
        minutes, seconds = divmod(math.ceil(run.seconds_left(now)), 60)
        return f"{run.solved} right  {minutes}:{seconds:02}"
    parts = [f"{run.solved}/{run.answered} right"] if run.answered else []
    return "  ".join(parts + ([f"{int(now - run.posed_at)} s"] if run.is_asking else []))


def caption(run: PuzzleSequence, puzzle: Puzzle) -> Caption:
    if isinstance(run, Rush):
        return _in_a_rush(run, puzzle)
    if answer := run.last_answer:
        verdict = "[b $success]Right![/]" if answer.right else "[b $error]Not this time[/]"
        verdict = "[b $success]Right[/], with a hint." if answer.right and run.step else verdict
        done = isinstance(run, Course) and run.right_so_far == POSITIONS
        return Caption(
            f"{verdict} {answer.time_ms / 1000:.1f}\xa0s{'. Lesson done' * done}{_GO_ON}", answer.annotation
        )
    if isinstance(run, Course) and run.lesson:
        name = f"[b $accent]Lesson {LESSONS.index(run.lesson) + 1} of {len(LESSONS)}: {run.lesson.topic}[/]"
        if run.is_example:
            return Caption(f"{name}  example\xa0{run.step}/{len(run.steps)}{_GO_ON}", run.steps[run.step - 1])
        name += f"  your\xa0turn\xa0{run.right_so_far + 1}/{POSITIONS}"
    elif isinstance(run, DueDrills):
        name = f"[b $accent]From your games, {run.drills_waiting + 1}{' or more' * run.may_be_more} to go[/]"
    else:
        name = f"[b $accent]Drilling {run.topic if isinstance(run, PatternDrills) else ''}[/]"
    if run.step:
        return Caption(f"[b $accent]Hint {run.step} of {len(run.steps)}", run.steps[run.step - 1])
    return Caption(name, Annotation(_task(puzzle)))


def _task(puzzle: Puzzle) -> str:
    if puzzle.is_guess:
        return "Nothing is safe. Open a sound guess: no other cell may be clearly safer."
    if puzzle.drill.topic == CHORDS:
        return "Flag all the mines of one number, then chord on that number."
    beyond = (
        " Past the ? marks, the board goes on." if puzzle.part and puzzle.part.partial_position.cut else ""
    )
    return f"Open a cell that can be proved safe. Any such cell is right; a lucky guess is not.{beyond}"


def _in_a_rush(run: Rush, puzzle: Puzzle) -> Caption:
    if run.last_answer:
        return Caption(
            f"[b $error]Miss {run.miss_shown} of {len(run.misses)}[/]: {puzzle.drill.topic}{_GO_ON}",
            run.last_answer.annotation,
        )
    if run.last_gain_s < 0:
        return Caption(f"[b $error]Missed: {run.last_gain_s} s", Annotation("Open a safe cell."))
    bonus = f"  [b $success]+{run.last_gain_s} s" if run.last_gain_s else ""
    return Caption(
        f"[b $accent]{run.in_a_row} in a row[/]{bonus}" if run.in_a_row else "[b $accent]Go!",
        Annotation("Open a safe cell."),
    )


def without_a_position(run: PuzzleSequence) -> tuple[str, str]:
    """The title and the text for a run that has not begun, or has ended."""
    if isinstance(run, Rush):
        return _around_a_rush(run)
    got = f"You got {run.solved} of {run.answered} right. " if run.answered else ""
    if isinstance(run, Course):
        return "The course is done", f"{got}You have met every pattern that the coach names. {_ELSEWHERE}"
    if isinstance(run, DueDrills) and run.drills_skipped:
        return "Done for now", f"{got}That is all, but for {counted(run.drills_skipped, 'skipped drill')}."
    return "Nothing is due", f"{got}Your mistakes and slow spots in games will show up here. {_ELSEWHERE}"


def _around_a_rush(run: Rush) -> tuple[str, str]:
    best = f" Your best is {run.old_best}." if run.old_best else ""
    if run.phase is Phase.READY:
        return "Rush", (
            "Open a safe cell in as many positions as you can "
            f"in {rush.SECONDS // 60} minutes. They get harder. "
            f"Every {rush.RUN_LENGTH} right in a row earn {rush.BONUS_S} s, "
            f"and a miss costs {rush.PENALTY_S} s.{best}"
            "\n\n<<{open}|A tap>> starts."
        )
    topics = ", ".join(
        f"{topic} ({count})"
        for topic, count in Counter(puzzle.drill.topic for puzzle, _ in run.misses).most_common()
    )
    misses = (
        f"You missed: {topics}. <<{{next_drill}}|Misses>> shows each with its proof."
        if topics
        else "No miss."
    )
    if run.solved > run.old_best:
        return f"★ A new best: {run.solved}", misses
    return f"Time is up: {run.solved} right", f"{misses}{best}"


def describe_topic(drilled: TopicStatistics | None) -> str:
    """How a pattern has gone so far, for the map."""
    if drilled is None:
        return ""
    day = f", {datetime.fromtimestamp(drilled.last_date / 1000):%b %d}" if drilled.last_date else ""
    return f"{drilled.solved}/{drilled.answers}{day}"
