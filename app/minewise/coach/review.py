"""The review of a whole game: its grades, its metrics and where the time went."""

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

_PAUSES_LISTED = 3


@dataclass(frozen=True)
class Review:
    """A whole game with its metrics, its graded moves and its longest pauses."""

    record: Record
    outcome: Outcome
    metrics: Metrics
    moves: list[Move]
    pauses: list[Pause]
    """The longest pauses, the longest first."""
    waste: list[WastedClick]
    zini: int
    human_zini: int

    @property
    def mistakes(self) -> list[Move]:
        return [move for move in self.moves if move.is_mistake]

    def tally(self, *, first: bool = True) -> str:
        """Return the number of moves of each grade, such as "1 first, 40 safe, 2 forced".

        With `first=False`, leave out the first opening.
        """
        grades = Counter(move.judgement.grade for move in self.moves)
        listed = (grade for grade in Grade if grades[grade] and (first or grade is not Grade.FIRST))
        return ", ".join(f"{grades[grade]} {grade}" for grade in listed)

    @property
    def describe_clicks(self) -> str:
        """Sentences on the clicks of each kind, the board's ZiNi and the wasted clicks."""
        clicks = self.metrics.clicks
        kinds = Counter(click.kind for click in self.waste)
        wasted = ", ".join(counted(count, kind.removesuffix("s")) for kind, count in kinds.most_common())
        return (
            f"Clicks: {clicks.left} left, {clicks.right} right, {counted(clicks.chord, 'chord')}. "
            f"ZiNi {self.zini}, human ZiNi {self.human_zini}. Wasted clicks: {wasted or 'none'}."
        )

    @property
    def describe_pauses(self) -> str:
        """A sentence that lists the longest pauses, or "" if there are none."""
        pauses = [
            f"{move.pause / 1000:.1f} s before {place(self.record.board, move.cell)} ({waiting})"
            for move, waiting, _ in self.pauses[:_PAUSES_LISTED]
        ]
        if not pauses:
            return ""
        label = "Longest pause" if len(pauses) == 1 else "Longest pauses"
        return f"{label}: {', '.join(pauses)}."

    @property
    def estimated_time(self) -> float | None:
        """The seconds that the whole board would have taken at this pace.

        It is None for a game that was won, or that took no time.
        """
        return None if self.outcome is Outcome.WON or not self.metrics.time else self.metrics.estimated_time


def review(record: Record, checkpoint: Checkpoint | None = None) -> Review:
    """Grade every move of a game, and measure its pauses and clicks."""
    game = Game(record)
    moves = list(grade_moves(record, checkpoint))
    pauses = longest_pauses(record, moves, checkpoint)
    layout = record.layout
    return Review(
        record=record,
        outcome=game.outcome,
        metrics=measure(game),
        moves=moves,
        pauses=pauses,
        waste=wasted_clicks(record),
        zini=zini(layout, human=False, checkpoint=checkpoint) if layout else 0,
        human_zini=zini(layout, human=True, checkpoint=checkpoint) if layout else 0,
    )
