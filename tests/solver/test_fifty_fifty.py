from hypothesis import assume, given

from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget
from minewise.solver.fifty_fifty import fifty_fifty, swaps_at
from minewise.solver.fifty_fifty_risk import fifty_fifty_risks
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import find_odds
from tests.support import brute


def test_a_fifty_fifty_is_found_in_a_pair_and_in_a_block():
    assert fifty_fifty(find_odds(View.from_rows(["11", ".."], 1)), 2, Budget()) == {2, 3}
    block = View.from_rows(["..1", "..2", "12."], 3)
    assert fifty_fifty(find_odds(block), 0, Budget()) == {0, 1, 3, 4}


def test_even_odds_that_a_later_number_could_resolve_are_not_a_fifty_fifty():
    odds = find_odds(View.from_rows(["11.", "...", "..."], 2))
    assert odds.chances[3] == 0.5
    assert fifty_fifty(odds, 3, Budget()) is None


def test_no_number_distinguishes_the_two_placements_of_a_reported_fifty_fifty():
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


@given(brute.small_games)
def test_the_fifty_fifty_risk_counts_the_layouts_with_an_unresolvable_swap(game):
    odds = find_odds(game.view)
    board = game.board
    unknown = cells_of(odds.position.unknown)
    layouts = [set(mines) for mines in brute.layouts(game.view)]
    assume(unknown and not odds.safe)
    counts = LayoutCounts.of(odds.position.clues(), len(unknown), odds.position.mines_left, Budget())
    for cell, risk in fifty_fifty_risks(odds, counts, unknown, Budget()).items():
        hidden = [
            sum(swap.one | swap.witnesses(board) <= mines and not swap.other & mines for mines in layouts)
            for swap in swaps_at(board, cell)
            if swap.one | swap.other <= {*unknown} and len(swap.witnesses(board) - {*odds.mines}) <= 2
        ]
        assert risk.shares[0] == max(hidden, default=0) / len(layouts)
