"""What the coach has to say about one move."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property

from minewise.coach.annotation import MAX_REMARK_CHARS, Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.grading import Grade, Move, flags_around
from minewise.coach.words import percent, place
from minewise.engine.game import game_before
from minewise.engine.record import CLICKS, Guessing, Record
from minewise.engine.view import HIT, View
from minewise.solver.budget import Checkpoint
from minewise.solver.guess import best_guess
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason, prove

_SLIP_MS = range(30, 500)
"""A slip follows the click before it this quickly; anything faster was not done by hand."""


class Cause(StrEnum):
    """Why a game was lost."""

    LUCK = "luck"
    SLIP = "slip"
    BLUNDER = "blunder"
    NEEDLESS = "needless"
    RISKY = "risky"
    FLAG = "flag"
    UNKNOWN = "unknown"


_LEFT_TO_THE_REFEREE = (Grade.FORCED, Grade.RISKY, Grade.UNKNOWN)
"""Unless guessing is classic, such a move loses only where the solver's bound was reached."""
_CAUSES = {Grade.FIRST: Cause.LUCK, Grade.FORCED: Cause.LUCK, Grade.BLUNDER: Cause.BLUNDER}
_CAUSES |= {Grade.NEEDLESS: Cause.NEEDLESS, Grade.RISKY: Cause.RISKY}


def explain_loss(
    record: Record, move: Move, checkpoint: Checkpoint | None = None, *, typed: bool = False
) -> tuple[Annotation, Cause]:
    """One or two sentences, and the cause. A move that was `typed` cannot have been a slip of the hand."""
    commentator = _Commentator(record, move, checkpoint, typed)
    return commentator.comment(), commentator.cause


def advice(
    record: Record, move: Move, checkpoint: Checkpoint | None = None, *, view: View | None = None
) -> Annotation:
    """Comment on a move, with a blunder's better move too. Its `view` spares playing the game up to it."""
    commentator = _Commentator(record, move, checkpoint, typed=False, view=view)
    blundered = move.judgement.grade is Grade.BLUNDER and not move.chord
    return commentator.better_move() if blundered else commentator.comment()


