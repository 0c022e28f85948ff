"""A whole game, looked over: grades, metrics and where the time went."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from minewise.coach.grading import Grade, Move, grade_moves
from minewise.coach.patterns import Patterns
from minewise.coach.words import place
from minewise.engine.game import Game, game_before
from minewise.engine.metrics import Metrics, measure
from minewise.engine.record import Outcome, Record
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.solver.proof import prove

_PAUSES_SHOWN = 3


class Pause(NamedTuple):
    """A long wait before a move."""

    move: Move
    waiting: str
    """The pattern that the move needed, or that it was a guess."""


@dataclass(frozen=True)
class Review:
    """A whole game with its metrics, its graded moves and its longest pauses."""

    record: Record
    outcome: Outcome
    metrics: Metrics
    moves: list[Move]
    pauses: list[Pause]
    """The longest first."""

    @property
    def mistakes(self) -> list[Move]:
        return [move for move in self.moves if move.is_mistake]

    def tally(self, *, first: bool = True) -> str:
        """Such as "1 first, 40 safe, 2 forced"."""
        grades = Counter(move.judgement.grade for move in self.moves)
        told = (grade for grade in Grade if grades[grade] and (first or grade is not Grade.FIRST))
        return ", ".join(f"{grades[grade]} {grade}" for grade in told)

    @property
    def wasted_clicks(self) -> int:
        return self.metrics.clicks.total - self.metrics.clicks.effective

    @property
    def time_spent(self) -> str:
        pauses = ", ".join(
            f"{move.pause / 1000:.1f} s before {place(self.record.board, move.cell)} ({waiting})"
            for move, waiting in self.pauses
        )
        wasted = f"Wasted clicks: {self.wasted_clicks} of {self.metrics.clicks.total}."
        return f"Longest pause{'s' * (len(self.pauses) > 1)}: {pauses}. {wasted}" if pauses else wasted


def review(record: Record, checkpoint: Checkpoint | None = None) -> Review:
    game = Game(record)
    moves = list(grade_moves(record, checkpoint))
    slowest = sorted((move for move in moves if move.pause >= 50), key=lambda move: -move.pause)
    pauses = [Pause(move, _waiting(record, move, checkpoint)) for move in slowest[:_PAUSES_SHOWN]]
    return Review(record, game.outcome, measure(game), moves, pauses)


def _waiting(record: Record, move: Move, checkpoint: Checkpoint | None) -> str:
    odds = find_odds(game_before(record, move.index).view, checkpoint)
    target = move.judgement.target
    if not odds.safe:
        return "a guess" if odds.exact else "too large to judge"
    goals = [target] if move.judgement.grade is Grade.SAFE and target in odds.safe else odds.safe
    return Patterns(odds.view).topic(prove(odds, goals, target, checkpoint))
