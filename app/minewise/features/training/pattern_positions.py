"""Small positions made to order, each checked by the solver to need one pattern."""

from __future__ import annotations

from itertools import cycle

from minewise.coach.patterns import (
    CHAIN,
    CHORDS,
    COUNT,
    GROUP,
    GUESSING,
    HOLE,
    PAIR,
    REDUCTION,
    RULES,
    SINGLE,
    TRIANGLE,
    Patterns,
)
from minewise.dealing.seeded_random import SeededRandom
from minewise.engine.layout import Layout
from minewise.engine.view import COVERED, View
from minewise.features.training.own_drills import right_answers, with_proved_flags
from minewise.solver.bits import cells_of
from minewise.solver.budget import Checkpoint
from minewise.solver.clues import informative_pairs
from minewise.solver.odds import Odds, find_odds
from minewise.solver.position import Position
from minewise.solver.proof import prove

_RAGGED = "ooooooo ooooooo %%%%%%% ??????? ???????"
_BAY = "?ooooo? ?ooooo? ??????? ???????"
_ISLAND = "??????? ??ooo?? ??ooo?? ??ooo?? ???????"
_BLOT = "??????? ??%%%?? ?%%o%%? ??%%%?? ???????"
_SHORE = "%%%%%?? %%%%??? ?%%???? ???????"
_SHAPES = {
    RULES: [_RAGGED],
    SINGLE: [_RAGGED],
    CHORDS: [_RAGGED],
    "1-1": [
        "oooooo? oooooo? ??-???? ???????",
        "ooooo?? ooooo?? ??-???? ???????",
        _BAY,
        _ISLAND,
        _BLOT,
        _SHORE,
    ],
    "1-2": [_BAY, _ISLAND, _BLOT, _SHORE],
    "1-2-1": ["?ooooo? ?ooooo? ?-*-*-? ???????", "??ooooo? ??ooooo? ??-*-*-? ????????"],
    "1-2-2-1": ["?oooooo? ?oooooo? ?--**--? ????????", "???????? ?oooooo? ?oooooo? ?--**--? ????????"],
    REDUCTION: [_RAGGED],
    HOLE: [
        "?ooooo? ?ooooo? ???o??? ??---?? ???????",
        "??ooo?? ??ooo?? ???o??? ??---?? ???????",
        "?%%%%%? ?%ooo%? ???o??? ??---?? ???????",
        "??????? ?%ooo%? ?%ooo%? ???o??? ??---??",
    ],
    TRIANGLE: [
        "??oo??? ???o??? ??????? ???????",
        "?%oo??? ?%?o??? ??????? ?%???%? ???????",
        "??oo?%? ???o??? ?%---?? ?%???%?",
        _SHORE,
    ],
    PAIR: [_ISLAND, "??????? ??oo??? ???oo?? ???????"],
    "1-3-1 corner": ["??????? ??ooo-? ??ooo?? ??ooo?? ??-??*? ???????"],
    "2-2-2 corner": ["??????? ??ooo*? ??ooo?? ??ooo?? ??*??-? ???????"],
    CHAIN: [
        "oo?o?oo ??????? ???????",
        "oo??oo oo??oo ?????? ??????",
        "oo?oo?oo ???????? ????????",
        "oo?o?oo ??????? ?%???%? ???????",
        _SHORE,
    ],
    GROUP: [_ISLAND, _BAY, _BLOT, _SHORE],
    COUNT: ["ooooooo ooooooo ??????? ???????", "oooooo oooo?? ooo??? oo???? oo????"],
    GUESSING: [_BAY, _ISLAND, "oo????? oo????? ??????? ??????? ???????"],
}
"""Rows of `o` for an open cell, `*` for a mine and `-` for a covered safe cell.

`?` and `%` are mines by chance; where a `%` is none, it is open.
"""
TOPICS = tuple(_SHAPES)
_DENSITY = 0.3
_TRIES_A_SHAPE = 400
_BASICS = (RULES, SINGLE, CHORDS)
_ALWAYS_PLAIN = ("1-1", "1-2", "1-2-1", "1-2-2-1", HOLE)
_CLEAR_GAP = 0.12
"""How much riskier than the safest cell most cells of a guessing drill are."""


