"""Finds a hint, and divides it into steps that each reveal a little more."""

from __future__ import annotations

from dataclasses import dataclass, replace

from minewise.coach.annotation import MAX_ANNOTATION_CHARS, Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.phrase import (
    Phrase,
    StepNumber,
    cell_ref,
    join_sentences,
    phrase,
)
from minewise.coach.words import counted, guessing_advice, percent, place
from minewise.dealing.deal import first_click_of
from minewise.engine.record import FirstClick, Guessing, Record
from minewise.engine.view import FLAG, View
from minewise.solver.budget import Checkpoint
from minewise.solver.endgame import QUICK, Limits
from minewise.solver.guess import best_guess_with_win_chance
from minewise.solver.odds import Odds
from minewise.solver.proof import Proof, Reason, Step, prove
from minewise.solver.prospects import GuessProspect, prospects


@dataclass(frozen=True)
class Hint:
    """The move to make next, and the steps that lead the player to it."""

    cell: int
    risk: float
    proof: Proof | None
    """The proof that the cell is safe, or None if the move is a guess."""
    explanation: Phrase
    """The reasoning and the move in one piece, for showing all at once."""
    steps: list[Annotation]
    """The pages to show in turn: where to look, which numbers matter, the reasoning, and the move.

    A long proof takes several pages. A guess has only two: why to guess, and where.
    """

    @property
    def text(self) -> str:
        """The explanation as plain text, with coordinates."""
        return self.explanation.plain


def find_hint(
    odds: Odds,
    near: int | None = None,
    checkpoint: Checkpoint | None = None,
    guessing: Guessing = Guessing.CLASSIC,
    limits: Limits = QUICK,
) -> Hint | None:
    """Return a hint for the easiest move, or None if no safe cell is left to open.

    A provably wrong flag comes first. Among equally easy moves, the one nearest to the cell `near` is chosen.
    If no cell is provably safe, the hint is the best guess.
    """
    view = odds.view
    advice = guessing_advice(guessing, safe=bool(odds.safe), exact=odds.exact)
    if odds.safe:
        wrong_flags = [cell for cell in odds.safe if view.faces[cell] == FLAG]
        proof = prove(odds, wrong_flags or odds.safe, view.board.centre if near is None else near, checkpoint)
        return hint_from(view, proof, advice)
    return _guess_hint(odds, advice, checkpoint, limits) if odds.position.unknown else None


def opening_advice(record: Record) -> str:
    """Return advice on the first opening, when there is not yet anything for a hint to reveal."""
    if record.start is not None:
        return f"Open {place(record.board, record.start)}: this board is meant to start there."
    if record.layout is None and first_click_of(record) is not FirstClick.ANY:
        return "Open any cell: the first one is always safe."
    return "The first cell is blind, and may be a mine. A corner is likeliest to open an area."


def hint_from(view: View, proof: Proof, advice: str = "") -> Hint:
    """Return the hint that leads to the safe cell of a proof.

    `advice` is a sentence to put first, which says whether the player may guess.
    """
    board = view.board
    cell = proof.cell
    explainer = ProofExplainer(view, proof)
    last = proof.steps[-1]
    centre = last.clues[0].place if last.clues and last.reason is not Reason.COUNT else cell
    area = {far for near in [centre, *board.neighbours(centre)] for far in board.neighbours(near)} | {cell}
    look = "Look around row {}, column {}".format(*board.place(centre))
    if view.faces[cell] == FLAG:
        where = f"{look}: one of your flags there is wrong."
        move = phrase("The flag at {} is wrong: remove it and open the cell.", cell_ref(board, cell))
    else:
        where = f"{look}: a cell there is safe."
        move = phrase("Open {}.", cell_ref(board, cell))

    proof_steps = explainer.steps_to_explain
    given = explainer.given(proof_steps)
    clues = explainer.clue_highlights(proof_steps)
    numbers = "The highlighted number is" if len(clues) == 1 else "The highlighted numbers are"
    needed = "all you need besides" if given.text else "all you need"
    if last.reason is Reason.COUNT and clues:
        study = "Count the mines that are left, and those that the highlighted numbers need."
    elif last.reason is Reason.COUNT:
        study = "Count the mines that are left."
    elif len(proof_steps) > 1:
        study = f"{numbers} {needed}. It takes {counted(len(proof_steps), 'step')}."
    else:
        study = f"{numbers} {needed}."

    pages = pages_of(explainer, proof_steps)
    steps = [
        Annotation(join_sentences(advice, where), dict.fromkeys(area, Highlight.AREA), centre),
        Annotation(join_sentences(given.content, study), given.highlights | clues, centre),
        *pages,
        Annotation(move, explainer.clue_highlights([last]) | {cell: Highlight.SAFE}, cell),
    ]
    all_pages = join_sentences(given.content, *(page.content for page in pages), move)
    steps = [replace(step, all_pages=all_pages) for step in steps]
    return Hint(cell, 0.0, proof, join_sentences(advice, all_pages), steps)


