from collections import Counter
from random import Random
from statistics import fmean

import pytest

from minewise.autoplay import play_games, win_rate_interval
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Logic, Record
from minewise.engine.view import View
from minewise.solver.bot import first_move
from minewise.solver.endgame import Limits
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.immortal import spared, worth


def test_the_bot_opens_in_a_corner_or_further_in():
    expert = LEVELS["expert"]
    assert expert.place(first_move(expert, FirstClick.SAFE)) == (1, 1)
    assert expert.place(first_move(expert, FirstClick.OPENING)) == (4, 4)


def test_the_bot_wins_every_no_guess_board():
    assert all(play_games(Record(LEVELS["expert"], logic=Logic.ANY), 1, 10, 1))


def test_the_win_rate_interval_is_the_wilson_score_interval():
    assert [round(bound, 4) for bound in win_rate_interval(40, 100)] == [0.3094, 0.498]


def test_the_layout_that_spares_the_benchmark_bot_is_drawn_uniformly():
    view = View.from_rows(["1....", ".....", "....1"], 4)
    odds = find_odds(view)
    layouts = [set(mines) for mines in brute.layouts(view)]
    for cell in (1, 7):
        random = Random(cell)
        olds = random.choices([mines for mines in layouts if cell in mines], k=1500)
        drawn = Counter(frozenset(spared(odds, old, cell, str(n))) for n, old in enumerate(olds))
        allowed = [frozenset(mines) for mines in layouts if cell not in mines]
        expected = len(olds) / len(allowed)
        chi_square = sum((drawn[mines] - expected) ** 2 / expected for mines in allowed)
        assert set(drawn) <= set(allowed)
        assert chi_square < len(allowed) + 4 * (2 * len(allowed)) ** 0.5


@pytest.mark.parametrize("endgame_layouts", [0, 20])
def test_the_benchmark_estimate_agrees_with_the_actual_win_rate(monkeypatch, endgame_layouts):
    monkeypatch.setattr(Limits, "allow", lambda limits, counts, unknown: counts.layouts <= endgame_layouts)
    monkeypatch.setattr("tests.support.immortal._early_guesses", {})
    record = Record(Board(4, 3, 3), first_click=FirstClick.SAFE)
    games = 400
    low, high = win_rate_interval(sum(play_games(record, 1, games, 1)), games)
    assert low < fmean(worth(record, 1, index) for index in range(games)) < high
