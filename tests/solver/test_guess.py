from functools import cache

from hypothesis import assume, given

from minewise.solver.guess import best_guess
from minewise.solver.odds import find_odds
from tests.support import brute


def wins_by_first_cell(view):
    """Map each covered cell to the number of layouts that perfect play wins after opening it."""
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
