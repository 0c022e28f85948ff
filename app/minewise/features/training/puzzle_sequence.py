"""What drills, the course and the rush share: a position to solve, its answer and its hints."""

from __future__ import annotations

import random
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.patterns import CHORDS
from minewise.coach.why import easiest_move
from minewise.coach.words import place
from minewise.engine.chord import chord_targets
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED, FLAG, UNSEEN, View, is_open
from minewise.features.training.lessons import worked_steps
from minewise.features.training.own_drills import (
    explain_answer,
    explain_answer_on_part,
    right_answers,
    symmetric_views,
)
from minewise.features.training.pattern_positions import position_for
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.solver.solution import Solution, solve
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill


class Puzzle(NamedTuple):
    """A drill as it is posed: turned or mirrored, with the cells that are right."""

    drill: Drill
    view: View
    right: frozenset[int]
    is_guess: bool
    part: Solution | None = None
    """What is proved, if this is a part of a board. Its view then has unseen cells beyond the cut sides."""

    @classmethod
    def of(cls, drill: Drill, partial_position: PartialPosition, checkpoint: Checkpoint | None) -> Puzzle:
        turned = random.choice(symmetric_views(partial_position))
        solution = solve(turned, checkpoint)
        if odds := solution.odds:
            return cls(drill, odds.view, frozenset(right_answers(odds, checkpoint)), not odds.safe)
        return cls(drill, turned.shown_view(), frozenset(solution.safe), False, solution)

    @classmethod
    def made_for(cls, topic: str, checkpoint: Checkpoint | None) -> Puzzle:
        view = position_for(topic, str(random.random()), checkpoint)
        return cls.of(Drill(view, topic), PartialPosition.of(view), checkpoint)

    def hints(self, checkpoint: Checkpoint | None) -> list[Annotation]:
        if self.part is None:
            return worked_steps(self.view, self.drill.topic, checkpoint)
        hint = easiest_move(self.part, checkpoint)
        return hint.steps[1:] if hint else []

    def explain(self, cell: int, checkpoint: Checkpoint | None) -> Annotation:
        if self.part is None:
            return explain_answer(self.view, cell, checkpoint)
        return explain_answer_on_part(self.part, cell, checkpoint)

    @property
    def first_cell(self) -> int:
        """An open cell for the cursor to start on, where it cannot give an answer away."""
        board = self.view.board
        opened = (cell for cell, face in enumerate(self.view.faces) if is_open(face))
        return min(opened, key=partial(board.distance, board.centre))


class Answer(NamedTuple):
    """Whether a puzzle was solved, why, and in how many milliseconds."""

    right: bool
    annotation: Annotation
    time_ms: int


class PuzzleSequence:
    """Puzzles, one after another. Methods with a checkpoint are slow: give a thread one at a time."""

    def __init__(self, autosaver: Autosaver) -> None:
        self._autosaver = autosaver
        self.puzzle: Puzzle | None = None
        self.faces = bytearray()
        """The puzzle's, with the player's flags."""
        self.last_answer: Answer | None = None
        self.steps: list[Annotation] = []
        self.step = 0
        """How many of the steps of a hint or an example have been shown."""
        self.posed_at = 0.0
        """When the puzzle came into view, in seconds on the clock of the input."""
        self.solved = self.answered = 0

    @property
    def is_asking(self) -> bool:
        return self.puzzle is not None and self.last_answer is None

    def advance(self, checkpoint: Checkpoint | None = None) -> None:
        """Go to what comes next. At the end, there is no puzzle."""
        raise NotImplementedError

    def toggle_flag(self, cell: int) -> None:
        """Set or remove a flag of the player's own. Those that came with the puzzle stay."""
        if self.puzzle and self.is_asking and self.puzzle.view.faces[cell] == COVERED:
            self.faces[cell] = FLAG if self.faces[cell] == COVERED else COVERED

    def targets(self, cell: int) -> list[int]:
        """The cells that a click would open: its own, or those of a chord."""
        if not self.puzzle or not self.is_asking:
            return []
        if self.faces[cell] == UNSEEN:
            raise Refused("The board goes on there, unseen. Choose a covered cell inside.")
        if self.faces[cell] == COVERED:
            if self.puzzle.drill.topic == CHORDS and cell in self.puzzle.right:
                raise Refused("That cell is safe. But here, flag a number's mines and then chord on it.")
            return [cell]
        targets = chord_targets(self.puzzle.view.board, self.faces, cell)
        if not targets and is_open(self.faces[cell]):
            raise Refused(
                "That cell is open already. Choose a covered one, or a number that has all its flags."
            )
        return targets

    def answer(self, targets: list[int], now: float, checkpoint: Checkpoint | None = None) -> None:
        """Mark an opening, and store the answer."""
        if self.puzzle and self.is_asking:
            answer = explained(self.puzzle, targets, max(0, round((now - self.posed_at) * 1000)), checkpoint)
            self._keep(self.puzzle, answer)
            self.last_answer = answer
            self.answered = self.answered + 1
            self.solved = self.solved + (answer.right and not self.step)

    def check_may_hint(self) -> None:
        """Raise Refused where hints are not given."""

    def check_may_leave(self) -> None:
        """Raise Refused where one slipped key must not start something else."""

    def hint(self, checkpoint: Checkpoint | None = None) -> None:
        """Show one more step of the solution."""
        if self.puzzle and self.is_asking:
            self.steps = self.steps or self.puzzle.hints(checkpoint)
            self.step = min(self.step + 1, len(self.steps))

    def _pose(self, puzzle: Puzzle | None) -> None:
        self.faces = bytearray(puzzle.view.faces if puzzle else b"")
        self.steps = []
        self.step = 0
        self.puzzle = puzzle
        self.last_answer = None

    def _keep(self, puzzle: Puzzle, answer: Answer) -> None:
        self._store(puzzle.drill, answer)

    def _store(self, drill: Drill, answer: Answer, *, completes_lesson: bool = False) -> bool:
        """Store an answer, which a hint makes a miss, and say whether that worked."""
        solved = answer.right and not self.step
        with suppress(StorageError):
            store = self._autosaver.flushed_store()
            store.add_answer(drill, solved=solved, time_ms=answer.time_ms, lesson=completes_lesson)
            return True
        return False


def explained(puzzle: Puzzle, targets: list[int], time_ms: int, checkpoint: Checkpoint | None) -> Answer:
    """The answer to an opening. Of a chord's cells, a wrong one is explained."""
    wrong = [cell for cell in targets if cell not in puzzle.right]
    if puzzle.drill.topic == CHORDS and not wrong:
        opened = f"{len(targets)} cells at once" if targets[1:] else place(puzzle.view.board, targets[0])
        return Answer(
            True, Annotation(f"That chord opens {opened}.", dict.fromkeys(targets, Highlight.SAFE)), time_ms
        )
    return Answer(not wrong, puzzle.explain((wrong or targets)[0], checkpoint), time_ms)
