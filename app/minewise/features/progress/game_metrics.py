"""What one finished game adds to the picture of a player, in a form that is small enough to keep."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minewise.coach.comment import Cause, explain_loss
from minewise.coach.grading import GUESSES, Grade, grade_moves
from minewise.coach.topics import topics
from minewise.coach.waste import wasted_clicks
from minewise.engine.game import Game
from minewise.engine.metrics import measure
from minewise.engine.record import HELP, Record
from minewise.solver.budget import Checkpoint

VERSION = 3
"""Raise it whenever `analyse` would give another result: stored analyses are then made again."""
_LONGEST_MS = 30_000
"""A longer wait was not all spent on the board."""


class GameMetrics(NamedTuple):
    """A game up to its first loss. Times are milliseconds, and are taken only up to the first help."""

    cause: str
    """Empty unless it was lost."""
    missed: str
    """The topic of the move that lost."""
    cleared: float
    """The share of its 3BV that was solved."""
    pauses: dict[str, list[int]]
    """For each topic: the number of moves, and the sums of their pauses and of those pauses' squares."""
    guesses: dict[str, int]
    """By grade."""
    waste: dict[str, list[int]]
    """For each kind: the number of clicks, and their time."""


def analyse(record: Record, checkpoint: Checkpoint | None = None) -> GameMetrics:
    record = replace(record, events=record.events[: Game(record).first_loss])
    unhelped = next((n for n, event in enumerate(record.events) if event.action in HELP), len(record.events))
    moves = list(grade_moves(record, checkpoint))
    metrics = measure(Game(record))
    timed = [
        move
        for move in moves
        if move.index < unhelped and move.judgement.grade not in (Grade.NEEDLESS, Grade.BLUNDER)
    ]
    pauses: dict[str, list[int]] = {}
    for move, topic in topics(record, timed, checkpoint):
        pause = min(move.pause, _LONGEST_MS)
        _add(pauses, topic, [1, pause, pause * pause])
    waste: dict[str, list[int]] = {}
    for click in wasted_clicks(record):
        if click.index < unhelped:
            _add(waste, click.kind, [1, click.cost_ms])
    cause = missed = ""
    if moves and moves[-1].lost:
        cause = explain_loss(record, moves[-1], checkpoint)[1]
        missed = next((topic for _, topic in topics(record, moves[-1:], checkpoint)), "")
    guesses = Counter(str(move.judgement.grade) for move in moves if move.judgement.grade in GUESSES)
    cleared = round(metrics.solved_bbbv / max(1, metrics.bbbv), 3)
    return GameMetrics(cause, missed, cleared, pauses, dict(guesses), waste)


def _add(sums: dict[str, list[int]], name: str, more: list[int]) -> None:
    sums[name] = [so_far + one for so_far, one in zip(sums.get(name, [0] * len(more)), more, strict=True)]


def to_json(analysis: GameMetrics) -> str:
    return json.dumps(analysis._asdict(), separators=(",", ":"))


def from_json(data: str | None) -> GameMetrics | None:
    """Return the metrics that `to_json` wrote, or None if the text is missing or corrupt."""
    with suppress(ValueError, TypeError, AttributeError):
        cause, missed, cleared, pauses, guesses, waste = GameMetrics(**json.loads(data or ""))
        return GameMetrics(
            cause and Cause(cause),
            str(missed),
            float(cleared),
            {
                topic: [int(moves), int(total), int(squares)]
                for topic, (moves, total, squares) in pauses.items()
            },
            {grade: int(count) for grade, count in guesses.items()},
            {kind: [int(clicks), int(time)] for kind, (clicks, time) in waste.items()},
        )
    return None
