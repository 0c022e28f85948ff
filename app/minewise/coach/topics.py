"""What a player had to see for each move: the name of a pattern, or that it was time to guess."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from minewise.coach.grading import Grade, Move
from minewise.coach.patterns import GUESSING, SINGLE, Patterns
from minewise.engine.game import games_before
from minewise.engine.record import Action, Record
from minewise.engine.view import View
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.solver.position import Position
from minewise.solver.proof import prove, prove_in


def topics(
    record: Record, moves: Iterable[Move], checkpoint: Checkpoint | None = None
) -> Iterator[tuple[Move, str]]:
    """Some moves of a game in their order, each with its topic. For a mistake, that is what was missed.

    The first move has none, and nor has one that was too large to judge.
    """
    moves = sorted(moves, key=lambda move: move.index)
    singles = Position(record.board)
    played = 0
    for move, game in zip(moves, games_before(record, [move.index for move in moves]), strict=True):
        if any(event.action is Action.UNDO for event in record.events[played : move.index]):
            singles = Position(record.board)
        played = move.index
        grade = move.judgement.grade
        view = game.view
        if checkpoint:
            checkpoint()
        if grade is Grade.SAFE:
            singles.see(view)
            singles.use_singles()
            harder = cells_of(mask_of(game.targets(*record.events[played][1:])) & ~singles.safe)
            yield (
                move,
                Patterns(view).topic(prove_in(view, harder[:1], harder[0], (), checkpoint))
                if harder
                else SINGLE,
            )
        elif grade in (Grade.NEEDLESS, Grade.BLUNDER):
            yield move, _missed(view, move.judgement.target, checkpoint)
        elif grade in (Grade.FORCED, Grade.RISKY):
            yield move, GUESSING


def _missed(view: View, cell: int, checkpoint: Checkpoint | None) -> str:
    odds = find_odds(view, checkpoint)
    goals = [cell] if odds.risk(cell) == 1 else odds.safe
    return Patterns(view).topic(prove(odds, goals, cell, checkpoint)) if goals else GUESSING
