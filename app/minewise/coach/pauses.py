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
_LONG = 3
_NOTICED_MS = 300
"""A slow move takes so many times the game's median, and loses at least so long."""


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


def describe_time_lost(pauses: list[Pause]) -> str:
    """A sentence on the topic to which the long pauses lost the most time."""
    long = [
        pause
        for pause in pauses
        if pause.move.pause >= _LONG * (pause.move.pause - pause.lost_ms) and pause.lost_ms >= _NOTICED_MS
    ]
    if not long:
        return "Your pace was even: no move cost much time." if len(pauses) > 1 else ""
    lost = Counter[str]()
    for pause in long:
        lost[pause.waiting] += pause.lost_ms
    topic, time = lost.most_common(1)[0]
    what = {SINGLE: "finding single numbers", GUESSING: "choosing guesses"}.get(topic, topic)
    moves = counted(sum(pause.waiting == topic for pause in long), "slow move")
    return f"Most time was lost on {what}: {time / 1000:.1f} s in {moves}."
