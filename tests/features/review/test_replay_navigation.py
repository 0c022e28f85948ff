"""Moving through a recorded game, at the edges."""

from dataclasses import replace

import pytest

from minewise.coach.review import review
from minewise.engine.record import Action, Guessing, Record
from minewise.features.review.replay import Replay
from minewise.session.policy import Refused
from tests.support.games import EXPERT, WALL, game_on


def reviewed(*moves, rows=WALL, **rules):
    replay = Replay(record := game_on(rows, *moves, **rules).record)
    replay.add_review(review(record))
    return replay


def at_each(replay, look):
    return [replay.jump(index) or look(replay) for index in range(len(replay.events) + 1)]


def test_guessing_is_classic_from_an_undone_opening_on():
    replay = Replay(game_on(WALL, "1 1", "1 4", Action.UNDO, guessing=Guessing.FAIR).record)
    assert at_each(replay, lambda one: one.guessing) == [*[Guessing.FAIR] * 3, Guessing.CLASSIC]


def test_flags_left_and_solved_3bv_follow_the_moves():
    replay = Replay(game_on(WALL, "1 1", "1 4 F", "2 3").record)
    assert at_each(replay, lambda one: (one.flags_left, one.solved_bbbv)) == [(3, 0), (3, 1), (2, 1), (2, 1)]
    blank = Replay(Record(EXPERT))
    assert blank.solved_bbbv == 0
    with pytest.raises(Refused):
        blank.zini_record()


def test_a_step_passes_over_pauses_and_help_and_a_leap_moves_at_least_one():
    replay = Replay(game_on(WALL, "1 1", Action.HINT, Action.PAUSE, "1 3 F", Action.HINT).record)
    assert [replay.step(way) or replay.index for way in (1, 1, 1, -1, -1, -1)] == [3, 5, 5, 3, 0, 0]
    assert [replay.leap(share) or replay.index for share in (0.1, 0.5, -0.1)] == [1, 4, 3]


def test_the_timeline_follows_the_clock_unless_a_script_played():
    played, scripted = (Replay(game_on(WALL, "1 1", "1 3 F", "1 5", pace=pace).record) for pace in (900, 9))
    assert played.shares() == [0, 0.5, 1]
    assert scripted.shares() == [0, 1 / 3, 2 / 3]


def test_key_moments_are_walked_round_both_ends():
    replay = reviewed("1 1", "1 1", "1 1", "1 5", pace=100)
    assert [replay.next_moment(way) or replay.index for way in (1, 1, 1, -1, -1)] == [1, 2, 1, 2, 1]
    with pytest.raises(Refused):
        reviewed("1 1", "1 5", pace=100).next_moment(1)


def test_a_win_that_lost_no_time_opens_at_its_end_and_has_its_summary_at_the_start():
    replay = reviewed("1 1", "1 1", "1 5", pace=0)
    assert replay.what_matters == 3
    assert at_each(replay, lambda one: one.shows_summary) == [True, *[False] * 3]
    assert not reviewed("1 3").shows_summary


def test_the_coach_speaks_of_a_move_only_while_the_playback_stands():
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


def test_speeds_stop_at_their_ends_unless_they_go_round():
    replay = Replay(game_on(WALL, "1 1").record)
    assert [replay.change_speed(way) or replay.speed for way in (0, 1, 1, 1, 0, -1)] == [
        2,
        4,
        8,
        8,
        0.25,
        0.25,
    ]


def test_trying_again_from_the_end_of_an_unfinished_game_keeps_its_last_move():
    replay = Replay(game_on(WALL, "1 1", "1 4").record)
    replay.jump(2)
    assert [event.action for event in replay.try_again().events] == [Action.OPEN, Action.OPEN, Action.HINT]
