"""Generating small practice positions. The solver checks that each one needs the requested pattern."""

from __future__ import annotations

from itertools import cycle

from minewise.coach.patterns import (
    CHAIN,
    CHORDS,
    COUNT,
    GROUP,
    GUESSING,
    HOLE,
    KEYBOARD,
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
    KEYBOARD: ["ooooooooo ooooooooo ooooooooo %%%%%%%%% ????????? ?????????"],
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
"""For each topic, the templates that its positions are generated from. Spaces separate the rows.

`o` is an open cell, `*` is a mine and `-` is a covered safe cell. `?` and `%` each hold a mine at random.
Without a mine, a `?` stays covered and a `%` is opened.
"""
TOPICS = tuple(_SHAPES)
_DENSITY = 0.3
_TRIES_PER_SHAPE = 400
_BASIC_TOPICS = (RULES, SINGLE, CHORDS, KEYBOARD)
_UNREDUCED_TOPICS = ("1-1", "1-2", "1-2-1", "1-2-2-1", HOLE)
"""Patterns that count as REDUCTION if they appear only after known mines are subtracted from the numbers."""
_MIN_RISK_GAP = 0.12
"""In a guessing drill, most cells must be riskier than the safest cell by more than this."""


def position_for(topic: str, seed: str, checkpoint: Checkpoint | None = None) -> View:
    """Generate a position whose easiest deduction is `topic`, and which also has a wrong answer.

    The same topic and seed always give the same position.
    """
    rng = SeededRandom(f"{seed} {topic}")
    shapes = rng.pick(_SHAPES[topic], len(_SHAPES[topic]))
    # Try each shape many times in a row. Otherwise the one that succeeds most easily would nearly always win.
    for shape in (shape for shape in cycle(shapes) for _ in range(_TRIES_PER_SHAPE)):
        if checkpoint:
            checkpoint()
        view = _fill_shape(shape.split(), rng, solve_easy_cells=topic == COUNT)
        singles = Position.of(view)
        singles.use_singles()
        if not _is_promising(topic, view, singles):
            continue
        odds = find_odds(view)
        if not _needs_pattern(topic, odds, checkpoint):
            continue
        flags = [] if topic in (SINGLE, CHORDS) else cells_of(singles.mines)
        view = with_proved_flags(odds, flags)
        if len(right_answers(odds, checkpoint)) < view.faces.count(COVERED):
            break
    return view


def _fill_shape(shape: list[str], rng: SeededRandom, *, solve_easy_cells: bool) -> View:
    """Lay random mines in a shape and return the position.

    With `solve_easy_cells`, also open every cell that single numbers and pairs of numbers prove safe.
    """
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
        while solve_easy_cells and not known.safe and (known.use_singles_once() or known.use_pairs()):
            pass
        to_open = cells_of(known.safe)
    return View(layout.board, bytes(faces))


def _is_promising(topic: str, view: View, singles: Position) -> bool:
    """Return False if quick checks, which count no mine layouts, rule the position out for `topic`.

    `singles` holds everything that single numbers prove in the position.
    """
    if topic in _BASIC_TOPICS:
        first_round = Position.of(view)
        steps = view.board.steps
        first_round.use_singles_once()
        safe_cell_touches_zero = any(
            not view.faces[cell + step] for cell in cells_of(singles.safe) for step in steps[cell]
        )
        has_enough_safe = singles.safe.bit_count() >= (2 if topic == CHORDS else 1)
        return has_enough_safe and not safe_cell_touches_zero and first_round.mines == singles.mines
    if singles.safe:
        return False
    pairs = list(informative_pairs(singles.clues()))
    if topic not in (*_UNREDUCED_TOPICS, REDUCTION, TRIANGLE, PAIR):
        return not pairs
    if not pairs:
        return False
    patterns = Patterns(view)
    for pair in pairs:
        name, _, reduced = patterns.of_pair(*pair) or (PAIR, [], False)
        nested = name != TRIANGLE or min(len(clue.cells) for clue in pair) == 3
        if reduced and name in _UNREDUCED_TOPICS:
            name = REDUCTION
        if name != topic or not nested:
            return False
    return True


def _needs_pattern(topic: str, odds: Odds, checkpoint: Checkpoint | None) -> bool:
    """Return True if all the easiest proofs of a safe cell use the pattern.

    For guessing, return True if no cell is safe and some guesses are clearly better than most.
    """
    if topic == GUESSING:
        risks = sorted(chance for chance in odds.chances if chance not in (None, 1))
        return not odds.safe and bool(risks) and risks[len(risks) // 3] > risks[0] + _MIN_RISK_GAP
    proofs = [prove(odds, [cell], cell, checkpoint) for cell in odds.safe]
    if not proofs:
        return False
    least_effort = min(proof.effort for proof in proofs)
    patterns = Patterns(odds.view)
    if topic in _BASIC_TOPICS:
        names = {SINGLE}
    elif topic == REDUCTION:
        names = set(_UNREDUCED_TOPICS)
    else:
        names = {topic}
    easiest = [proof for proof in proofs if proof.effort == least_effort]
    return len(easiest[0].news) <= 3 and all(patterns.topic(proof) in names for proof in easiest)