def position_for(topic: str, seed: str, checkpoint: Checkpoint | None = None) -> View:
    rng = SeededRandom(f"{seed} {topic}")
    shapes = rng.pick(_SHAPES[topic], len(_SHAPES[topic]))
    # A shape gets many tries, or the one that succeeds most easily would be the only one seen.
    for shape in (shape for shape in cycle(shapes) for _ in range(_TRIES_A_SHAPE)):
        if checkpoint:
            checkpoint()
        view = _fill(shape.split(), rng, played_on=topic == COUNT)
        singles = Position.of(view)
        singles.use_singles()
        if _is_promising(topic, view, singles) and _needs(topic, odds := find_odds(view), checkpoint):
            view = with_proved_flags(odds, [] if topic in (SINGLE, CHORDS) else cells_of(singles.mines))
            if len(right_answers(odds, checkpoint)) < view.faces.count(COVERED):
                break
    return view


def _fill(shape: list[str], rng: SeededRandom, *, played_on: bool) -> View:
    """A position of a shape. One that is `played_on` is opened as far as single numbers and pairs go."""
    marks = "".join(shape)
    mines = [n for n, mark in enumerate(marks) if mark == "*" or (mark in "?%" and rng.random() < _DENSITY)]
    layout = Layout.of(len(shape[0]), len(shape), mines)
    faces = bytearray([COVERED]) * len(marks)
    known = Position(layout.board)
    to_open = [cell for cell, mark in enumerate(marks) if mark in "o%" and not layout.is_mine[cell]]
    while to_open:
        for cell in to_open:
            faces[cell] = layout.numbers[cell]
        known.see(View(layout.board, bytes(faces)))
        while played_on and not known.safe and (known.use_singles_once() or known.use_pairs()):
            pass
        to_open = cells_of(known.safe)
    return View(layout.board, bytes(faces))


def _is_promising(topic: str, view: View, singles: Position) -> bool:
    """What can be told without counting layouts."""
    if topic in _BASICS:
        first_round = Position.of(view)
        steps = view.board.steps
        first_round.use_singles_once()
        unflooded = any(
            not view.faces[cell + step] for cell in cells_of(singles.safe) for step in steps[cell]
        )
        enough = singles.safe.bit_count() >= (2 if topic == CHORDS else 1)
        return enough and not unflooded and first_round.mines == singles.mines
    if singles.safe:
        return False
    pairs = list(informative_pairs(singles.clues()))
    if topic not in (*_ALWAYS_PLAIN, REDUCTION, TRIANGLE, PAIR):
        return not pairs
    if not pairs:
        return False
    patterns = Patterns(view)
    for pair in pairs:
        name, _, reduced = patterns.of_pair(*pair) or (PAIR, [], False)
        nested = name != TRIANGLE or min(len(clue.cells) for clue in pair) == 3
        if (REDUCTION if reduced and name in _ALWAYS_PLAIN else name) != topic or not nested:
            return False
    return True


def _needs(topic: str, odds: Odds, checkpoint: Checkpoint | None) -> bool:
    """Whether every one of the easiest proofs of a safe cell rests on the pattern."""
    if topic == GUESSING:
        risks = sorted(chance for chance in odds.chances if chance not in (None, 1))
        return not odds.safe and bool(risks) and risks[len(risks) // 3] > risks[0] + _CLEAR_GAP
    proofs = [prove(odds, [cell], cell, checkpoint) for cell in odds.safe]
    if not proofs:
        return False
    least = min(proof.effort for proof in proofs)
    patterns = Patterns(odds.view)
    names = {SINGLE} if topic in _BASICS else set(_ALWAYS_PLAIN) if topic == REDUCTION else {topic}
    easiest = [proof for proof in proofs if proof.effort == least]
    return len(easiest[0].news) <= 3 and all(patterns.topic(proof) in names for proof in easiest)
