"""Makes drills from the player's own games, and checks and explains the answers to drills."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.grading import MARGIN, Grade
from minewise.coach.patterns import Patterns
from minewise.coach.phrase import (
    cell_ref,
    phrase,
)
from minewise.coach.review import Review
from minewise.coach.words import percent
from minewise.engine.board import LEVELS
from minewise.engine.game import game_before
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.solver.bits import cells_of
from minewise.solver.budget import Checkpoint
from minewise.solver.guess import best_guess, safest_cell
from minewise.solver.odds import Odds, find_odds
from minewise.solver.proof import prove, prove_in
from minewise.solver.solution import Solution
from minewise.storage.drills import Drill

_ANSWER_CHARS = 255
"""The room for an answer's plain text.

Answers are only shown on screen, where letters take less room than coordinates.
"""
MAX_DRILL_CELLS = 2500
"""The size of the largest board to use as a drill.

On a larger one, finding the right area would be the whole task.
"""

_PROVED_AS = {Highlight.SAFE: "safe", Highlight.MINE: "a mine"}
_SLOW_MS = 3000
_MISTAKES_PER_GAME = 3
_PAUSES_PER_GAME = 3
_TALLEST = LEVELS["expert"].height


def drills_from(review: Review, checkpoint: Checkpoint | None = None) -> list[Drill]:
    """Return drills for a game's last mistakes and slowest deductions.

    Only positions with a provably safe cell are used.
    """
    missed = [move for move in review.mistakes if move.judgement.grade is not Grade.RISKY]
    slow = [
        move
        for move, *_ in review.pauses[:_PAUSES_PER_GAME]
        if move.pause >= _SLOW_MS and move.judgement.grade is Grade.SAFE
    ]
    drills = []
    for move in missed[-_MISTAKES_PER_GAME:] + slow:
        odds = find_odds(game_before(review.record, move.index).view, checkpoint)
        if odds.exact and odds.safe:
            view = with_proved_flags(odds, [cell for cell in odds.mines if odds.view.faces[cell] == FLAG])
            drills.append(Drill(view, Patterns(view).topic(prove(odds, odds.safe, move.cell, checkpoint))))
    return drills


def with_proved_flags(odds: Odds, flags: list[int]) -> View:
    """Return the position with flags on the given cells, and no other marks."""
    faces = bytearray(face if is_open(face) else COVERED for face in odds.view.faces)
    for cell in flags:
        faces[cell] = FLAG
    return View(odds.view.board, bytes(faces))


def symmetric_views(position: PartialPosition) -> list[PartialPosition]:
    """Return the rotations and reflections of a position, so that its answer cannot be memorised.

    The position itself is included only if it has no other variant.
    """
    variants = [_transformed(position, symmetry) for symmetry in range(8)]
    return [variant for variant in variants if variant != position] or [position]


def _transformed(position: PartialPosition, symmetry: int) -> PartialPosition:
    """Apply one of the eight symmetries: bit 4 transposes, bit 2 flips the rows, bit 1 the columns.

    A wide board is never transposed, because it would be too tall for the screen.
    """
    rows = [
        position.faces[start : start + position.width]
        for start in range(0, len(position.faces), position.width)
    ]
    top, bottom, left, right = (side in position.cut for side in Side)
    if symmetry & 4 and position.width <= max(position.height, _TALLEST):
        rows = [bytes(column) for column in zip(*rows, strict=True)]
        top, bottom, left, right = left, right, top, bottom
    if symmetry & 2:
        rows.reverse()
        top, bottom = bottom, top
    if symmetry & 1:
        rows = [row[::-1] for row in rows]
        left, right = right, left
    cut = frozenset(compress(Side, (top, bottom, left, right)))
    return PartialPosition(len(rows[0]), len(rows), b"".join(rows), position.mines, cut)


def right_answers(odds: Odds, checkpoint: Checkpoint | None = None) -> list[int]:
    """Return the provably safe cells or, if there are none, the sound guesses."""
    if odds.safe:
        return odds.safe
    best = best_guess(odds, checkpoint)
    max_risk = odds.risk(safest_cell(odds)) + MARGIN
    return [cell for cell in cells_of(odds.position.unknown) if cell == best or odds.risk(cell) <= max_risk]


def explain_partial_answer(solution: Solution, cell: int, checkpoint: Checkpoint | None = None) -> Annotation:
    """Explain why opening a cell is right or wrong in a part of a board.

    The part must have a safe cell. It has no odds.
    """
    view = solution.view
    if cell in solution.safe:
        mark = Highlight.SAFE
    elif cell in solution.mines:
        mark = Highlight.MINE
    else:
        mark = Highlight.GUESS
    what = _PROVED_AS.get(mark, "a guess: it could be a mine")
    proof = prove_in(view, [cell] if mark is Highlight.SAFE else solution.safe, cell, (), checkpoint)
    lead = phrase("{} is {}.", cell_ref(view.board, cell), what)
    annotation = ProofExplainer(view, proof).summary(lead, _ANSWER_CHARS, max_steps=2)
    return replace(annotation, highlights=annotation.highlights | {cell: mark})


def explain_answer(view: View, cell: int, checkpoint: Checkpoint | None = None) -> Annotation:
    """Explain why opening a cell is right or wrong.

    A drill has no hidden layout, so the answer is judged by its odds and never by luck.
    """
    odds = find_odds(view, checkpoint)
    risk = odds.risk(cell)
    if risk == 0:
        mark = Highlight.SAFE
    elif risk == 1:
        mark = Highlight.MINE
    else:
        mark = Highlight.GUESS
    what = _PROVED_AS.get(mark, f"a guess, with a risk of {percent(risk)}")
    lead = phrase("{} is {}", cell_ref(view.board, cell), what)
    if odds.safe:
        proof = prove(odds, odds.safe if risk else [cell], cell, checkpoint)
        annotation = ProofExplainer(view, proof).summary(lead.as_sentence(), _ANSWER_CHARS, max_steps=2)
    else:
        safest = safest_cell(odds)
        rival = phrase("{} has only {}", cell_ref(view.board, safest), percent(odds.risk(safest)))
        if cell not in right_answers(odds, checkpoint):
            annotation = Annotation(phrase("{}, while {}.", lead, rival), {safest: Highlight.GUESS}, safest)
        elif risk <= odds.risk(safest) + MARGIN:
            annotation = Annotation(phrase("{}, and no cell is clearly safer.", lead))
        else:
            text = phrase("{}. {}, but its number would help less.", lead, rival)
            annotation = Annotation(text, {safest: Highlight.GUESS})
    return replace(annotation, highlights=annotation.highlights | {cell: mark})
