"""Grades each move by what the player could see at the time, never by how it turned out."""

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
"""A guess counts as sound if its risk is at most this much above that of the safest cell."""


class Grade(StrEnum):
    """How sound a move was, given what the player could see."""

    FIRST = "first"
    """The first opening of the game."""
    SAFE = "safe"
    BLUNDER = "blunder"
    """The move provably opened a mine."""
    UNKNOWN = "unknown"
    """The position was too large for the solver to judge."""
    FORCED = "forced"
    """A sound guess while no cell was provably safe, or a true 50/50 at any time."""
    NEEDLESS = "needless"
    """A guess while another cell was provably safe."""
    RISKY = "risky"
    """A guess was needed, but another cell was clearly safer."""


GUESSES = frozenset({Grade.FORCED, Grade.NEEDLESS, Grade.RISKY})


@dataclass(frozen=True)
class Judgement:
    """A move's grade, with the evidence for it."""

    grade: Grade
    target: int
    """The cell that was opened. For a chord, this is the riskiest of its cells."""
    risk: float | None = None
    survival: float = 1.0
    """The chance that every cell that the move opened was safe."""
    fifty: frozenset[int] = frozenset()
    """The cells of the 50/50, if that is why the move is graded as forced."""
    flag: int | None = None
    """The unproven flag that a chord relied on."""
    better: int | None = None
    """For a risky guess, the cell that would have been a better one."""


@dataclass(frozen=True)
class Move:
    """A graded move that opened at least one cell."""

    index: int
    """The index of the move among the record's events."""
    cell: int
    chord: bool
    time: int
    pause: int
    """The thinking time: milliseconds since the last move that opened something, less `travel`."""
    lost: bool
    judgement: Judgement
    guessing: Guessing = Guessing.CLASSIC
    """The guessing mode that applied at the time of the move."""
    forgiven: bool = False
    """True if the mines were moved so that the guess was safe."""
    punished: bool = False
    """True if the mines were moved so that the guess lost."""
    presses: int = 0
    """The keys pressed since the last move that opened something, including those for flags."""
    travel: int = 0
    """The milliseconds that those keys took."""

    @property
    def protected(self) -> bool:
        """True if the move was a needed guess that fair or strict guessing kept from losing."""
        needed = self.judgement.grade in (Grade.FORCED, Grade.RISKY)
        return needed and self.guessing is not Guessing.CLASSIC and not self.lost

    @property
    def doomed(self) -> bool:
        """True if the move was a needless guess under strict guessing, which always loses."""
        return self.judgement.grade is Grade.NEEDLESS and self.guessing is Guessing.STRICT and self.lost

    @property
    def is_mistake(self) -> bool:
        """True for a blunder, a needless guess, or a risky guess that is not `protected`."""
        return self.judgement.grade in (Grade.BLUNDER, Grade.NEEDLESS, Grade.RISKY) and not self.protected


def grade_moves(
    record: Record, checkpoint: Checkpoint | None = None, *, since: int = 0, roughly: bool = False
) -> Iterator[Move]:
    """Yield each move that opened a cell, with its grade, starting at the event with index `since`.

    With `roughly`, risky guesses are graded as forced, which is much faster.
    """
    game = game_before(record, 0)
    known = Position(record.board)
    last_time = 0
    presses = 0
    travel = 0
    for index, event in enumerate(record.events):
        if checkpoint:
            checkpoint()
        if event.action is Action.UNDO:
            known = Position(record.board)
        presses += event.presses
        travel = min(travel + event.travel, event.time - last_time)
        targets = game.targets(event.action, event.cell)
        if not targets or event.cell is None:
            game.apply(event)
            continue
        judgement = None
        if index >= max(since, record.given):
            judgement = _judge(game, known, event.cell, targets, checkpoint, roughly)
        game.apply(event)
        if judgement:
            yield Move(
                index=index,
                cell=event.cell,
                chord=event.action is Action.CHORD,
                time=event.time,
                pause=event.time - last_time - travel,
                lost=game.outcome is Outcome.LOST,
                judgement=judgement,
                guessing=game.guessing,
                forgiven=index in record.forgiven,
                punished=index in record.punished,
                presses=presses,
                travel=travel,
            )
        last_time = event.time
        presses = 0
        travel = 0


def _judge(
    game: Game, known: Position, cell: int, targets: list[int], checkpoint: Checkpoint | None, roughly: bool
) -> Judgement:
    """Judge a move before it is played. `known` holds what has been proved so far, and is updated."""
    if not game.started:
        return Judgement(Grade.FIRST, cell)
    # What was proved stays proved, and quick deductions settle most moves without counting layouts.
    if mask_of(targets) & ~known.safe:
        known.see(game.view)
    if quickly_safe(known, targets, checkpoint):
        return Judgement(Grade.SAFE, targets[0], 0.0)
    odds = find_odds(game.view, checkpoint)
    known.learn(safe=odds.position.safe, mines=odds.position.mines)
    judge = judge_need if roughly else judge_opening
    judgement = judge(odds, targets, checkpoint)
    if cell in targets or judgement.grade is Grade.SAFE:
        return judgement
    return replace(judgement, flag=min(flags_around(odds.view, cell), key=odds.risk))


def quickly_safe(known: Position, targets: list[int], checkpoint: Checkpoint | None) -> bool:
    """Return True if single numbers and pairs prove all the targets safe.

    Whatever they prove is added to `known`.
    """
    target_mask = mask_of(targets)
    while target_mask & known.unknown and (known.use_singles_once() or known.use_pairs()):
        if checkpoint:
            checkpoint()
    return not target_mask & ~known.safe


def flags_around(view: View, cell: int) -> list[int]:
    return [other for other in view.board.neighbours(cell) if view.faces[other] == FLAG]


def judge_opening(odds: Odds, targets: list[int], checkpoint: Checkpoint | None = None) -> Judgement:
    """Judge the opening of the target cells, and tell a risky guess from a forced one."""
    judgement = judge_need(odds, targets, checkpoint)
    if judgement.grade is not Grade.FORCED or judgement.fifty:
        return judgement
    risk = odds.risk(judgement.target)
    safest = safest_cell(odds)
    if risk <= odds.risk(safest) + MARGIN:
        return judgement
    best = best_guess(odds, checkpoint)
    if best == judgement.target:
        return judgement
    return replace(judgement, grade=Grade.RISKY, better=safest if odds.risk(best) + MARGIN > risk else best)


def judge_need(odds: Odds, targets: list[int], checkpoint: Checkpoint | None = None) -> Judgement:
    """Judge an opening, but grade every needed guess as forced.

    Telling whether it was risky takes far longer.
    """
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
