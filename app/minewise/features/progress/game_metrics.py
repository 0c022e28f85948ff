"""Measures one finished game for the progress report, in a form that is small enough to cache."""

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
"""Increase this whenever `analyse` would give a different result, so that cached metrics are recomputed."""
_MAX_PAUSE_MS = 30_000
"""Pauses are capped at this length, because a longer one was not all spent thinking about the board."""


class GameMetrics(NamedTuple):
    """Measurements of a game up to its first loss.

    Times are in milliseconds, and cover only the moves before the player first took help.
    """

    cause: str
    """Why the game was lost, or "" if it was not."""
    missed: str
    """The topic of the losing move, or "" if there is none."""
    cleared: float
    """The share of the board's 3BV that was solved."""
    pauses: dict[str, list[int]]
    """For each topic: the number of moves, the sum of the pauses before them, and the sum of their squares.
    """
    guesses: dict[str, int]
    """The number of guesses of each grade."""
    waste: dict[str, list[int]]
    """For each kind of wasted click: the number of clicks, and the time that they took."""
    keyboard: tuple[int, int, int] = (0, 0, 0)
    """For the moves that were made by keyboard: their key presses, their travel time and their number."""


def analyse(record: Record, checkpoint: Checkpoint | None = None) -> GameMetrics:
    """Grade a game's moves and return its metrics. This runs the solver, so it can be slow."""
    record = replace(record, events=record.events[: Game(record).first_loss])
    first_help = next(
        (n for n, event in enumerate(record.events) if event.action in HELP), len(record.events)
    )
    moves = list(grade_moves(record, checkpoint))
    measured = measure(Game(record))
    timed = [
        move
        for move in moves
        if move.index < first_help and move.judgement.grade not in (Grade.NEEDLESS, Grade.BLUNDER)
    ]
    pauses: dict[str, list[int]] = {}
    for move, topic in topics(record, timed, checkpoint):
        pause = min(move.pause, _MAX_PAUSE_MS)
        _add(pauses, topic, [1, pause, pause * pause])
    waste: dict[str, list[int]] = {}
    for click in wasted_clicks(record):
        if click.index < first_help:
            _add(waste, click.kind, [1, click.cost_ms])
    cause = missed = ""
    if moves and moves[-1].lost:
        cause = explain_loss(record, moves[-1], checkpoint)[1]
        missed = next((topic for _, topic in topics(record, moves[-1:], checkpoint)), "")
    guesses = Counter(str(move.judgement.grade) for move in moves if move.judgement.grade in GUESSES)
    cleared = round(measured.solved_bbbv / max(1, measured.bbbv), 3)
    keyed = [move for move in timed if move.presses]
    keyboard = sum(move.presses for move in keyed), sum(move.travel for move in keyed), len(keyed)
    return GameMetrics(cause, missed, cleared, pauses, dict(guesses), waste, keyboard)


def _add(sums: dict[str, list[int]], name: str, more: list[int]) -> None:
    """Add the values in `more` to the running totals for `name`."""
    totals = sums.get(name, [0] * len(more))
    sums[name] = [total + value for total, value in zip(totals, more, strict=True)]


def to_json(metrics: GameMetrics) -> str:
    """Return the metrics as compact JSON, for the cache."""
    return json.dumps(metrics._asdict(), separators=(",", ":"))


def from_json(data: str | None) -> GameMetrics | None:
    """Return the metrics that `to_json` wrote, or None if the text is missing or corrupt."""
    with suppress(ValueError, TypeError, AttributeError):
        cause, missed, cleared, pauses, guesses, waste, keyboard = GameMetrics(**json.loads(data or ""))
        presses, travel, keyed_moves = map(int, keyboard)
        return GameMetrics(
            Cause(cause) if cause else cause,
            str(missed),
            float(cleared),
            {
                topic: [int(moves), int(total), int(squares)]
                for topic, (moves, total, squares) in pauses.items()
            },
            {grade: int(count) for grade, count in guesses.items()},
            {kind: [int(clicks), int(time)] for kind, (clicks, time) in waste.items()},
            (presses, travel, keyed_moves),
        )
    return None
