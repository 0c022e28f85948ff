"""The coach's comment on a single move."""

from __future__ import annotations

from enum import StrEnum
from functools import cached_property

from minewise.coach.annotation import MAX_ANNOTATION_CHARS, Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.grading import Grade, Move, flags_around
from minewise.coach.phrase import (
    CellRef,
    Phrase,
    cell_ref,
    join_sentences,
    phrase,
)
from minewise.coach.words import percent
from minewise.engine.game import game_before
from minewise.engine.record import CLICKS, Guessing, Record
from minewise.engine.view import HIT, View
from minewise.solver.budget import Checkpoint
from minewise.solver.guess import best_guess
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason, prove

_SLIP_MS = range(30, 500)
"""The range of times since the previous click in which a click can be a slip of the hand.

Anything faster was not clicked by hand.
"""


class Cause(StrEnum):
    """Why a game was lost."""

    LUCK = "luck"
    SLIP = "slip"
    BLUNDER = "blunder"
    NEEDLESS = "needless"
    RISKY = "risky"
    FLAG = "flag"
    UNKNOWN = "unknown"


_PROTECTED_GRADES = (Grade.FORCED, Grade.RISKY, Grade.UNKNOWN)
"""Under fair or strict guessing, a move with such a grade loses only if the solver reached its limit."""
_CAUSES = {
    Grade.FIRST: Cause.LUCK,
    Grade.FORCED: Cause.LUCK,
    Grade.BLUNDER: Cause.BLUNDER,
    Grade.NEEDLESS: Cause.NEEDLESS,
    Grade.RISKY: Cause.RISKY,
}


def explain_loss(
    record: Record, move: Move, checkpoint: Checkpoint | None = None, *, typed: bool = False
) -> tuple[Annotation, Cause]:
    """Return one or two sentences on a losing move, and the cause of the loss.

    `typed` says that the move was typed as text, so it cannot have been a slip of the hand.
    """
    commentator = _Commentator(record, move, checkpoint, typed)
    return commentator.comment(), commentator.cause


def advice(
    record: Record, move: Move, checkpoint: Checkpoint | None = None, *, view: View | None = None
) -> Annotation:
    """Return a comment on a move. For a blunder, the comment shows a better move too.

    Pass the position before the move as `view`, if it is at hand, to avoid replaying the game.
    """
    commentator = _Commentator(record, move, checkpoint, typed=False, view=view)
    blundered = move.judgement.grade is Grade.BLUNDER and not move.chord
    return commentator.better_move() if blundered else commentator.comment()


