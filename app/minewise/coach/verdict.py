"""One or two sentences on a finished game."""

from __future__ import annotations

from math import prod

from minewise.coach.comment import comment
from minewise.coach.grading import Grade, Move, grade_moves
from minewise.coach.remark import Remark
from minewise.coach.words import counted, percent, sentence
from minewise.engine.game import Game
from minewise.engine.record import Outcome, Record
from minewise.solver.budget import Checkpoint


def verdict(record: Record, checkpoint: Checkpoint | None = None, *, typed: bool = False) -> Remark:
    game = Game(record)
    if game.outcome is Outcome.WON:
        return Remark(_on_a_win(list(grade_moves(record, checkpoint))))
    if game.outcome is Outcome.LOST:
        (last,) = grade_moves(record, checkpoint, since=len(game.events) - 1)
        return comment(record, last, checkpoint, typed=typed)
    return Remark("This game was not played to its end.")


def _on_a_win(moves: list[Move]) -> str:
    survived = [move.judgement for move in moves if not move.lost]
    guesses = [one for one in survived if one.grade in (Grade.FORCED, Grade.NEEDLESS, Grade.RISKY)]
    unknown = sum(one.grade is Grade.UNKNOWN for one in survived)
    undone = len(moves) - len(survived)
    asides = []
    if needless := sum(one.grade is Grade.NEEDLESS for one in guesses):
        which = "it" if len(guesses) == 1 else "each" if needless == len(guesses) else f"{needless} of them"
        asides.append(f"{which} could have waited, as another cell was provably safe")
    if unknown:
        asides.append(f"{counted(unknown, 'move was', 'moves were')} too hard to judge")
    if undone:
        asides.append(f"you took back {counted(undone, 'losing move')}")
    aside = f" {sentence('; '.join(asides))}" if asides else ""
    if guesses:
        chance = percent(prod(one.survival for one in guesses) or 5e-324)
        if len(guesses) == 1:
            return f"You survived 1 guess, whose chance of being safe was {chance}.{aside}"
        return f"You survived {len(guesses)} guesses, whose chance of all being safe was {chance}.{aside}"
    if aside:
        return f"No guess was found among the moves that won.{aside}"
    if len(moves) == 1:
        return "A clean win: the first click opened the whole board."
    return "A clean win: every move after the first was provably safe."
