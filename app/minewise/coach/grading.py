"""A grade for each move, from what the player could see and never from how it turned out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from minewise.engine.game import Game, game_before
from minewise.engine.record import Action, Guessing, Outcome, Record
from minewise.engine.view import FLAG, View
from minewise.solver.bits import mask_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.fifty_fifty import fifty_fifty
from minewise.solver.guess import best_guess, safest_cell
from minewise.solver.layout_counts import ratio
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


GUESSES = frozenset({Grade.FORCED, Grade.NEEDLESS, Grade.RISKY})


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
    better: int | None = None
    """The guess that would have been better than a risky one."""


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
    guessing: Guessing = Guessing.CLASSIC
    """What a guess did at the time."""
    forgiven: bool = False
    punished: bool = False

    @property
    def protected(self) -> bool:
        """Whether it was a guess that could not lose."""
        needed = self.judgement.grade in (Grade.FORCED, Grade.RISKY)
        return needed and self.guessing is not Guessing.CLASSIC and not self.lost

    @property
    def doomed(self) -> bool:
        """Whether it was a guess that had to lose."""
        return self.judgement.grade is Grade.NEEDLESS and self.guessing is Guessing.STRICT and self.lost

    @property
    def is_mistake(self) -> bool:
        return self.judgement.grade in (Grade.BLUNDER, Grade.NEEDLESS, Grade.RISKY) and not self.protected


def grade_moves(
    record: Record, checkpoint: Checkpoint | None = None, *, since: int = 0, roughly: bool = False
) -> Iterator[Move]:
    """The moves that opened something, from the event with index `since` on. `roughly`, none is risky."""
    game = game_before(record, 0)
    known = Position(record.board)
    last_time = 0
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
        if index >= max(since, record.given):
            judgement = _judge(game, known, event.cell, targets, checkpoint, roughly)
        game.apply(event)
        if judgement:
            chord = event.action is Action.CHORD
            lost = game.outcome is Outcome.LOST
            ruled = game.guessing, index in record.forgiven, index in record.punished
            yield Move(index, event.cell, chord, event.time, event.time - last_time, lost, judgement, *ruled)
        last_time = event.time


def _judge(
    game: Game, known: Position, cell: int, targets: list[int], checkpoint: Checkpoint | None, roughly: bool
) -> Judgement:
    if not game.started:
        return Judgement(Grade.FIRST, cell)
    # What was proved stays proved, and quick deductions settle most moves without counting layouts.
    if mask_of(targets) & ~known.safe:
        known.see(game.view)
    if quickly_safe(known, targets, checkpoint):
        return Judgement(Grade.SAFE, targets[0], 0.0)
    odds = find_odds(game.view, checkpoint)
    known.learn(safe=odds.position.safe, mines=odds.position.mines)
    judgement = (judge_need if roughly else judge_opening)(odds, targets, checkpoint)
    if cell in targets or judgement.grade is Grade.SAFE:
        return judgement
    return replace(judgement, flag=min(flags_around(odds.view, cell), key=odds.risk))


def quickly_safe(known: Position, targets: list[int], checkpoint: Checkpoint | None) -> bool:
    """Whether single numbers and pairs prove all the targets safe. `known` learns what they prove."""
    doubted = mask_of(targets)
    while doubted & known.unknown and (known.use_singles_once() or known.use_pairs()):
        if checkpoint:
            checkpoint()
    return not doubted & ~known.safe


def flags_around(view: View, cell: int) -> list[int]:
    return [other for other in view.board.neighbours(cell) if view.faces[other] == FLAG]


def judge_opening(odds: Odds, targets: list[int], checkpoint: Checkpoint | None = None) -> Judgement:
    judgement = judge_need(odds, targets, checkpoint)
    if judgement.grade is not Grade.FORCED or judgement.fifty:
        return judgement
    risk = odds.risk(judgement.target)
    safest = safest_cell(odds)
    if risk <= odds.risk(safest) + MARGIN or (best := best_guess(odds, checkpoint)) == judgement.target:
        return judgement
    return replace(judgement, grade=Grade.RISKY, better=safest if odds.risk(best) + MARGIN > risk else best)


def judge_need(odds: Odds, targets: list[int], checkpoint: Checkpoint | None = None) -> Judgement:
    """Judge an opening, but call every needed guess forced. To tell a risky one takes far longer."""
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
            survival = ratio(odds.counts.given(Clue(doubtful, 0), budget=budget).layouts, odds.counts.layouts)
    except OutOfSteps:
        return Judgement(Grade.UNKNOWN, target)
    if odds.safe and not fifty:
        return Judgement(Grade.NEEDLESS, target, risk, survival)
    if not survival:  # A chord whose cells cannot all be safe.
        return Judgement(Grade.BLUNDER, target, risk, survival)
    return Judgement(Grade.FORCED, target, risk, survival, fifty or frozenset())
