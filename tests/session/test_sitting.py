"""One game after another, and the history's commands."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from minewise.engine.gestures import Click
from minewise.engine.record import Action, FirstClick, Origin, Record
from minewise.session.history import History
from minewise.session.last_words import last_words
from minewise.session.new_game import today
from minewise.session.policy import Refused, Unconfirmed
from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver
from minewise.storage.history import GameFilter
from minewise.storage.settings import Settings
from minewise.storage.statistics import Best
from tests.support.games import EXPERT, WALL, game_on

WON, LOST = (0, 4), (0, 7)


def play(sitting, *cells, **header):
    sitting.start(game_on(WALL, **header).record, 0)
    for second, cell in enumerate(cells):
        sitting.session.play(Click(Action.OPEN, cell), second)
    return sitting.session


def rows(sitting):
    """Oldest first."""
    return History(sitting).page(GameFilter(descending=False), 0).games


def rule(sitting):
    return sitting.session.game.header.first_click


@pytest.mark.parametrize("started", [False, True])
def test_a_changed_first_click_holds_after_a_restart(home, started):
    with closing(Autosaver(home)) as autosaver:
        autosaver.save_settings(replace(autosaver.settings, first_click=FirstClick.ANY))
        sitting = Sitting(autosaver)
        sitting.start(Record(EXPERT, first_click=FirstClick.ANY, seed="1"), 0)
        if started:
            sitting.session.play(Click(Action.OPEN, 0), 0)
            assert not sitting.session.game.over
        sitting.change_settings(replace(sitting.settings, first_click=FirstClick.OPENING), 0)
    with closing(Autosaver(home)) as autosaver:
        autosaver.load_settings()
        sitting = Sitting(autosaver)
        sitting.launch(None, 0)
        assert rule(sitting) is (FirstClick.ANY if started else FirstClick.OPENING)
        sitting.new_board(0, confirmed=True)
        assert rule(sitting) is FirstClick.OPENING


def test_a_first_click_from_the_command_line_holds_until_the_setting_changes(sitting):
    sitting = Sitting(sitting.autosaver, first_click=FirstClick.ANY)
    sitting.launch(Record(EXPERT, first_click=FirstClick.ANY), 0)
    sitting.new_board(0, confirmed=True)
    assert rule(sitting) is FirstClick.ANY
    sitting.change_settings(replace(sitting.settings, first_click=FirstClick.SAFE), 0)
    assert rule(sitting) is FirstClick.SAFE


def test_a_seeded_run_goes_on_with_other_boards(sitting):
    sitting.launch(Record(EXPERT, origin=Origin.SEEDED, seed="7/0"), 0)
    layouts = []
    for _ in range(3):
        sitting.session.play(Click(Action.OPEN, 0), 0)
        layouts.append(sitting.session.game.layout.mines)
        sitting.new_board(0, confirmed=True)
    assert (len(set(map(tuple, layouts))), sitting.session.game.header.seed) == (3, "7/3")


@pytest.mark.parametrize(
    "origin", [Origin.DEALT, Origin.RETRIED, Origin.SEEDED, Origin.SUPPLIED, Origin.DAILY]
)
def test_only_a_dealt_game_sets_a_best(sitting, origin):
    won = play(sitting, *WON, origin=origin)
    assert sitting.standing(won).bests == ([Best.TIME] if origin is Origin.DEALT else [])


def test_a_second_try_at_the_daily_is_told_and_never_counts(sitting):
    daily = {"origin": Origin.DAILY, "seed": today().isoformat()}
    assert play(sitting, *LOST, **daily).snapshot(0).label == "daily"
    with pytest.raises(Refused, match="first try stays"):
        History(sitting).delete(rows(sitting)[0], 0, confirmed=True)
    second = play(sitting, *WON, **daily).snapshot(0)
    assert (second.second_try, second.label) == (True, "practice")
    assert sitting.autosaver.flushed_store().statistics(today()).daily_streak == 0


def test_an_old_first_try_can_be_deleted_after_the_later_ones(sitting):
    for cells in (LOST, WON):
        play(sitting, *cells, origin=Origin.DAILY, seed=(today() - timedelta(1)).isoformat())
    assert [game.decides_streak for game in rows(sitting)] == [True, False]
    for _ in range(2):
        History(sitting).delete(rows(sitting)[-1], 0, confirmed=True)()
    assert rows(sitting) == []


def test_the_history_asks_before_it_abandons_the_running_game(sitting):
    play(sitting, 0)
    running, history = play(sitting, 0), History(sitting)
    abandoned, current = rows(sitting)
    for command in (history.retry, history.play_on):
        with pytest.raises(Unconfirmed):
            command(abandoned, confirmed=False)
    sitting.start(history.play_on(current, confirmed=False)(), 0)
    assert sitting.session is running


def test_a_lost_game_that_is_played_on_is_not_over(sitting):
    session, history = play(sitting, *LOST), History(sitting)
    session.undo(9, confirmed=True)
    (game,) = rows(sitting)
    with pytest.raises(Refused, match="give its mines away"):
        history.reveal(game)
    assert history.play_on(game, confirmed=False)().id == session.game.header.id
    sitting.new_board(10, confirmed=True)
    assert history.play_on(rows(sitting)[0], confirmed=False)().origin is Origin.RETRIED


def test_a_deleted_game_does_not_come_back(sitting):
    play(sitting, *LOST)
    History(sitting).delete(rows(sitting)[0], 0, confirmed=True)()
    sitting.session.undo(9, confirmed=True)
    assert rows(sitting) == []


def test_the_last_words_on_a_game_have_a_time_limit(monkeypatch):
    record = game_on("..*.. ..*.. ..*..", "1 1", "1 5").record
    assert "left to the review" not in last_words(record, Settings()).remark.text
    monkeypatch.setattr("minewise.session.last_words._VERDICT_S", -1)
    assert "left to the review" in last_words(record, Settings()).remark.text