class _Commentator:
    def __init__(
        self, record: Record, move: Move, checkpoint: Checkpoint | None, typed: bool, view: View | None = None
    ) -> None:
        self.record = record
        self.move = move
        self.checkpoint = checkpoint
        self.typed = typed
        self.odds = find_odds(view or game_before(record, move.index).view, checkpoint)
        self.target = move.judgement.target
        self.room = MAX_REMARK_CHARS
        self.at = self.place(self.target)
        self.risk = percent(self.odds.risk(self.target))

    def place(self, cell: int) -> str:
        return place(self.record.board, cell)

    @cached_property
    def cause(self) -> Cause:
        """That of the loss, for a move that lost."""
        move = self.move
        if move.guessing is not Guessing.CLASSIC and move.judgement.grade in _LEFT_TO_THE_REFEREE:
            return Cause.UNKNOWN
        if move.chord and not move.doomed:
            return Cause.FLAG
        return Cause.SLIP if self.slip else _CAUSES.get(move.judgement.grade, Cause.UNKNOWN)

    def comment(self) -> Annotation:
        move = self.move
        grade = self.move.judgement.grade
        if move.lost and self.cause is Cause.UNKNOWN:
            return self.unknown()
        if move.lost and self.cause is Cause.FLAG:
            return self.wrong_flag()
        if self.slip:
            return self.slip
        flag = move.judgement.flag
        aside = "" if flag is None else f"This chord trusted the unproven flag at {self.place(flag)}. "
        self.room -= len(aside)
        comments = {
            Grade.FIRST: self.first,
            Grade.SAFE: self.safe,
            Grade.BLUNDER: self.blunder,
            Grade.UNKNOWN: self.unknown,
            Grade.FORCED: self.forced,
            Grade.NEEDLESS: self.needless,
            Grade.RISKY: self.risky,
        }
        annotation = self.protected() if move.protected else comments[grade]()
        if flag is None:
            return annotation
        return Annotation(
            aside + annotation.text, annotation.highlights | {flag: Highlight.GUESS}, annotation.focus
        )

    def proved(self, lead: str, goals: list[int]) -> Annotation:
        """`lead` may name the proved cell as {cell}."""
        proof = prove(self.odds, goals, self.target, self.checkpoint)
        lead = lead.format(cell=self.place(proof.cell))
        return ProofExplainer(self.odds.view, proof).in_short(lead, self.room)

    def first(self) -> Annotation:
        if self.move.lost:
            return Annotation(f"Bad luck: the first click is blind, and its risk was {self.risk}.")
        return Annotation("The first opening: there is nothing to go on yet.")

    def safe(self) -> Annotation:
        return self.proved("{cell} was safe.", [self.target])

    def blunder(self) -> Annotation:
        return self.proved("The mine at {cell} could be seen.", [self.target])

    def better_move(self) -> Annotation:
        lead = f"{self.at} was provably a mine"
        odds = self.odds
        if odds.safe:
            better = self.proved(f"{lead}, while {{cell}} was safe.", odds.safe)
        else:
            guess = best_guess(odds, self.checkpoint)
            text = (
                f"{lead}. The best guess was {self.place(guess)}, with a risk of {percent(odds.risk(guess))}."
            )
            better = Annotation(text, {guess: Highlight.GUESS}, guess)
        return Annotation(better.text, self.blunder().highlights | better.highlights, better.focus)

    def protected(self) -> Annotation:
        fifty = self.move.judgement.fifty
        why = "a 50/50 that no number could ever have settled" if fifty else "a guess while nothing was safe"
        end = (
            "A mine was in the way, so the mines were laid again."
            if self.move.forgiven
            else "No mine had to move."
        )
        lit = dict.fromkeys(fifty or [self.target], Highlight.GUESS)
        return Annotation(f"{self.at} was {why}, so it could not lose. {end}", lit, self.target)

    def unknown(self) -> Annotation:
        if self.move.guessing is not Guessing.CLASSIC:
            return Annotation(
                f"This position was too large for the solver, so luck decided the move at {self.at}."
            )
        return Annotation(
            f"This position was too large to judge, so there is no telling if {self.at} was a guess."
        )

    def needless(self) -> Annotation:
        if self.move.doomed:
            faces = game_before(self.record, self.move.index + 1).faces if self.move.chord else None
            at = self.place(faces.index(HIT)) if faces else self.at
            lead = f"{at} was a guess while {{cell}} was safe, and under strict guessing that always loses."
            return self.proved(lead, self.odds.safe)
        return self.proved(
            f"{self.at} was a guess with a risk of {self.risk}, while {{cell}} was safe.", self.odds.safe
        )

    def forced(self) -> Annotation:
        lead = "Bad luck" if self.move.lost else "A needed guess"
        if fifty := self.move.judgement.fifty:
            text = f"{lead}: {self.at} was a 50/50 that no number could ever have settled."
            return Annotation(text, dict.fromkeys(fifty, Highlight.GUESS), self.target)
        choice = f"{self.at} was a sound choice with a risk of {self.risk}"
        text = f"{lead}: no cell could be proved safe, and {choice}."
        return Annotation(text, {self.target: Highlight.GUESS}, self.target)

    def risky(self) -> Annotation:
        odds = self.odds
        better = self.move.judgement.better
        assert better is not None
        text = (
            f"A guess was needed, but a safer cell was there: the risk at {self.place(better)} was "
            f"{percent(odds.risk(better))}, against {self.risk} at {self.at}."
        )
        return Annotation(text, {better: Highlight.GUESS}, better)

    def wrong_flag(self) -> Annotation:
        layout = self.record.layout
        odds = self.odds
        wrong = [
            cell for cell in flags_around(odds.view, self.move.cell) if layout and not layout.is_mine[cell]
        ]
        flag = min(wrong, key=odds.risk)
        lead = f"The chord at {self.place(self.move.cell)} trusted a wrong flag at {self.place(flag)}."
        if not odds.risk(flag):
            return self.proved(lead, [flag])
        if odds.exact:
            lead += f" That flag was a guess: its chance of being right was {percent(odds.risk(flag))}."
        return Annotation(lead, {self.move.cell: Highlight.CLUE, flag: Highlight.GUESS}, flag)

    @cached_property
    def slip(self) -> Annotation | None:
        """A quick click on an obvious mine, right beside a cell that was just as obviously safe."""
        move = self.move
        board = self.record.board
        events = self.record.events
        if self.typed or move.judgement.grade is not Grade.BLUNDER:
            return None
        beside = [cell for cell in self.odds.safe if board.distance(cell, self.target) == 1]
        before = events[move.index - 1]  # After a pause or a hint, the player has had time to think.
        if not beside or before.action not in CLICKS or move.time - before.time not in _SLIP_MS:
            return None
        proofs = [prove(self.odds, goals, self.target, self.checkpoint) for goals in (beside, [self.target])]
        if any(proof.reason is not Reason.SINGLE for proof in proofs):
            return None
        return self.proved(
            f"That looks like a slip of the hand: {{cell}}, right beside {self.at}, was safe.", beside
        )
