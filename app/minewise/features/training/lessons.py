"""The lessons of the course, and the steps of their worked examples."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.hint import find_hint
from minewise.coach.patterns import (
    CHAIN,
    CHORDS,
    COUNT,
    GUESSING,
    HOLE,
    KEYBOARD,
    REDUCTION,
    RULES,
    SINGLE,
    TRIANGLE,
)
from minewise.coach.phrase import (
    cell_ref,
    join_sentences,
    number_ref,
    phrase,
)
from minewise.coach.words import percent
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import View
from minewise.features.training.keyboard_lesson import MOTION_PAGES
from minewise.features.training.own_drills import right_answers
from minewise.solver.budget import Checkpoint
from minewise.solver.guess import safest_cell
from minewise.solver.odds import Odds, find_odds
from minewise.solver.proof import Reason, prove
from minewise.solver.solution import solve


class Lesson(NamedTuple):
    """One lesson of the course: a topic, and the text that teaches it."""

    topic: str
    text: str


LESSONS = (
    Lesson(
        RULES,
        "So when a number has as many flags beside it as it says, its other neighbours are safe. Now you "
        "try. A click or a tap opens a cell.",
    ),
    Lesson(
        SINGLE,
        "When a number touches only as many covered cells as it says, they are all mines. Find such a mine, "
        "then another number that it satisfies.",
    ),
    Lesson(
        CHORDS,
        "Once a number has all its flags, a chord on it opens its other neighbours in one go. A flag costs a "
        "click, so set it only where a chord will use it.",
    ),
    Lesson(
        "1-1",
        "Look for two 1s side by side. If every covered cell of the first also touches the second, they "
        "share their mine, and the other cells of the second are safe.",
    ),
    Lesson(
        "1-2",
        "Look for a 1 beside a 2. The cells that they share hold at most one mine, so the other mine of the "
        "2 is in the cell that only it touches. Then see what is safe.",
    ),
    Lesson(
        "1-2-1",
        "When 1-2-1 runs along a wall, the mines lie in front of the two 1s. The cell in front of the 2 is "
        "safe, and so are the cells past each end.",
    ),
    Lesson(
        "1-2-2-1",
        "When 1-2-2-1 runs along a wall, the mines lie in front of the two 2s. The cells in front of the 1s "
        "are safe, and so are the cells past each end.",
    ),
    Lesson(
        REDUCTION,
        "Take the flagged mines off each number: a 3 beside two flags acts as a 1. That can uncover a "
        "pattern that you know.",
    ),
    Lesson(
        HOLE,
        "A 1 stands in a hole in the wall, with another 1 at the mouth. Their mine is on one side of the "
        "hole or the other, so the whole row behind the hole is safe.",
    ),
    Lesson(
        TRIANGLE,
        "Two numbers at a corner share three covered cells. If those are all that one of them touches, take "
        "its mines off the other, and see what that leaves for the rest.",
    ),
    Lesson(
        "1-3-1 corner",
        "A 3 on a corner stands between two 1s. Each 1 can give it only one mine, so the third is on the "
        "corner. That uses up both 1s, so the cells at the far ends are safe.",
    ),
    Lesson(
        "2-2-2 corner",
        "Three 2s go round a corner. Each outer one must share at least one mine with the middle one, which "
        "is then full. So the corner is safe, and the cells at the far ends are mines.",
    ),
    Lesson(
        CHAIN,
        "A 1 marks a group of cells with one mine. Take that off the next number, and a new group is left. "
        "Pass groups along, from both ends if need be, until a number has all its mines.",
    ),
    Lesson(
        COUNT,
        "Near the end, the numbers alone may not be enough. Compare the mines that are left, shown above the "
        "board, with the mines that the numbers still need.",
    ),
    Lesson(
        GUESSING,
        "Guess only when nothing is safe. Then prefer a cell beside a low number with many covered cells, or "
        "else one away from the numbers. A 50/50 that nothing can settle may as well be taken at once.",
    ),
    Lesson(
        KEYBOARD,
        "On a keyboard, most presses only move the cursor. Counts, and keys that both move and open, save "
        "half of them. With a mouse or a finger, just open the marked cells.",
    ),
)


def worked_steps(view: View, topic: str, checkpoint: Checkpoint | None = None) -> list[Annotation]:
    """Return the steps that solve a position, each revealing a little more.

    They serve both as a lesson's example and as the hints for a puzzle.
    """
    odds = find_odds(view, checkpoint)
    if not odds.safe:
        return _guessing_steps(odds, checkpoint)
    if topic == CHORDS:
        return _chording_steps(odds, checkpoint)
    hint = find_hint(odds, None, checkpoint)
    return hint.steps[1:] if hint else []


def example_steps(view: View, lesson: Lesson, checkpoint: Checkpoint | None = None) -> list[Annotation]:
    """Return the pages of a lesson: its text, and then its worked example.

    Except for chords and guessing, the last page shows everything that can be proved in the example.
    """
    if lesson.topic == KEYBOARD:
        return [Annotation(text) for text in (lesson.text, *MOTION_PAGES)]
    steps = worked_steps(view, lesson.topic, checkpoint)
    if lesson.topic not in (CHORDS, GUESSING):
        # The mine count is used only in its own lesson. Before that, what it proves would be puzzling.
        if lesson.topic == COUNT:
            total = view.board.mines
            proved = "can be proved"
        else:
            total = None
            proved = "the numbers prove"
        found = solve(replace(PartialPosition.of(view), mines=total), checkpoint)
        lit = dict.fromkeys(found.safe, Highlight.SAFE) | dict.fromkeys(found.mines, Highlight.MINE)
        steps[-1] = Annotation(
            f"This is all that {proved} here: the safe cells and the mines. Now you try.", lit
        )
    return [Annotation(lesson.text), *steps]


def _chording_steps(odds: Odds, checkpoint: Checkpoint | None) -> list[Annotation]:
    """Show where to flag and then chord, choosing the number that opens most cells for fewest flags."""
    proofs = (prove(odds, [cell], cell, checkpoint) for cell in odds.safe)
    last_steps = (proof.steps[-1] for proof in proofs if proof.reason is Reason.SINGLE)
    step = max(last_steps, key=lambda step: len(step.safe) - len(step.premises))
    number = step.clues[0].place
    flags = dict.fromkeys(step.premises, Highlight.MINE)
    named = number_ref(odds.view, number)
    clue = {number: Highlight.CLUE}
    return [
        Annotation(
            phrase("Single numbers show all the mines of {}. Flag what is lit beside it.", named),
            flags | clue,
            number,
        ),
        Annotation(
            phrase("Then chord on {}: that opens the rest around it.", named),
            flags | clue | dict.fromkeys(step.safe, Highlight.SAFE),
            number,
        ),
    ]


def _guessing_steps(odds: Odds, checkpoint: Checkpoint | None) -> list[Annotation]:
    """Compare the riskiest cell with the safest, and highlight every sound guess."""
    board = odds.view.board
    sound = right_answers(odds, checkpoint)
    safest = safest_cell(odds)
    worst = max((cell for cell, chance in enumerate(odds.chances) if chance != 1), key=odds.risk)
    interior = odds.interior_chance
    away = "" if interior is None else f" Away from the numbers it is {percent(interior)}."
    highest = percent(odds.risk(worst))
    lowest = percent(odds.risk(safest))
    first = phrase(
        "Nothing is safe, but the risks differ. At {} it is {}.{}", cell_ref(board, worst), highest, away
    )
    second = phrase("At {} it is only {}. Any lit cell is a sound guess.", cell_ref(board, safest), lowest)
    all_pages = join_sentences(first, second)
    return [
        Annotation(first, {}, worst, all_pages),
        Annotation(second, dict.fromkeys(sound, Highlight.GUESS), safest, all_pages),
    ]
