"""The longest waits of a game, and what the player was looking for in each."""

from __future__ import annotations

from collections import Counter
from statistics import median_low
from typing import NamedTuple

from minewise.coach.grading import Move
from minewise.coach.patterns import GUESSING, SINGLE
from minewise.coach.topics import topics
from minewise.coach.words import counted
from minewise.engine.record import Record
from minewise.solver.budget import Checkpoint

_PAUSES_NAMED = 20
"""Naming a pattern takes a proof, and a large game has thousands of moves."""
_BY_HAND_MS = 50


class Pause(NamedTuple):
    """A long wait before a move."""

    move: Move
    waiting: str
    """The move's topic."""
    lost_ms: int
    """How much longer it was than the game's median."""


def longest_pauses(record: Record, moves: list[Move], checkpoint: Checkpoint | None = None) -> list[Pause]:
    """The longest first."""
    usual = median_low([move.pause for move in moves[1:]] or [0])
    slowest = sorted(
        (move for move in moves if move.pause >= max(usual, _BY_HAND_MS)), key=lambda move: -move.pause
    )
    named = topics(record, slowest[:_PAUSES_NAMED], checkpoint)
    return sorted(
        (Pause(move, topic, move.pause - usual) for move, topic in named), key=lambda one: -one.move.pause
    )


def where_time_went(pauses: list[Pause]) -> str:
    """A sentence on the topic that the pauses lost most time to, if there were any."""
    lost = Counter[str]()
    for pause in pauses:
        lost[pause.waiting] += pause.lost_ms
    if not lost:
        return ""
    topic = lost.most_common(1)[0][0]
    waits = [pause.move.pause for pause in pauses if pause.waiting == topic]
    what = {SINGLE: "finding single numbers", GUESSING: "choosing guesses"}.get(topic, topic)
    return f"Most time was lost on {what}: {sum(waits) / 1000:.1f} s in {counted(len(waits), 'slow move')}."
