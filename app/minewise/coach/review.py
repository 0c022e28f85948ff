"""A whole game, looked over: grades, metrics and where the time went."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from minewise.coach.grading import Grade, Move, grade_moves
from minewise.coach.pauses import Pause, longest_pauses
from minewise.coach.waste import WastedClick, wasted_clicks
from minewise.coach.words import counted, place
from minewise.engine.game import Game
from minewise.engine.metrics import Metrics, measure
from minewise.engine.record import Outcome, Record
from minewise.engine.zini import zini
from minewise.solver.budget import Checkpoint

_PAUSES_TOLD = 3


@dataclass(frozen=True)
class Review:
    """A whole game with its metrics, its graded moves and its longest pauses."""

    record: Record
    outcome: Outcome
    metrics: Metrics
    moves: list[Move]
    pauses: list[Pause]
    """The longest first."""
    waste: list[WastedClick]
    zini: int
    human_zini: int

    @property
    def mistakes(self) -> list[Move]:
        return [move for move in self.moves if move.is_mistake]

    def tally(self, *, first: bool = True) -> str:
        """Such as "1 first, 40 safe, 2 forced"."""
        grades = Counter(move.judgement.grade for move in self.moves)
        told = (grade for grade in Grade if grades[grade] and (first or grade is not Grade.FIRST))
        return ", ".join(f"{grades[grade]} {grade}" for grade in told)

    @property
    def describe_clicks(self) -> str:
        clicks = self.metrics.clicks
        kinds = Counter(click.kind for click in self.waste)
        wasted = ", ".join(counted(count, kind.removesuffix("s")) for kind, count in kinds.most_common())
        return (
            f"Clicks: {clicks.left} left, {clicks.right} right, {counted(clicks.chord, 'chord')}. "
            f"ZiNi {self.zini}, human ZiNi {self.human_zini}. Wasted clicks: {wasted or 'none'}."
        )

    @property
    def describe_pauses(self) -> str:
        pauses = [
            f"{move.pause / 1000:.1f} s before {place(self.record.board, move.cell)} ({waiting})"
            for move, waiting, _ in self.pauses[:_PAUSES_TOLD]
        ]
        return f"Longest pause{'s' * (len(pauses) > 1)}: {', '.join(pauses)}." if pauses else ""

    @property
    def estimated_time(self) -> float | None:
        """For a game that was not won, the seconds that it was on course for."""
        return None if self.outcome is Outcome.WON or not self.metrics.time else self.metrics.estimated_time


def review(record: Record, checkpoint: Checkpoint | None = None) -> Review:
    game = Game(record)
    moves = list(grade_moves(record, checkpoint))
    pauses = longest_pauses(record, moves, checkpoint)
    fewest = (
        zini(record.layout, human=human, checkpoint=checkpoint) if record.layout else 0
        for human in (False, True)
    )
    return Review(record, game.outcome, measure(game), moves, pauses, wasted_clicks(record), *fewest)
