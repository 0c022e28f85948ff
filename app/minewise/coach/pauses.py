"""Finds the longest pauses of a game, and what the player was looking for during each."""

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

_MAX_PAUSES = 20
"""How many pauses get a topic. Each takes a proof, and a large game has thousands of moves."""
_MIN_HUMAN_MS = 50
"""A shorter wait is not a person's, and never counts as a pause."""
_SLOW_FACTOR = 3
"""A slow move takes at least this many times the game's median."""
_MIN_LOST_MS = 300
"""A slow move also takes at least this much longer than the game's median."""
PRESSES_PAR = 2
"""The presses for each move that a player should manage. With counts and Shift, a script takes about 1.4."""
_MIN_TRAVEL_MS = 2000


class Pause(NamedTuple):
    """A long wait before a move."""

    move: Move
    waiting: str
    """The move's topic: what the player had to see."""
    lost_ms: int
    """How much longer the wait was than the game's median."""


def longest_pauses(record: Record, moves: list[Move], checkpoint: Checkpoint | None = None) -> list[Pause]:
    """Return the game's longest pauses, the longest first."""
    median = median_low([move.pause for move in moves[1:]] or [0])
    slowest = sorted(
        (move for move in moves if move.pause >= max(median, _MIN_HUMAN_MS)), key=lambda move: -move.pause
    )
    named = topics(record, slowest[:_MAX_PAUSES], checkpoint)
    return sorted(
        (Pause(move, topic, move.pause - median) for move, topic in named), key=lambda one: -one.move.pause
    )


def avoidable_travel(presses: int, travel_ms: int, moves: int) -> float:
    """Return the milliseconds of cursor travel that were spent on presses beyond `PRESSES_PAR` a move."""
    return travel_ms * max(0, presses - PRESSES_PAR * moves) / max(1, presses)


def describe_time_lost(pauses: list[Pause], moves: list[Move]) -> str:
    """Return a sentence that names what lost the most time: cursor travel, or slow moves of one topic.

    If no move was slow, say so, or return "" if there are too few pauses to tell.
    """
    long = [
        pause
        for pause in pauses
        if pause.move.pause >= _SLOW_FACTOR * (pause.move.pause - pause.lost_ms)
        and pause.lost_ms >= _MIN_LOST_MS
    ]
    lost = Counter[str]()
    for pause in long:
        lost[pause.waiting] += pause.lost_ms
    keyed = [move for move in moves if move.presses]
    presses = sum(move.presses for move in keyed)
    travel = sum(move.travel for move in keyed)
    if avoidable_travel(presses, travel, len(keyed)) > max([_MIN_TRAVEL_MS, *lost.values()]):
        return (
            f"Most time was lost on cursor travel: {travel / 1000:.1f} s, at {presses / len(keyed):.1f} keys "
            "a move. The course's last lesson shows shorter ways."
        )
    if not long:
        return "Your pace was even: no move cost much time." if len(pauses) > 1 else ""
    topic, time = lost.most_common(1)[0]
    what = {SINGLE: "finding single numbers", GUESSING: "choosing guesses"}.get(topic, topic)
    slow_moves = counted(sum(pause.waiting == topic for pause in long), "slow move")
    return f"Most time was lost on {what}: {time / 1000:.1f} s in {slow_moves}."
