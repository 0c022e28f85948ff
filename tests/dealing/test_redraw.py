from collections import Counter
from math import sqrt

import pytest
from hypothesis import given

from minewise.dealing.redraw import redraw
from minewise.engine.view import View
from minewise.solver import ordering
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.games import EXPERT, bot_game, openings

DRAWS_PER_LAYOUT = 25


def undecided_cells(odds):
    return [cell for cell, chance in enumerate(odds.chances) if chance not in (None, 0, 1)]


def assert_uniform(view, wanted):
    fitting = [mines for mines in brute.layouts(view) if all((c in mines) == wanted[c] for c in wanted)]
    odds = find_odds(view)
    draws = range(DRAWS_PER_LAYOUT * len(fitting))
    drawn = Counter(frozenset(redraw(odds, wanted, str(seed)).mines) for seed in draws)
    assert set(drawn) == set(map(frozenset, fitting))
    chi_square = sum((count - DRAWS_PER_LAYOUT) ** 2 / DRAWS_PER_LAYOUT for count in drawn.values())
    assert chi_square <= len(drawn) + 4 * sqrt(2 * len(drawn))


@pytest.mark.parametrize("is_mine", [False, True])
@pytest.mark.slow
def test_small_positions_are_redrawn_uniformly(is_mine):
    views = [brute.small_game(seed).view for seed in range(60)]
    views = [view for view in views if 4 <= len(brute.layouts(view)) <= 80]
    assert len(views) > 15
    for number, view in enumerate(views):
        cells = undecided_cells(find_odds(view))
        assert_uniform(view, {cells[number % len(cells)]: is_mine})


def test_components_with_variable_mine_counts_are_redrawn_uniformly():
    assert_uniform(View.from_rows([".1.1..1.1..", "..........."], 4), {21: False})


@given(brute.small_games)
def test_a_redrawn_layout_fits_the_numbers_regardless_of_flags(game):
    odds = find_odds(game.view)
    for cell in undecided_cells(odds)[:1]:
        assert set(redraw(odds, {cell: False}, "").mines) in brute.layouts(game.view)


def test_the_order_in_which_the_solver_counts_changes_no_layout(monkeypatch):
    views = [view for view, _ in openings(bot_game(EXPERT, 3, lucky=True))][::9]
    cases = [
        (odds, {cell: False}, "1") for odds in map(find_odds, views) for cell in undecided_cells(odds)[:1]
    ]
    before = [redraw(*case) for case in cases]

    def backwards(clues, budget):
        return [boxes[::-1] for boxes in ordering.components(clues, budget)][::-1]

    monkeypatch.setattr("minewise.solver.sweep.components", backwards)
    assert before != []
    assert [redraw(*case) for case in cases] == before
