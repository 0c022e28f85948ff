from dataclasses import replace
from itertools import product
from random import Random

import pytest

from minewise.coach.why import Status, easiest_move, may_extend_past_edges, why
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, View, is_open
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.contradictions import clashing_numbers
from minewise.solver.odds import find_odds
from minewise.solver.prospects import best_guesses, prospects
from minewise.solver.solution import solve
from tests.support import brute


def position_of(rows, mines=None, cut=""):
    return replace(
        PartialPosition.of(View.from_rows(rows.split(), 0)),
        mines=mines,
        cut=frozenset(map(Side, cut.split())),
    )


def small_position(seed):
    """Return a random part of a small board, with or without a total.

    About one in five has a wrong number.
    """
    random = Random(seed)
    top = random.randint(0, 1)
    left = random.randint(0, 1)
    height = random.randint(1, 2)
    width = random.randint(2, 4)
    cut = {
        Side.TOP: top,
        Side.LEFT: left,
        Side.BOTTOM: random.random() < 0.3,
        Side.RIGHT: random.random() < 0.3,
    }
    whole = list(product(range(top + height + cut[Side.BOTTOM]), range(left + width + cut[Side.RIGHT])))
    mines = {place for place in whole if random.random() < 0.3}
    faces = [
        COVERED
        if (y, x) in mines or random.random() < 0.35
        else sum((y + dy, x + dx) in mines for dy, dx in product((-1, 0, 1), repeat=2))
        + (random.random() < 0.05)
        for y, x in product(range(top, top + height), range(left, left + width))
    ]
    total = random.choice([None, None, len(mines), max(0, len(mines) - 1)])
    return PartialPosition(width, height, bytes(faces), total, frozenset(side for side in cut if cut[side]))


def all_layouts(position):
    """Yield every layout of the position and its unseen lines. Any remaining mines may lie beyond those."""
    view = position.view()
    cells = brute.covered(view)
    clues = [n for n, face in enumerate(view.faces) if is_open(face)]
    needs = [(brute.around(view.board, clue), view.faces[clue]) for clue in clues]
    for bits in product((0, 1), repeat=len(cells)):
        mines = {cell for cell, bit in zip(cells, bits, strict=True) if bit}
        total_fits = position.mines is None or (
            len(mines) <= position.mines if position.cut else len(mines) == position.mines
        )
        if total_fits and all(len(mines & block) == number for block, number in needs):
            yield mines


@pytest.mark.slow
def test_answers_are_sound_and_complete_and_examples_fit():
    seen = set()
    for position in (one for one in map(small_position, range(400)) if one.view().faces.count(COVERED) <= 11):
        view = position.view()
        layouts = list(all_layouts(position))
        if not layouts:
            with pytest.raises(ImpossiblePosition):
                solve(position)
            clash = clashing_numbers(view)
            assert bool(clash) == (not list(all_layouts(replace(position, mines=None))))
            assert not clash or not brute.layouts(view, clash, count=False)
            seen.add("impossible")
            continue
        solution = solve(position)
        cells = [cell for cell in brute.covered(view) if position.own_cell(view.board, cell) is not None]
        assert solution.safe == [cell for cell in cells if not any(cell in mines for mines in layouts)]
        assert solution.mines == [cell for cell in cells if all(cell in mines for mines in layouts)]
        assert not solution.safe or easiest_move(solution).cell in solution.safe
        for cell in cells:
            found = why(solution, cell)
            seen.add((found.status, position.mines is None, bool(position.cut)))
            if not position.has_odds:
                assert " left" not in found.text.replace("cell left", "").replace("cells left", "")
            if found.status is Status.UNKNOWN:
                with_mine, without_mine = found.examples
                assert with_mine in layouts
                assert cell in with_mine
                assert without_mine in layouts
                assert cell not in without_mine
                numbers = {
                    len(mines & brute.around(view.board, cell)) for mines in layouts if cell not in mines
                }
                assert found.only_number == (min(numbers) if len(numbers) == 1 else None)
    assert len(seen) == 13


def test_a_cut_edge_is_not_treated_as_a_wall():
    wall = solve(position_of("... 11."))
    cut = solve(position_of("... 11.", cut="left"))
    assert wall.safe == [2, 5]
    assert cut.safe == []
    assert why(solve(position_of("... 11. ...", cut="right")), 2).text.startswith("(1,3) is safe. ")
    assert may_extend_past_edges(position_of("... 31."))
    assert not may_extend_past_edges(position_of("... .0. .8. ..."))


def test_a_fifty_fifty_is_marked():
    found = why(solve(position_of(".. 11 00", 1)), 0)
    assert found.fifty == {0, 1}
    assert found.only_number == 1


def wins(view, layouts, cell):
    """Return the number of layouts that perfect play wins after opening `cell`."""
    by_number = {}
    for mines in layouts:
        if cell not in mines:
            by_number.setdefault(len(mines & brute.around(view.board, cell)), []).append(mines)
    faces = bytearray(view.faces)
    faces[cell] = 0
    after = View(view.board, bytes(faces))
    return sum(
        1 if len(same) == 1 else max(wins(after, same, one) for one in brute.covered(after))
        for same in by_number.values()
    )


def test_the_chances_of_a_guess_agree_with_brute_force():
    views = [
        view for view in (brute.small_game(seed).view for seed in range(150)) if len(brute.covered(view)) <= 6
    ]
    views = [view for view in views if not find_odds(view).safe]
    assert len(views) > 5
    for view in views:
        odds = find_odds(view)
        layouts = brute.layouts(view)
        found = prospects(odds, [cell for cell in brute.covered(view) if odds.risk(cell) < 1])
        for cell, _, progress, winning in found:
            assert winning == pytest.approx(wins(view, layouts, cell) / len(layouts))
            block = brute.around(view.board, cell)
            others = set(brute.covered(view)) - {cell}
            alive = [mines for mines in layouts if cell not in mines]
            alike = ([one for one in alive if len(one & block) == len(mines & block)] for mines in alive)
            good = sum(len(same) == 1 or bool(others.difference(*same)) for same in alike)
            assert progress == pytest.approx(good / len(layouts))
        assert best_guesses(odds)[0].winning == max(one.winning for one in found)
