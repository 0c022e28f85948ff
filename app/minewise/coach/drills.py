"""Positions to practise on, and when each comes back."""

from __future__ import annotations

from dataclasses import dataclass, replace

from minewise.coach.explainer import ProofExplainer
from minewise.coach.grading import Grade
from minewise.coach.patterns import Patterns
from minewise.coach.remark import Highlight, Remark
from minewise.coach.review import Review
from minewise.coach.words import percent, place
from minewise.engine.board import LEVELS, Board
from minewise.engine.game import game_before
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import Odds, find_odds
from minewise.solver.proof import prove

_MINUTE, _DAY = 60_000, 86_400_000
WAITS = (2 * _MINUTE, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY, 60 * _DAY)
"""Until a drill is due again, by how many times in a row it was solved."""
_ANSWER_CHARS = 255
"""An answer shows on screen alone, where letters take less room than places."""
MAX_DRILL_CELLS = 2500
"""On a larger board, finding the place would be the whole task."""

_SLOW_MS = 3000
_MISTAKES_A_GAME = 3
_TALLEST = LEVELS["expert"].height


@dataclass(frozen=True)
class Drill:
    """A position to practise on, with its place in the schedule of repeats."""

    view: View
    topic: str
    streak: int = 0
    due: int = 0
    """Milliseconds since 1970."""

    def answered(self, right: bool, now: int) -> Drill:
        streak = self.streak + 1 if right else 0
        return replace(self, streak=streak, due=now + WAITS[min(streak, len(WAITS) - 1)])


def drills_from(review: Review, checkpoint: Checkpoint | None = None) -> list[Drill]:
    """The game's last mistakes and slowest deductions, wherever a safe cell was there to find."""
    missed = [move for move in review.mistakes if move.judgement.grade is not Grade.RISKY]
    slow = [
        move for move, _ in review.pauses if move.pause >= _SLOW_MS and move.judgement.grade is Grade.SAFE
    ]
    drills = []
    for move in missed[-_MISTAKES_A_GAME:] + slow:
        odds = find_odds(game_before(review.record, move.index).view, checkpoint)
        if odds.exact and odds.safe:
            view = with_proved_flags(odds, [cell for cell in odds.mines if odds.view.faces[cell] == FLAG])
            drills.append(Drill(view, Patterns(view).topic(prove(odds, odds.safe, move.cell, checkpoint))))
    return drills


def with_proved_flags(odds: Odds, flags: list[int]) -> View:
    faces = bytearray(face if is_open(face) else COVERED for face in odds.view.faces)
    for cell in flags:
        faces[cell] = FLAG
    return View(odds.view.board, bytes(faces))


def other_ways_round(view: View) -> list[View]:
    """The position turned and mirrored, so that its answer cannot be remembered by place."""
    return [other for turn in range(8) if (other := _turned(view, turn)) != view] or [view]


def _turned(view: View, turn: int) -> View:
    """A wide board is never stood on end: it would not fit."""
    board = view.board
    rows = [view.faces[start : start + board.width] for start in range(0, board.cells, board.width)]
    if turn & 4 and board.width <= max(board.height, _TALLEST):
        rows = [bytes(column) for column in zip(*rows, strict=True)]
    if turn & 2:
        rows.reverse()
    if turn & 1:
        rows = [row[::-1] for row in rows]
    return View(Board(len(rows[0]), len(rows), board.mines), b"".join(rows))


def mark_answer(view: View, cell: int, checkpoint: Checkpoint | None = None) -> tuple[bool, Remark]:
    """Every provably safe cell is right. A drill has no hidden layout, so there is no luck to be had."""
    odds = find_odds(view, checkpoint)
    right = cell in odds.safe
    proof = prove(odds, [cell] if right else odds.safe, cell, checkpoint)
    explainer, at = ProofExplainer(view, proof), place(view.board, cell)
    if right:
        lead = f"{at} is safe."
    elif odds.risk(cell) == 1:
        lead = f"{at} is a mine."
    else:
        lead = f"{at} is a guess, with a risk of {percent(odds.risk(cell))}."
    remark = explainer.in_short(lead, _ANSWER_CHARS, most_steps=2)
    mark = Highlight.MINE if odds.risk(cell) == 1 else Highlight.GUESS
    return right, replace(remark, highlights={cell: mark} | remark.highlights)
