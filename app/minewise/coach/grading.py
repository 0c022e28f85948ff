"""A grade for each move, from what the player could see and never from how it turned out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.engine.game import Game, game_before
from minewise.engine.record import Action, Outcome, Record
from minewise.engine.view import FLAG, View
from minewise.solver.bits import mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.fifty import fifty_fifty
from minewise.solver.guess import best_guess, safest_cell
from minewise.solver.odds import Odds, find_odds
from minewise.solver.position import Position

MARGIN = 0.02
"""A guess whose risk is within this of the safest cell's is as good as any."""


class Grade(StrEnum):
    """How sound a move was, by what the player could see."""

    FIRST = "first"
    SAFE = "safe"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"
    FORCED = "forced"
    NEEDLESS = "needless"
    RISKY = "risky"


MISTAKES = frozenset({Grade.BLUNDER, Grade.NEEDLESS, Grade.RISKY})


@dataclass(frozen=True)
class Judgement:
    """A move's grade, with the figures behind it."""

    grade: Grade
    target: int
    """The cell that was opened; for a chord, the riskiest."""
    risk: float | None = None
    survival: float = 1.0
    """The chance that every cell of the move was safe."""
    fifty: frozenset[int] = frozenset()
    """The cells of the 50/50 that made it forced."""
    flag: int | None = None
    """The unproven flag behind a chord."""


@dataclass(frozen=True)
class Move:
    """A graded move that opened something."""

    index: int
    """Among the record's events."""
    cell: int
    chord: bool
    time: int
    pause: int
    """Milliseconds since the last move that opened something."""
    lost: bool
    judgement: Judgement


def grade_moves(record: Record, checkpoint: Checkpoint | None = None, *, since: int = 0) -> Iterator[Move]:
    """The moves that opened something, from the event with index `since` on."""
    game = game_before(record, 0)
    known, last_time = Position(record.board), 0
    for index, event in enumerate(record.events):
        if checkpoint:
            checkpoint()
        if event.action is Action.UNDO:
            known = Position(record.board)
        targets = game.targets(event.action, event.cell)
        if not targets or event.cell is None:
            game.apply(event)
            continue
        judgement = None
        if index >= since:
            judgement = _judge(game, known, event.cell, targets, checkpoint)
        game.apply(event)
        if judgement:
            chord, lost = event.action is Action.CHORD, game.outcome is Outcome.LOST
            yield Move(index, event.cell, chord, event.time, event.time - last_time, lost, judgement)
        last_time = event.time


def _judge(
    game: Game, known: Position, cell: int, targets: list[int], checkpoint: Checkpoint | None
) -> Judgement:
    if not game.started:
        return Judgement(Grade.FIRST, cell)
    # What was proved stays proved, and quick deductions settle most moves without counting layouts.
    doubted = mask_of(targets)
    if doubted & ~known.safe:
        known.see(game.view)
        while doubted & known.unknown and (known.use_singles_once() or known.use_pairs()):
            if checkpoint:
                checkpoint()
    if not doubted & ~known.safe:
        return Judgement(Grade.SAFE, targets[0], 0.0)
    odds = find_odds(game.view, checkpoint)
    known.learn(safe=odds.position.safe, mines=odds.position.mines)
    judgement = judge_opening(odds, targets, checkpoint)
    if cell in targets or judgement.grade is Grade.SAFE:
        return judgement
    return replace(judgement, flag=min(flags_around(odds.view, cell), key=odds.risk))


def flags_around(view: View, cell: int) -> list[int]:
    return [other for other in view.board.neighbours(cell) if view.faces[other] == FLAG]


def judge_opening(odds: Odds, targets: list[int], checkpoint: Checkpoint | None = None) -> Judgement:
    target = max(targets, key=odds.risk)
    risk = odds.risk(target)
    if risk in (0, 1):
        return Judgement(Grade.BLUNDER if risk else Grade.SAFE, target, risk, 1 - risk)
    if odds.counts is None:
        return Judgement(Grade.UNKNOWN, target)
    budget = Budget(checkpoint=checkpoint)
    try:
        fifty = fifty_fifty(odds, target, budget)
        doubtful = frozenset(cell for cell in targets if odds.risk(cell))
        survival = 1 - risk
        if len(doubtful) > 1:
            survival = odds.counts.given(Clue(doubtful, 0), budget=budget).layouts / odds.counts.layouts
    except OutOfSteps:
        return Judgement(Grade.UNKNOWN, target)
    if fifty:
        return Judgement(Grade.FORCED, target, risk, survival, fifty)
    if odds.safe:
        return Judgement(Grade.NEEDLESS, target, risk, survival)
    sound = risk <= odds.risk(safest_cell(odds)) + MARGIN or target == best_guess(odds, checkpoint)
    return Judgement(Grade.FORCED if sound else Grade.RISKY, target, risk, survival)
