"""Finds the topic of each move: the pattern that the player had to see, or that it was time to guess."""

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
    """Yield each of the given moves with its topic, in the order of the game.

    The topic of a blunder or a needless guess is the deduction that was missed. The first move, and any move
    that was too large to judge, has no topic and is skipped.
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
            harder = cells_of(mask_of(game.targets(record.events[played].action, move.cell)) & ~singles.safe)
            if harder:
                yield move, Patterns(view).topic(prove_in(view, harder[:1], harder[0], (), checkpoint))
            else:
                yield move, SINGLE
        elif grade in (Grade.NEEDLESS, Grade.BLUNDER):
            yield move, _missed_topic(view, move.judgement.target, checkpoint)
        elif grade in (Grade.FORCED, Grade.RISKY):
            yield move, GUESSING


def _missed_topic(view: View, cell: int, checkpoint: Checkpoint | None) -> str:
    """Return the topic of the proof that the cell was a mine, or else that another cell was safe."""
    odds = find_odds(view, checkpoint)
    goals = [cell] if odds.risk(cell) == 1 else odds.safe
    return Patterns(view).topic(prove(odds, goals, cell, checkpoint)) if goals else GUESSING
