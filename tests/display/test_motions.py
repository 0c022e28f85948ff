import pytest

from minewise.display import motions
from minewise.engine.record import Action, Event
from minewise.engine.view import View
from tests.support.games import EXPERT, dealt

ISLAND = View.from_rows([".....", ".111.", ".101.", ".111.", "....."], 3)


def walk(view, cell, *directions):
    frontier_walk = motions.FrontierWalk()
    return [cell := frontier_walk.step(view, cell, direction) for direction in directions]


def test_tab_goes_round_an_opening_one_cell_at_a_time():
    cells = walk(ISLAND, 2, *[1] * 15)
    assert sorted([2, *cells]) == ISLAND.frontier
    assert {ISLAND.board.distance(one, other) for one, other in zip([2, *cells], cells, strict=False)} == {1}


def test_shift_tab_retraces_the_walk_and_then_goes_on_the_other_way():
    assert walk(ISLAND, 2, 1, 1, -1, -1, -1, -1) == [3, 4, 3, 2, 1, 0]


@pytest.mark.parametrize("seed", range(5))
def test_tab_reaches_every_frontier_cell_before_it_repeats_one(seed):
    game = dealt(EXPERT, seed)
    game.apply(Event(0, Action.OPEN, EXPERT.centre))
    frontier = game.view.frontier
    assert sorted(walk(game.view, EXPERT.centre, *[1] * len(frontier))) == frontier


def test_without_a_frontier_the_cursor_stays():
    view = View.from_rows(["..", ".."], 1)
    assert walk(view, 1, 1, -1) == [1, 1]
    assert motions.word(view, 1, 1, 1) == 1


@pytest.mark.parametrize(
    ("cell", "direction", "count", "expected"),
    [(0, 1, 1, 5), (5, 1, 1, 9), (0, 1, 3, 10), (3, -1, 1, 0), (9, -1, 9, 0)],
)
def test_a_word_is_a_run_of_frontier_cells_in_a_row(cell, direction, count, expected):
    assert motions.word(ISLAND, cell, direction, count) == expected
