"""Jumping through a recorded game, playing it back, and trying it again."""

from random import Random
from unittest.mock import patch

import pytest

from minewise.coach.review import review
from minewise.engine.board import LEVELS
from minewise.engine.game import Game, game_before
from minewise.engine.record import Action
from minewise.features.review.replay import Replay
from tests.support.games import WALL, bot_game, game_on

UNDONE = game_on(WALL, "1 1", "1 4 F", "2 3", Action.UNDO, Action.UNDO, Action.HINT, "1 5").record


@pytest.mark.parametrize("record", [UNDONE, bot_game(LEVELS["intermediate"], 1, lucky=True).record])
def test_a_jump_shows_the_same_faces_as_the_game_without_applying_events(record):
    replay = Replay(record)
    count = len(record.events)
    replay.add_review(review(record))
    for index in Random(1).choices(range(count), k=60):
        with patch.object(Game, "apply", None):
            replay.jump(index)
            commentary = replay.commentary()
            assert commentary is None or commentary(None).text
        assert replay.faces == game_before(record, index).faces


@pytest.mark.parametrize(("index", "row"), [(0, "....."), (2, "02.F."), (3, "02.F."), (7, "02...")])
def test_trying_again_keeps_the_starting_cell_and_gives_an_unfinished_assisted_game(index, row):
    replay = Replay(UNDONE)
    replay.jump(index)
    game = Game(replay.try_again())
    assert game.header.start == 0
    assert game.view.rows[0] == row
    assert game.over is False
    assert game.assisted is True


def test_playback_runs_by_the_clock_and_stops_at_the_end():
    replay = Replay(UNDONE)
    replay.toggle_playback()
    replay.change_speed(1)
    replay.advance(0.75)
    assert replay.index == 2
    assert replay.playing is True
    replay.advance(9)
    assert replay.upcoming is None
    assert replay.playing is False
    assert replay.clock_ms == 6000


def test_a_replay_opens_at_the_fatal_move_or_the_costliest_moment():
    assert Replay(UNDONE).most_important_index == 2
    replay = Replay(game_on(WALL, "1 1", "1 2 C", "1 2 C", "1 4", "2 4", "1 5", pace=2000).record)
    assert replay.most_important_index == 6
    replay.add_review(review(replay.record))
    assert replay.most_important_index == 3


def test_the_solved_3bv_of_a_puzzle_excludes_the_cells_that_were_given():
    replay = Replay(game_on("..*.. ..*.. ..*..", "1 1", "1 5", given=1).record)
    at_the_start = replay.solved_bbbv
    replay.jump(2)
    assert at_the_start == 0
    assert replay.solved_bbbv == 1
