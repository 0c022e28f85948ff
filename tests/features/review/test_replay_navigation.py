"""Edge cases of moving through a recorded game."""

from dataclasses import replace

import pytest

from minewise.coach.review import review
from minewise.engine.record import Action, Guessing, Record
from minewise.features.review.replay import Replay
from minewise.session.policy import Refused
from tests.support.games import EXPERT, WALL, game_on


def reviewed(*moves, rows=WALL, **rules):
    """Return a replay of the moves, with its review added."""
    record = game_on(rows, *moves, **rules).record
    replay = Replay(record)
    replay.add_review(review(record))
    return replay


def at_each_index(replay, attribute):
    """Return the value of one of the replay's attributes before each event, and at the end."""
    values = []
    for index in range(len(replay.events) + 1):
        replay.jump(index)
        values.append(getattr(replay, attribute))
    return values


def indexes_after(replay, move, arguments):
    """Call `move` with each argument in turn, and return the replay's index after each call."""
    indexes = []
    for argument in arguments:
        move(argument)
        indexes.append(replay.index)
    return indexes


def test_guessing_becomes_classic_once_an_opening_is_undone():
    replay = Replay(game_on(WALL, "1 1", "1 4", Action.UNDO, guessing=Guessing.FAIR).record)
    assert at_each_index(replay, "guessing") == [*[Guessing.FAIR] * 3, Guessing.CLASSIC]


def test_flags_left_and_solved_3bv_follow_the_moves():
    replay = Replay(game_on(WALL, "1 1", "1 4 F", "2 3").record)
    assert at_each_index(replay, "flags_left") == [3, 3, 2, 2]
    assert at_each_index(replay, "solved_bbbv") == [0, 1, 1, 1]


def test_a_game_without_mines_yet_has_no_solved_3bv_and_no_zini_replay():
    blank = Replay(Record(EXPERT))
    assert blank.solved_bbbv == 0
    with pytest.raises(Refused):
        blank.zini_record()


def test_a_step_skips_pauses_and_hints_and_a_leap_moves_at_least_one_event():
    replay = Replay(game_on(WALL, "1 1", Action.HINT, Action.PAUSE, "1 3 F", Action.HINT).record)
    assert indexes_after(replay, replay.step, (1, 1, 1, -1, -1, -1)) == [3, 5, 5, 3, 0, 0]
    assert indexes_after(replay, replay.leap, (0.1, 0.5, -0.1)) == [1, 4, 3]


def test_the_timeline_follows_the_clock_but_spaces_a_scripted_game_evenly():
    played = Replay(game_on(WALL, "1 1", "1 3 F", "1 5", pace=900).record)
    scripted = Replay(game_on(WALL, "1 1", "1 3 F", "1 5", pace=9).record)
    assert played.shares() == [0, 0.5, 1]
    assert scripted.shares() == [0, 1 / 3, 2 / 3]


def test_moving_between_key_moments_wraps_around_at_both_ends():
    replay = reviewed("1 1", "1 1", "1 1", "1 5", pace=100)
    assert indexes_after(replay, replay.next_moment, (1, 1, 1, -1, -1)) == [1, 2, 1, 2, 1]
    with pytest.raises(Refused):
        reviewed("1 1", "1 5", pace=100).next_moment(1)


def test_a_win_that_lost_no_time_opens_at_its_end_and_has_its_summary_at_the_start():
    replay = reviewed("1 1", "1 1", "1 5", pace=0)
    assert replay.most_important_index == 3
    assert at_each_index(replay, "shows_summary") == [True, False, False, False]
    assert not reviewed("1 3").shows_summary


def test_the_coach_comments_on_a_move_only_while_playback_is_paused():
    replay = reviewed("1 1", "1 1", "1 5", pace=100)
    for index in (1, 2):
        replay.jump(index)
        assert replay.commentary()(None).text
        replay.toggle_playback()
        assert replay.index == index
        assert replay.commentary() is None
    replay.jump(3)
    replay.review = replace(replay.review, moves=replay.review.moves[:1])
    assert "first click opened" in replay.commentary()(None).text
    replay.toggle_playback()
    assert replay.index == 0
    assert replay.playing is True


def test_the_speed_stops_at_its_limits_except_when_cycling():
    replay = Replay(game_on(WALL, "1 1").record)
    speeds = []
    for direction in (0, 1, 1, 1, 0, -1):
        replay.change_speed(direction)
        speeds.append(replay.speed)
    assert speeds == [2, 4, 8, 8, 0.25, 0.25]


def test_trying_again_from_the_end_of_an_unfinished_game_keeps_its_last_move():
    replay = Replay(game_on(WALL, "1 1", "1 4").record)
    replay.jump(2)
    assert [event.action for event in replay.try_again().events] == [Action.OPEN, Action.OPEN, Action.HINT]
