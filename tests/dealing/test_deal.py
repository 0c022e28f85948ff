from collections import Counter
from datetime import date
from hashlib import sha256

import pytest

from minewise.dealing.deal import daily, deal
from minewise.dealing.no_guess import DealingFailed
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import Action, Event, FirstClick, Logic, Outcome, Record
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason, prove
from tests.support.games import EXPERT, dealt, for_toollib, needs_toollib


@pytest.mark.parametrize(
    ("rule", "mines", "layouts"),
    [
        (FirstClick.ANY, 2, 15),
        (FirstClick.SAFE, 2, 10),
        (FirstClick.OPENING, 2, 6),
        (FirstClick.OPENING, 5, 1),
    ],
)
def test_every_allowed_layout_is_equally_likely(rule, mines, layouts):
    seen = Counter(
        deal(Record(Board(6, 1, mines), first_click=rule, seed=str(n)), 0).bits for n in range(3000)
    )
    assert len(seen) == layouts
    assert all(abs(count * layouts / 3000 - 1) < 0.25 for count in seen.values())
    assert rule is FirstClick.ANY or all(bits[0] == "0" for bits in seen)


def fingerprint(layout):
    return sha256(layout.bits.encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("board", "rules", "golden"),
    [
        (EXPERT, {}, "c2ff066f0ac4"),
        (EXPERT, {"first_click": FirstClick.SAFE}, "578c5f25c75f"),
        (EXPERT, {"first_click": FirstClick.ANY}, "e139562721a0"),
        (EXPERT, {"logic": Logic.ANY}, "3cd476828cde"),
        (EXPERT, {"logic": Logic.SIMPLE}, "f39e3be37a51"),
        (EXPERT, {"logic": Logic.PAIRS}, "b5ffcb194984"),
        (EXPERT, {"logic": Logic.DEEP}, "3cd476828cde"),
        (Board(30, 16, 170), {"logic": Logic.ANY}, "5492fee910f3"),
        (Board(100, 100, 2000), {"logic": Logic.ANY}, "b760cd68eef3"),
    ],
)
def test_a_seed_gives_the_same_board_in_every_release(board, rules, golden):
    assert fingerprint(dealt(board, 7, **rules).layout) == golden


def test_a_date_gives_the_same_daily_board_in_every_release():
    records = [daily(board, date(2027, 1, 1)) for board in LEVELS.values()]
    assert [(record.start, fingerprint(record.layout)) for record in records] == [
        (21, "6325ba5cf1a4"),
        (33, "a6e701437aae"),
        (43, "b9f74dca02b3"),
        (171, "51a26ec560a2"),
    ]


def reasons_needed(game):
    """Win the game with the hint's prover, which takes the easiest proof, and return the reasons used."""
    game.apply(Event(0, Action.OPEN, game.board.centre))
    reasons = set()
    while not game.over:
        odds = find_odds(game.view)
        proof = prove(odds, odds.safe, 0)
        reasons.add(proof.reason)
        game.apply(Event(0, Action.OPEN, proof.cell))
    assert game.outcome is Outcome.WON
    return reasons


@pytest.mark.parametrize(
    ("logic", "hardest"),
    [
        (Logic.SIMPLE, [Reason.SINGLE]),
        (Logic.PAIRS, [Reason.PAIR]),
        (Logic.DEEP, [Reason.GROUP, Reason.COUNT]),
    ],
)
@pytest.mark.parametrize("board", [LEVELS["beginner"], Board(9, 9, 27)], ids=["redrawn", "repaired"])
def test_a_board_needs_the_logic_that_was_asked_for(board, logic, hardest):
    for seed in range(4):
        assert max(reasons_needed(dealt(board, seed, logic=logic))) in hardest


@needs_toollib
@pytest.mark.parametrize(("board", "seeds"), [(EXPERT, 8), (Board(30, 16, 170), 3), (Board(40, 40, 330), 1)])
def test_an_independent_solver_clears_no_guess_boards_without_guessing(board, seeds):
    ms_toollib = pytest.importorskip("ms_toollib")

    for seed in range(seeds):
        game = dealt(board, seed, logic=Logic.ANY)
        assert game.layout.board == board
        safe = [board.centre]
        while safe and not game.over:
            for cell in safe:
                game.apply(Event(0, Action.OPEN, cell))
            chances, _ = ms_toollib.cal_probability_onboard(for_toollib(game.view), board.mines)
            flat = [chance for row in chances for chance in row]
            safe = [
                cell for cell, chance in enumerate(flat) if chance < 1e-12 and game.targets(Action.OPEN, cell)
            ]
        assert game.outcome is Outcome.WON


def test_a_request_that_cannot_be_met_is_refused():
    with pytest.raises(DealingFailed, match="3x3/4"):
        dealt(Board(3, 3, 4), 1, logic=Logic.ANY)
