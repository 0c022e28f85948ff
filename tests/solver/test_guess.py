from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import pytest
from hypothesis import assume, given

from minewise.autoplay import play_games, win_rate_interval
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Logic, Record
from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.bot import first_move
from minewise.solver.budget import Budget
from minewise.solver.endgame import Limits
from minewise.solver.fifty_fifty import fifty_fifty, swaps_at
from minewise.solver.fifty_fifty_risk import dooms
from minewise.solver.guess import best_guess
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.immortal import spared, worth


def wins_by_first_cell(view):
    """On how many layouts perfect play wins after each first cell."""
    near = {cell: brute.around(view.board, cell) for cell in brute.covered(view)}

    def after(cell, layouts):
        groups = {}
        for mines in layouts:
            if cell not in mines:
                groups.setdefault(len(mines & near[cell]), []).append(mines)
        return list(map(tuple, groups.values()))

    @cache
    def wins(layouts):
        splits = [groups for cell in near if (groups := after(cell, layouts)) != [layouts]]
        return 1 if len(layouts) == 1 else max(sum(map(wins, groups)) for groups in splits)

    layouts = tuple(map(frozenset, brute.layouts(view)))
    return {cell: sum(map(wins, after(cell, layouts))) for cell in near}


@given(brute.small_games)
def test_the_endgame_is_played_perfectly(game):
    odds = find_odds(game.view)
    assume(not odds.safe and len(brute.layouts(game.view)) <= 40)
    wins = wins_by_first_cell(game.view)
    assert wins[best_guess(odds)] == max(wins.values())


def test_a_pair_and_a_block_are_found():
    assert fifty_fifty(find_odds(View.from_rows(["11", ".."], 1)), 2, Budget()) == {2, 3}
    block = View.from_rows(["..1", "..2", "12."], 3)
    assert fifty_fifty(find_odds(block), 0, Budget()) == {0, 1, 3, 4}


def test_even_odds_that_a_later_number_could_settle_are_no_fifty_fifty():
    odds = find_odds(View.from_rows(["11.", "...", "..."], 2))
    assert odds.chances[3] == 0.5
    assert fifty_fifty(odds, 3, Budget()) is None


def test_no_number_can_tell_the_ways_of_a_claimed_fifty_fifty_apart():
    claims = 0
    for view in (brute.small_game(seed).view for seed in range(400)):
        odds = find_odds(view)
        for cell in brute.covered(view):
            if cells := fifty_fifty(odds, cell, Budget()):
                claims += 1
                layouts = brute.layouts(view)
                for mines in layouts:
                    twin = mines ^ cells
                    assert twin in layouts
                    for other in set(range(view.board.cells)) - mines - cells:
                        near = brute.around(view.board, other)
                        assert len(near & mines) == len(near & twin)
    assert claims > 20


def test_the_bot_opens_in_a_corner_or_further_in():
    expert = LEVELS["expert"]
    assert expert.place(first_move(expert, FirstClick.SAFE)) == (1, 1)
    assert expert.place(first_move(expert, FirstClick.OPENING)) == (4, 4)


def test_the_bot_wins_every_no_guess_board():
    assert all(play_games(Record(LEVELS["expert"], logic=Logic.ANY), 1, 10, 1))


def test_the_interval_is_wilsons():
    assert [round(bound, 4) for bound in win_rate_interval(40, 100)] == [0.3094, 0.498]


def test_a_spared_layout_is_a_uniform_draw():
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
def test_a_games_worth_has_the_mean_of_plain_wins(monkeypatch, endgame_layouts):
    monkeypatch.setattr(Limits, "admit", lambda limits, counts, unknown: counts.layouts <= endgame_layouts)
    monkeypatch.setattr("tests.support.immortal._early_guesses", {})
    record = Record(Board(4, 3, 3), first_click=FirstClick.SAFE)
    games = 400
    low, high = win_rate_interval(sum(play_games(record, 1, games, 1)), games)
    assert low < fmean(worth(record, 1, index) for index in range(games)) < high


@given(brute.small_games)
def test_a_doomed_share_counts_the_layouts_in_which_a_swap_is_hidden(game):
    odds = find_odds(game.view)
    board = game.board
    unknown = cells_of(odds.position.unknown)
    layouts = [set(mines) for mines in brute.layouts(game.view)]
    assume(unknown and not odds.safe)
    counts = LayoutCounts.of(odds.position.clues(), len(unknown), odds.position.mines_left, Budget())
    for cell, doom in dooms(odds, counts, unknown, Budget()).items():
        hidden = [
            sum(swap.one | swap.witnesses(board) <= mines and not swap.other & mines for mines in layouts)
            for swap in swaps_at(board, cell)
            if swap.one | swap.other <= {*unknown} and len(swap.witnesses(board) - {*odds.mines}) <= 2
        ]
        assert doom.shares[0] == max(hidden, default=0) / len(layouts)