class _Commentator:
    """Writes the comment on one move. It has a method for each grade, and for each special case."""

    def __init__(
        self, record: Record, move: Move, checkpoint: Checkpoint | None, typed: bool, view: View | None = None
    ) -> None:
        self.record = record
        self.move = move
        self.checkpoint = checkpoint
        self.typed = typed
        self.odds = find_odds(view or game_before(record, move.index).view, checkpoint)
        self.target = move.judgement.target
        self.room = MAX_ANNOTATION_CHARS
        self.target_ref = self.ref(self.target)
        self.risk = percent(self.odds.risk(self.target))

    def ref(self, cell: int) -> CellRef:
        return cell_ref(self.record.board, cell)

    @cached_property
    def cause(self) -> Cause:
        """The cause of the loss. It is only meaningful for a move that lost."""
        move = self.move
        if move.guessing is not Guessing.CLASSIC and move.judgement.grade in _PROTECTED_GRADES:
            return Cause.UNKNOWN
        if move.chord and not move.doomed:
            return Cause.FLAG
        return Cause.SLIP if self.slip else _CAUSES.get(move.judgement.grade, Cause.UNKNOWN)

    def comment(self) -> Annotation:
        """Return the comment that suits the move, noting any unproven flag that a chord relied on."""
        move = self.move
        grade = self.move.judgement.grade
        if move.lost and self.cause is Cause.UNKNOWN:
            return self.unknown()
        if move.lost and self.cause is Cause.FLAG:
            return self.wrong_flag()
        if self.slip:
            return self.slip
        flag = move.judgement.flag
        flag_note = Phrase()
        if flag is not None:
            flag_note = phrase("This chord trusted the unproven flag at {}. ", self.ref(flag))
        self.room -= len(flag_note)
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
        highlights = annotation.highlights | {flag: Highlight.GUESS}
        return Annotation(Phrase.of(flag_note, annotation.content), highlights, annotation.focus)

    def with_proof(self, goals: list[int], lead: str, **fields: CellRef | str) -> Annotation:
        """Prove the easiest of the cells in `goals`, and return a lead sentence followed by that proof.

        `lead` is a template. It may use `{proved}` for the cell that was proved, `{target}` for the cell
        that the move opened, and any of `fields`.
        """
        proof = prove(self.odds, goals, self.target, self.checkpoint)
        opening = phrase(lead, proved=self.ref(proof.cell), target=self.target_ref, **fields)
        return ProofExplainer(self.odds.view, proof).summary(opening, self.room)

    def first(self) -> Annotation:
        if self.move.lost:
            return Annotation(f"Bad luck: the first click is blind, and its risk was {self.risk}.")
        return Annotation("The first opening: there is nothing to go on yet.")

    def safe(self) -> Annotation:
        return self.with_proof([self.target], "{proved} was safe.")

    def blunder(self) -> Annotation:
        return self.with_proof([self.target], "The mine at {proved} could be seen.")

    def better_move(self) -> Annotation:
        """Comment on a blunder by showing a safe cell, or the best guess if no cell was safe."""
        odds = self.odds
        if odds.safe:
            better = self.with_proof(odds.safe, "{target} was provably a mine, while {proved} was safe.")
        else:
            guess = best_guess(odds, self.checkpoint)
            text = phrase(
                "{target} was provably a mine. The best guess was {guess}, with a risk of {risk}.",
                target=self.target_ref,
                guess=self.ref(guess),
                risk=percent(odds.risk(guess)),
            )
            better = Annotation(text, {guess: Highlight.GUESS}, guess)
        return Annotation(better.content, self.blunder().highlights | better.highlights, better.focus)

    def protected(self) -> Annotation:
        fifty = self.move.judgement.fifty
        why = "a 50/50 that no number could ever have settled" if fifty else "a guess while nothing was safe"
        effect = (
            "A mine was in the way, so the mines were laid again."
            if self.move.forgiven
            else "No mine had to move."
        )
        text = phrase("{} was {}, so it could not lose. {}", self.target_ref, why, effect)
        return Annotation(text, dict.fromkeys(fifty or [self.target], Highlight.GUESS), self.target)

    def unknown(self) -> Annotation:
        if self.move.guessing is Guessing.CLASSIC:
            template = "This position was too large to judge, so there is no telling if {} was a guess."
        else:
            template = "This position was too large for the solver, so luck decided the move at {}."
        return Annotation(phrase(template, self.target_ref))

    def needless(self) -> Annotation:
        if not self.move.doomed:
            lead = "{target} was a guess with a risk of {risk}, while {proved} was safe."
            return self.with_proof(self.odds.safe, lead, risk=self.risk)
        hit = self.target
        if self.move.chord:
            hit = game_before(self.record, self.move.index + 1).faces.index(HIT)
        lead = "{hit} was a guess while {proved} was safe, and under strict guessing that always loses."
        return self.with_proof(self.odds.safe, lead, hit=self.ref(hit))

    def forced(self) -> Annotation:
        lead = "Bad luck" if self.move.lost else "A needed guess"
        if fifty := self.move.judgement.fifty:
            text = phrase("{}: {} was a 50/50 that no number could ever have settled.", lead, self.target_ref)
            return Annotation(text, dict.fromkeys(fifty, Highlight.GUESS), self.target)
        text = phrase(
            "{lead}: no cell could be proved safe, and {target} was a sound choice with a risk of {risk}.",
            lead=lead,
            target=self.target_ref,
            risk=self.risk,
        )
        return Annotation(text, {self.target: Highlight.GUESS}, self.target)

    def risky(self) -> Annotation:
        better = self.move.judgement.better
        assert better is not None
        text = phrase(
            "A guess was needed, but a safer cell was there: "
            "the risk at {better} was {better_risk}, against {risk} at {target}.",
            better=self.ref(better),
            better_risk=percent(self.odds.risk(better)),
            risk=self.risk,
            target=self.target_ref,
        )
        return Annotation(text, {better: Highlight.GUESS}, better)

    def wrong_flag(self) -> Annotation:
        """Comment on a chord that lost because of a wrong flag."""
        layout = self.record.layout
        odds = self.odds
        wrong = [
            cell for cell in flags_around(odds.view, self.move.cell) if layout and not layout.is_mine[cell]
        ]
        flag = min(wrong, key=odds.risk)
        lead = "The chord at {chord} trusted a wrong flag at {flag}."
        refs = {"chord": self.ref(self.move.cell), "flag": self.ref(flag)}
        if not odds.risk(flag):
            return self.with_proof([flag], lead, **refs)
        text = phrase(lead, **refs)
        if odds.exact:
            chance = percent(odds.risk(flag))
            text = join_sentences(text, f"That flag was a guess: its chance of being right was {chance}.")
        return Annotation(text, {self.move.cell: Highlight.CLUE, flag: Highlight.GUESS}, flag)

    @cached_property
    def slip(self) -> Annotation | None:
        """The comment on a slip of the hand, or None if the move was not one.

        A slip is a quick click on an obvious mine, right beside a cell that was just as obviously safe.
        """
        move = self.move
        board = self.record.board
        events = self.record.events
        if self.typed or move.judgement.grade is not Grade.BLUNDER:
            return None
        beside = [cell for cell in self.odds.safe if board.distance(cell, self.target) == 1]
        before = events[move.index - 1]  # If it is a pause or a hint, the player had time to think.
        if not beside or before.action not in CLICKS or move.time - before.time not in _SLIP_MS:
            return None
        proofs = [prove(self.odds, goals, self.target, self.checkpoint) for goals in (beside, [self.target])]
        if any(proof.reason is not Reason.SINGLE for proof in proofs):
            return None
        lead = "That looks like a slip of the hand: {proved}, right beside {target}, was safe."
        return self.with_proof(beside, lead)
