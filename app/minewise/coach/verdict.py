"""The verdict on a finished game: a few sentences on why it was lost, or how it was won."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

from minewise.coach.annotation import Annotation
from minewise.coach.comment import Cause, explain_loss
from minewise.coach.grading import GUESSES, Grade, Move, grade_moves
from minewise.coach.pauses import Pause, describe_time_lost, longest_pauses
from minewise.coach.phrase import (
    join_sentences,
)
from minewise.coach.review import Review
from minewise.coach.words import counted, percent, sentence
from minewise.engine.game import Game
from minewise.engine.record import Guessing, Outcome, Record
from minewise.solver.budget import Checkpoint, OutOfTime


@dataclass(frozen=True)
class Verdict(Annotation):
    """The coach's explanation of a win or a loss."""

    cause: Cause | None = None
    """Why the game was lost, or None if it was not."""


_UNFINISHED = Verdict("This game was not played to its end.")


def verdict(record: Record, checkpoint: Checkpoint | None = None, *, typed: bool = False) -> Verdict:
    """Return the verdict on a game without reviewing it in full.

    If the checkpoint raises OutOfTime, the verdict says what it had to leave out. `typed` says that the moves
    were typed as text, so none can have been a slip of the hand.
    """
    game = Game(record)
    if game.outcome is Outcome.WON:
        moves, left_out = _grade_in_time(record, checkpoint)
        if left_out:
            guesses = _describe_guesses(moves) or ("There was no guess among them." if moves[1:] else "")
            return Verdict(f"{left_out} {guesses}".strip())
        try:
            return _win_verdict(moves, longest_pauses(record, moves, checkpoint))
        except OutOfTime:
            return Verdict(f"{_win_verdict(moves, []).text} The review tells where the time went.")
    if game.outcome is not Outcome.LOST:
        return _UNFINISHED
    try:
        (last,) = grade_moves(record, checkpoint, since=len(game.events) - 1)
        annotation, cause = explain_loss(record, last, checkpoint, typed=typed)
    except OutOfTime:
        text = "The last move takes more than a few seconds to judge, so that is left to the review."
        return Verdict(text, cause=Cause.UNKNOWN)
    return _with_forgiveness(annotation, cause, forgiveness(record, checkpoint))


def verdict_from_review(review: Review, checkpoint: Checkpoint | None = None) -> Verdict:
    """Return the complete verdict on a game that has been reviewed."""
    if review.outcome is Outcome.WON:
        return _win_verdict(review.moves, review.pauses)
    if review.outcome is not Outcome.LOST:
        return _UNFINISHED
    return _with_forgiveness(
        *explain_loss(review.record, review.moves[-1], checkpoint), _describe_protected(review.moves)
    )


def forgiveness(record: Record, checkpoint: Checkpoint | None = None) -> str:
    """Return the sentences that say what fair or strict guessing did for the player, or "" if nothing."""
    if record.guessing is Guessing.CLASSIC:
        return ""
    moves, left_out = _grade_in_time(record, checkpoint)
    return "The review tells which guesses were forgiven." if left_out else _describe_protected(moves)


def _grade_in_time(record: Record, checkpoint: Checkpoint | None) -> tuple[list[Move], str]:
    """Grade as many moves as time allows.

    Return them, with a sentence that says so if time ran out, or else with "".
    """
    moves: list[Move] = []
    try:
        moves += grade_moves(record, checkpoint, roughly=True)
    except OutOfTime:
        if len(moves) < 2:
            return moves, "This game takes more than a few seconds to judge, so that is left to the review."
        return moves, f"There was time to judge only the first {len(moves):,} moves; the review has the rest."
    return moves, ""


def _with_forgiveness(annotation: Annotation, cause: Cause, forgiven: str) -> Verdict:
    return Verdict(
        join_sentences(annotation.content, forgiven), annotation.highlights, annotation.focus, cause=cause
    )


def _win_verdict(moves: list[Move], pauses: list[Pause]) -> Verdict:
    luck = _describe_guesses(moves) or _describe_clean_win(moves)
    return Verdict(f"{luck} {describe_time_lost(pauses, moves)}".strip())


def _describe_protected(moves: list[Move]) -> str:
    """Say how many protected guesses were forgiven, or return "" if there were none."""
    guesses = [move for move in moves if move.protected]
    if not guesses:
        return ""
    forgiven = sum(move.forgiven for move in guesses)
    chance = _survival(guesses)
    if len(guesses) == 1:
        how = (
            "Your 1 needed guess was forgiven"
            if forgiven
            else "You needed 1 guess, and it was safe without being forgiven"
        )
        return f"{how}. The chance that classic play survives it is {chance}."
    how = counted(forgiven, "was", "were") if forgiven else "none was"
    return (
        f"Of your {len(guesses):,} needed guesses, {how} forgiven. "
        f"The chance that classic play survives them all is {chance}."
    )


def _survival(guesses: list[Move]) -> str:
    """Return the chance that all the guesses were safe, as a percentage."""
    # The product can underflow to 0, which would be shown as impossible. 5e-324 is the smallest float.
    return percent(prod(move.judgement.survival for move in guesses) or 5e-324)


def _describe_guesses(moves: list[Move]) -> str:
    """Describe the guesses, unjudged moves and undone losses of a won game, or return "" if it had none."""
    survived = [move for move in moves if not move.lost]
    guesses = [move for move in survived if move.judgement.grade in GUESSES and not move.protected]
    unknown = [move for move in survived if move.judgement.grade is Grade.UNKNOWN]
    notes = []
    if needless := sum(move.judgement.grade is Grade.NEEDLESS for move in guesses):
        if len(guesses) == 1:
            which = "it"
        elif needless == len(guesses):
            which = "each"
        else:
            which = f"{needless} of them"
        notes.append(f"{which} could have waited, as another cell was provably safe")
    if unknown:
        luck = "" if unknown[0].guessing is Guessing.CLASSIC else ", so luck decided"
        notes.append(f"{counted(len(unknown), 'move was', 'moves were')} too hard to judge{luck}")
    if undone := len(moves) - len(survived):
        notes.append(f"you took back {counted(undone, 'losing move')}")
    protected = _describe_protected(moves)
    note = sentence("; ".join(notes)) if notes else ""
    unprotected = ""
    if guesses:
        noun = "other guess" if protected else "guess"
        how_many = counted(len(guesses), noun, f"{noun}es")
        safe = "being safe" if len(guesses) == 1 else "all being safe"
        unprotected = f"You survived {how_many}, whose chance of {safe} was {_survival(guesses)}."
    if protected or unprotected:
        return " ".join(filter(None, [protected, unprotected, note]))
    return f"No guess was found among the moves that won. {note}" if note else ""


def _describe_clean_win(moves: list[Move]) -> str:
    if [move.judgement.grade for move in moves] == [Grade.FIRST]:
        return "A clean win: the first click opened the whole board."
    after = " after the first" if moves and moves[0].judgement.grade is Grade.FIRST else ""
    return f"A clean win: every move{after} was provably safe."
