import pytest

from minewise.coach.annotation import Highlight
from minewise.engine.board import LEVELS
from minewise.engine.record import Action, Event
from minewise.features.game.tutorial import current_step
from minewise.ui.controls import Controls
from tests.support.games import dealt, game_on

BEGINNER = LEVELS["beginner"]
CORNER = "..... ..... ..*.. ..... *...*"


def cells_lit(step, highlight):
    return [cell for cell, role in step.annotation.highlights.items() if role == highlight]


def opened(seed):
    game = dealt(BEGINNER, seed)
    game.apply(Event(0, Action.OPEN, BEGINNER.centre))
    return game


def test_following_the_steps_never_loses_and_nearly_always_reaches_a_chord():
    chords = 0
    games = [game for seed in range(100) if not (game := opened(seed)).over]
    for game in games:
        while mines := cells_lit(step := current_step(game.view, BEGINNER.centre), Highlight.MINE):
            assert all(game.layout.is_mine[cell] for cell in mines)
            for cell in mines:
                game.apply(Event(0, Action.FLAG, cell))
        if step.number == 3:
            assert not any(game.layout.is_mine[cell] for cell in cells_lit(step, Highlight.SAFE))
            chords += bool(game.apply(Event(0, Action.CHORD, step.annotation.focus)))
    assert chords > 0.85 * len(games)


@pytest.mark.parametrize("seed", range(20))
def test_a_wrong_flag_never_leads_to_a_chord_on_a_mine(seed):
    for cell in range(BEGINNER.cells):
        game = opened(seed)
        game.apply(Event(0, Action.FLAG, cell))
        if not game.over:
            step = current_step(game.view, cell)
            assert not any(game.layout.is_mine[one] for one in cells_lit(step, Highlight.SAFE))


def test_a_number_is_explained_with_all_its_neighbours_lit():
    game = game_on(CORNER, "2 2")
    step = current_step(game.view, 0)
    assert Controls().plain(step.annotation.text).startswith("The 1 at (2,2) counts the mines around it.")
    assert sorted(cells_lit(step, Highlight.AREA)) == sorted(game.board.neighbours(6))
