"""The model that drills, the course and Rush share: a sequence of puzzles, with answers and hints."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.patterns import CHORDS, KEYBOARD
from minewise.coach.phrase import cell_ref, phrase
from minewise.coach.why import easiest_move
from minewise.engine.chord import chord_targets
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED, FLAG, UNSEEN, View, is_open
from minewise.features.training.keyboard_lesson import Trip, random_trip
from minewise.features.training.lessons import worked_steps
from minewise.features.training.own_drills import (
    explain_answer,
    explain_partial_answer,
    right_answers,
    symmetric_views,
)
from minewise.features.training.pattern_positions import position_for
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.solver.solution import Solution, solve
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.store import Store


class Puzzle(NamedTuple):
    """A drill as the player sees it: rotated or mirrored, together with its right answers."""

    drill: Drill
    view: View
    right: frozenset[int]
    """The cells that count as a right answer."""
    is_guess: bool
    """True if no cell is provably safe, so that the task is to choose a good guess."""
    excerpt_solution: Solution | None = None
    """The solver's result, if the puzzle shows only part of a board.

    In that case `view` has unseen cells beyond the cut sides.
    """
    trip: Trip | None = None
    """The cell to reach, if the task is to move the cursor and not to find a safe cell."""

    @classmethod
    def of(cls, drill: Drill, position: PartialPosition, checkpoint: Checkpoint | None) -> Puzzle:
        """Return a puzzle that shows `position` (all or part of the drill) in a random orientation."""
        oriented = random.choice(symmetric_views(position))
        solution = solve(oriented, checkpoint)
        if odds := solution.odds:
            right = frozenset(right_answers(odds, checkpoint))
            return cls(drill, odds.view, right, is_guess=not odds.safe)
        return cls(
            drill, oriented.shown_view(), frozenset(solution.safe), is_guess=False, excerpt_solution=solution
        )

    @classmethod
    def generate(cls, topic: str, checkpoint: Checkpoint | None) -> Puzzle:
        """Generate a random puzzle that needs the pattern named by `topic`."""
        view = position_for(topic, str(random.random()), checkpoint)
        puzzle = cls.of(Drill(view, topic), PartialPosition.of(view), checkpoint)
        if topic != KEYBOARD:
            return puzzle
        trip = random_trip(puzzle.view, puzzle.right)
        return (
            puzzle._replace(trip=trip, right=frozenset({trip.target}))
            if trip
            else cls.generate(topic, checkpoint)
        )

    def hints(self, checkpoint: Checkpoint | None) -> list[Annotation]:
        """Return the steps of the solution, each of which reveals a little more."""
        if self.trip:
            return [self.trip.solution]
        if self.excerpt_solution is None:
            return worked_steps(self.view, self.drill.topic, checkpoint)
        hint = easiest_move(self.excerpt_solution, checkpoint)
        return hint.steps[1:] if hint else []

    def explain(self, cell: int, checkpoint: Checkpoint | None) -> Annotation:
        """Explain why opening a cell is right or wrong."""
        if self.excerpt_solution is None:
            return explain_answer(self.view, cell, checkpoint)
        return explain_partial_answer(self.excerpt_solution, cell, checkpoint)

    @property
    def first_cell(self) -> int:
        """The cell that the cursor starts on. It is an open one, so that it cannot give an answer away."""
        if self.trip:
            return self.trip.start
        board = self.view.board
        opened = (cell for cell, face in enumerate(self.view.faces) if is_open(face))
        return min(opened, key=partial(board.distance, board.centre))


class Answer(NamedTuple):
    """The result of answering a puzzle: whether it was right, the explanation, and the time taken."""

    right: bool
    annotation: Annotation
    time_ms: int


class PuzzleSequence:
    """The base class for a series of puzzles that the player answers one at a time.

    Methods that take a checkpoint are slow. Run them in a thread, and only one at a time.
    """

    def __init__(self, get_store: Callable[[], Store]) -> None:
        """`get_store` returns the store with all pending changes written to it, and may block."""
        self._get_store = get_store
        self.puzzle: Puzzle | None = None
        self.faces = bytearray()
        """The faces of the puzzle's cells, including the flags that the player has placed."""
        self.last_answer: Answer | None = None
        """The answer to the current puzzle, or None until it is answered."""
        self.steps: list[Annotation] = []
        """The steps of the current hint or worked example."""
        self.steps_shown = 0
        self.shown_at = 0.0
        """When the puzzle appeared, in seconds, on the clock that timestamps input."""
        self.travel_keys = 0
        """The keys that have moved the cursor in the current puzzle, without opening a cell."""
        self.solved = 0
        """The number of puzzles answered correctly without a hint."""
        self.answered = 0

    @property
    def awaits_answer(self) -> bool:
        """True if there is a puzzle that the player has yet to answer."""
        return self.puzzle is not None and self.last_answer is None

    @property
    def has_next_step(self) -> bool:
        """True if `advance` would stay on this puzzle, and show another step of it."""
        return False

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Move to the next puzzle or step. At the end of the sequence, `puzzle` becomes None."""
        raise NotImplementedError

    def toggle_flag(self, cell: int) -> None:
        """Place or remove one of the player's flags. Flags that came with the puzzle cannot be removed."""
        if self.puzzle and self.awaits_answer and self.puzzle.view.faces[cell] == COVERED:
            self.faces[cell] = FLAG if self.faces[cell] == COVERED else COVERED

    def targets(self, cell: int) -> list[int]:
        """Return the cells that a click would open: the cell itself, or its neighbours if it is a chord.

        Raise Refused if the click is not a valid answer and the player should be told why.
        """
        if not self.puzzle or not self.awaits_answer:
            return []
        face = self.faces[cell]
        if face == UNSEEN:
            raise Refused("That part of the board is not shown. Choose a covered cell inside.")
        if face == COVERED:
            if self.puzzle.drill.topic == CHORDS and cell in self.puzzle.right:
                raise Refused("That cell is safe. But here, flag a number's mines and then chord on it.")
            return [cell]
        covered = chord_targets(self.puzzle.view.board, self.faces, cell)
        if not covered and is_open(face):
            raise Refused(
                "That cell is already open. Choose a covered one, or a number that has all its flags."
            )
        return covered

    def answer(self, targets: list[int], now: float, checkpoint: Checkpoint | None = None) -> None:
        """Answer the puzzle by opening `targets`, then update the score and save the result."""
        if not self.puzzle or not self.awaits_answer:
            return
        time_ms = max(0, round((now - self.shown_at) * 1000))
        if trip := self.puzzle.trip:
            answer = Answer(targets == [trip.target] and self.travel_keys <= 1, trip.solution, time_ms)
        else:
            answer = grade_answer(self.puzzle, targets, time_ms, checkpoint)
        self._record_answer(self.puzzle, answer)
        self.last_answer = answer
        self.answered += 1
        if self._counts_as_solved(answer):
            self.solved += 1

    def check_may_hint(self) -> None:
        """Raise Refused if this sequence gives no hints."""

    def hint(self, checkpoint: Checkpoint | None = None) -> None:
        """Show one more step of the solution."""
        if self.puzzle and self.awaits_answer:
            self.steps = self.steps or self.puzzle.hints(checkpoint)
            self.steps_shown = min(self.steps_shown + 1, len(self.steps))

    def _set_puzzle(self, puzzle: Puzzle | None) -> None:
        """Replace the current puzzle, and clear its flags, hints and answer."""
        self.faces = bytearray(puzzle.view.faces if puzzle else b"")
        self.steps = []
        self.steps_shown = 0
        self.travel_keys = 0
        self.puzzle = puzzle
        self.last_answer = None

    def _counts_as_solved(self, answer: Answer) -> bool:
        """Return True if the answer is right and no hint was shown."""
        return answer.right and not self.steps_shown

    def _record_answer(self, puzzle: Puzzle, answer: Answer) -> None:
        """Save an answer. Subclasses override this to track their own progress as well."""
        self._save_answer(puzzle.drill, answer)

    def _save_answer(self, drill: Drill, answer: Answer, *, completes_lesson: bool = False) -> bool:
        """Write an answer to the store, as a miss if it needed a hint. Return False if writing failed."""
        solved = self._counts_as_solved(answer)
        try:
            store = self._get_store()
            store.add_answer(drill, solved=solved, time_ms=answer.time_ms, lesson=completes_lesson)
        except StorageError:
            return False
        return True


def grade_answer(puzzle: Puzzle, targets: list[int], time_ms: int, checkpoint: Checkpoint | None) -> Answer:
    """Decide whether opening `targets` is right, and explain why.

    If a chord opens both right and wrong cells, the explanation is about a wrong one.
    """
    wrong = [cell for cell in targets if cell not in puzzle.right]
    if wrong:
        return Answer(False, puzzle.explain(wrong[0], checkpoint), time_ms)
    if puzzle.drill.topic != CHORDS:
        return Answer(True, puzzle.explain(targets[0], checkpoint), time_ms)
    opened = f"{len(targets)} cells at once" if len(targets) > 1 else cell_ref(puzzle.view.board, targets[0])
    annotation = Annotation(phrase("That chord opens {}.", opened), dict.fromkeys(targets, Highlight.SAFE))
    return Answer(True, annotation, time_ms)