def pages_of(explainer: ProofExplainer, steps: list[Step]) -> list[Annotation]:
    """Explain the steps of a proof, numbered if there are several, with as many on a page as fit."""
    pages: list[tuple[Phrase, list[Step]]] = []
    for number, step in enumerate(steps, 1):
        if len(steps) == 1:
            text = explainer.sentence(step)
        else:
            text = Phrase.of(StepNumber(number), explainer.sentence(step, MAX_ANNOTATION_CHARS - 5))
        if pages and len(pages[-1][0]) + len(text) < MAX_ANNOTATION_CHARS:
            page_text, page_steps = pages[-1]
            pages[-1] = join_sentences(page_text, text), [*page_steps, step]
        else:
            pages.append((text, [step]))
    return [
        Annotation(text, explainer.highlights(proof_steps), min(proof_steps[-1].safe | proof_steps[-1].mines))
        for text, proof_steps in pages
    ]


def describe_prospect(guess: GuessProspect) -> str:
    """Return a sentence on a guess's chances of progress and of winning, or "" if they are unknown."""
    if guess.progress is None:
        return ""
    winning = (
        "" if guess.winning is None else f", and that of winning with perfect play {percent(guess.winning)}"
    )
    return f"The chance that it leads on to a safe cell is {percent(guess.progress)}{winning}."


def _guess_hint(odds: Odds, advice: str, checkpoint: Checkpoint | None, limits: Limits) -> Hint:
    """Return the hint for a position in which no safe cell was found."""
    view = odds.view
    board = odds.view.board
    best, winning = best_guess_with_win_chance(odds, checkpoint, limits)
    cell = best
    if view.faces[cell] == FLAG:
        # Prefer an unflagged cell that is no riskier, so that the player need not remove a flag.
        rivals = (other for other, risk in enumerate(odds.chances) if risk and risk <= odds.risk(cell))
        unflagged = [other for other in rivals if view.faces[other] != FLAG]
        cell = min(unflagged, key=lambda other: (odds.risk(other), board.distance(other, cell)), default=cell)
    risk = percent(odds.risk(cell))
    ref = cell_ref(board, cell)
    if advice and odds.exact:
        why = advice
        move = phrase("Any cell that could be safe will do, such as {}.", ref)
    elif odds.exact:
        why = "No cell can be proved safe: this is the time to guess."
        (prospect,) = prospects(odds, [cell], checkpoint, search=False)
        prospect = prospect._replace(winning=winning if cell == best else None)
        move = phrase("The best guess is {}: its risk of a mine is {}.", ref, risk)
        move = join_sentences(move, describe_prospect(prospect))
    else:
        why = (
            f"No safe cell was found. {advice}"
            if advice
            else "This position is too large to work out in full, and no safe cell was found."
        )
        move = phrase("The best guess is {}: its risk of a mine is estimated at {}.", ref, risk)
    if view.faces[cell] == FLAG:
        move = join_sentences(move, "Your flag there is unproven: remove it first.")
    steps = [Annotation(why), Annotation(move, {cell: Highlight.GUESS}, cell)]
    return Hint(cell, odds.risk(cell), None, join_sentences(why, move), steps)
