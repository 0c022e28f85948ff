import pytest
from hypothesis import given, settings

from minewise.engine.view import View
from minewise.solver.budget import Budget
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.games import EXPERT, bot_game, needs_shared, openings, shared_positions


@settings(max_examples=200)
@given(brute.small_games)
def test_odds_equal_brute_force(game):
    odds = find_odds(game.view)
    expected = brute.chances(game.view)
    assert odds.exact
    assert {cell: chance for cell, chance in enumerate(odds.chances) if chance is not None} == pytest.approx(
        expected
    )
    assert odds.safe == [cell for cell, chance in expected.items() if chance == 0]
    assert odds.mines == [cell for cell, chance in expected.items() if chance == 1]


@needs_shared
@pytest.mark.parametrize("name", ["played.jsonl", "hard.jsonl"])
def test_odds_match_the_reference_positions(name):
    for position in shared_positions(name):
        odds = find_odds(View.from_rows(position["rows"], position["mines"]))
        assert odds.exact
        assert odds.chances == pytest.approx(position["p"], abs=1e-8)


def test_flags_are_not_trusted():
    assert find_odds(View.from_rows(["F1."], 1)).chances == [0.5, None, 0.5]


def test_beyond_the_step_limit_odds_are_estimates_and_only_proved_cells_are_certain():
    estimated = 0
    for view, _ in list(openings(bot_game(EXPERT, 1, lucky=True)))[::10]:
        rough = find_odds(view, budget=Budget(0))
        exact = find_odds(view)
        estimated += not rough.exact
        for guess, chance in zip(rough.chances, exact.chances, strict=True):
            assert guess not in (0, 1, None) or guess == chance
    assert estimated > 10


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        ([".3."], 2, "row 1, column 2"),
        (["10", ".."], 1, "row 1, column 1"),
        (["12", ".."], 2, "row 1, column [12]"),
        (["1.", ".."], 2, "row 1, column 1 .* mine count of 2"),
    ],
)
def test_an_impossible_position_names_a_clue(rows, mines, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        find_odds(View.from_rows(rows, mines))
