"""Hints: which move they choose, that their proofs hold, and what they say."""

import pytest
from hypothesis import assume, given, settings

from minewise.coach.annotation import Highlight
from minewise.coach.hint import find_hint
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Record
from minewise.engine.view import View
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason
from tests.support import brute
from tests.support.games import EXPERT, bot_game, openings


def hint_for(rows, mines, near=None):
    return find_hint(find_odds(View.from_rows(rows.split(), mines)), near)


@settings(max_examples=200)
@given(brute.small_games)
def test_the_clues_of_a_hint_alone_prove_it(game):
    view = game.view
    hint = find_hint(find_odds(game.view))
    assert (hint.proof is not None) == (0 in brute.chances(view).values())
    if hint.proof:
        counted = hint.proof.reason is Reason.COUNT
        assert counted or any(hint.cell in brute.around(view.board, clue) for clue in hint.proof.clues)
        assert all(hint.cell not in mines for mines in brute.layouts(view, hint.proof.clues, count=counted))
    else:
        assert hint.risk == pytest.approx(brute.chances(view)[hint.cell])


@given(brute.small_games)
def test_a_hint_does_not_depend_on_the_hidden_mines(game):
    others = [mines for mines in brute.layouts(game.view) if mines != set(game.layout.mines)]
    assume(others)
    layout = Layout.of(game.board.width, game.board.height, others[0])
    twin = Game(Record(layout.board, layout=layout, events=game.record.events))
    assert find_hint(find_odds(twin.view)) == find_hint(find_odds(game.view))


@pytest.mark.slow
def test_a_group_proof_needs_every_one_of_its_clues():
    groups = 0
    for view in (brute.small_game(seed).view for seed in range(1500)):
        odds = find_odds(view)
        proof = find_hint(odds).proof if odds.safe else None
        if proof and len(proof.steps) == 1 and proof.reason is Reason.GROUP:
            groups += 1
            for spare in proof.clues:
                rest = [clue for clue in proof.clues if clue != spare]
                unseen = not any(proof.cell in brute.around(view.board, clue) for clue in rest)
                assert unseen or any(proof.cell in mines for mines in brute.layouts(view, rest, count=False))
    assert groups


def test_a_hint_shows_the_area_then_the_clues_then_the_reasoning_then_the_move():
    where, clues, reasoning, move = hint_for("F1. 11. ...", 1).steps
    assert set(where.highlights.values()) == {Highlight.AREA}
    assert set(clues.highlights.values()) == {Highlight.CLUE}
    assert reasoning.text.endswith("so (1,3), (2,3) and (3,3) are safe.")
    assert move.text.startswith("Open (")


@pytest.mark.parametrize(
    ("rows", "mines", "name"),
    [
        ("11. ... ...", 3, "1-1 pattern"),
        ("121 ... ...", 3, "1-2-1 pattern"),
        ("1221 .... ....", 4, "1-2-2-1 pattern"),
    ],
)
def test_patterns_are_named(rows, mines, name):
    assert name in hint_for(rows, mines).text


def test_a_hint_can_reason_from_the_mine_count():
    hint = hint_for(".1..", 1)
    assert hint.cell == 3
    assert hint.text == "1 mine is left and the 1 at (1,2) needs it, so (1,4) is safe. Open (1,4)."


def test_the_nearest_of_equally_easy_moves_is_chosen():
    assert [hint_for("0......0", 1, near).cell for near in (0, 7)] == [1, 6]


def test_a_wrong_flag_is_pointed_out_before_any_other_move():
    assert (
        hint_for("0.....F0", 1, 0).steps[-1].text
        == "The flag at (1,7) is wrong: remove it and open the cell."
    )


def test_a_hint_says_when_nothing_is_safe_and_gives_the_risk():
    text = hint_for("11 ..", 1).text
    assert "No cell can be proved safe" in text
    assert "50%" in text


def test_hints_are_ascii_and_following_them_never_loses():
    played = bot_game(EXPERT, 4, lucky=True)
    for view, _ in list(openings(played))[::3]:
        hint = find_hint(find_odds(view))
        assert all(step.text.isascii() for step in hint.steps)
        assert hint.risk or not played.layout.is_mine[hint.cell]
