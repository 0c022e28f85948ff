"""One game after another, and the history's commands."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from minewise.engine.gestures import Click
from minewise.engine.record import Action, FirstClick, Origin, Record
from minewise.features.history.past_games import History
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Refused
from minewise.session.post_game_message import post_game_message
from minewise.storage.autosaver import Autosaver
from minewise.storage.game_list import GameFilter
from minewise.storage.settings import Settings
from minewise.storage.statistics import Best
from tests.support.games import EXPERT, WALL, game_on

WON = (0, 4)
LOST = (0, 7)


def play(session, *cells, **header):
    session.start(game_on(WALL, **header).record, 0)
    for second, cell in enumerate(cells):
        session.active_game.play(Click(Action.OPEN, cell), second)
    return session.active_game


def rows(session):
    """Oldest first."""
    return History.of(session).page(GameFilter(descending=False), 0).games


def rule(session):
    return session.active_game.game.header.first_click


@pytest.mark.parametrize("started", [False, True])
def test_a_changed_first_click_holds_after_a_restart(home, started):
    with closing(Autosaver(home)) as autosaver:
        autosaver.save_settings(replace(autosaver.settings, first_click=FirstClick.ANY))
        session = PlayerSession(autosaver)
        session.start(Record(EXPERT, first_click=FirstClick.ANY, seed="1"), 0)
        if started:
            session.active_game.play(Click(Action.OPEN, 0), 0)
            assert not session.active_game.game.over
        session.change_settings(replace(session.settings, first_click=FirstClick.OPENING), 0)
    with closing(Autosaver(home)) as autosaver:
        autosaver.load_settings()
        session = PlayerSession(autosaver)
        session.launch(None, 0)
        assert rule(session) is (FirstClick.ANY if started else FirstClick.OPENING)
        session.new_board(0, confirmed=True)
        assert rule(session) is FirstClick.OPENING


def test_a_first_click_from_the_command_line_holds_until_the_setting_changes(session):
    session = PlayerSession(session.autosaver, first_click=FirstClick.ANY)
    session.launch(Record(EXPERT, first_click=FirstClick.ANY), 0)
    session.new_board(0, confirmed=True)
    assert rule(session) is FirstClick.ANY
    session.change_settings(replace(session.settings, first_click=FirstClick.SAFE), 0)
    assert rule(session) is FirstClick.SAFE


def test_a_seeded_run_goes_on_with_other_boards(session):
    session.launch(Record(EXPERT, origin=Origin.SEEDED, seed="7/0"), 0)
    layouts = []
    for _ in range(3):
        session.active_game.play(Click(Action.OPEN, 0), 0)
        layouts.append(session.active_game.game.layout.mines)
        session.new_board(0, confirmed=True)
    assert len(set(map(tuple, layouts))) == 3
    assert session.active_game.game.header.seed == "7/3"


@pytest.mark.parametrize(
    "origin", [Origin.DEALT, Origin.RETRIED, Origin.SEEDED, Origin.SUPPLIED, Origin.DAILY]
)
def test_only_a_dealt_game_sets_a_best(session, origin):
    won = play(session, *WON, origin=origin)
    assert session.best_comparison(won).bests == ([Best.TIME] if origin is Origin.DEALT else [])


def test_a_second_try_at_the_daily_is_told_and_never_counts(session):
    daily = {"origin": Origin.DAILY, "seed": today().isoformat()}
    assert play(session, *LOST, **daily).snapshot(0).label == "daily"
    with pytest.raises(Refused, match="first try stays"):
        History.of(session).delete(rows(session)[0], 0, confirmed=True)
    second = play(session, *WON, **daily).snapshot(0)
    assert second.second_try is True
    assert second.label == "practice"
    assert session.autosaver.flushed_store().statistics(today()).daily_streak == 0


def test_an_old_first_try_can_be_deleted_after_the_later_ones(session):
    for cells in (LOST, WON):
        play(session, *cells, origin=Origin.DAILY, seed=(today() - timedelta(1)).isoformat())
    assert [game.decides_streak for game in rows(session)] == [True, False]
    for _ in range(2):
        History.of(session).delete(rows(session)[-1], 0, confirmed=True)()
    assert rows(session) == []


def test_the_history_asks_before_it_abandons_the_running_game(session):
    play(session, 0)
    running = play(session, 0)
    history = History.of(session)
    abandoned, current = rows(session)
    for command in (history.retry, history.play_on):
        with pytest.raises(NeedsConfirmation):
            command(abandoned, confirmed=False)
    session.start(history.play_on(current, confirmed=False)(), 0)
    assert session.active_game is running


def test_a_lost_game_that_is_played_on_is_not_over(session):
    active_game = play(session, *LOST)
    history = History.of(session)
    active_game.undo(9, confirmed=True)
    (game,) = rows(session)
    with pytest.raises(Refused, match="give its mines away"):
        history.reveal(game)
    assert history.play_on(game, confirmed=False)().id == active_game.game.header.id
    session.new_board(10, confirmed=True)
    assert history.play_on(rows(session)[0], confirmed=False)().origin is Origin.RETRIED


def test_a_deleted_game_does_not_come_back(session):
    play(session, *LOST)
    History.of(session).delete(rows(session)[0], 0, confirmed=True)()
    session.active_game.undo(9, confirmed=True)
    assert rows(session) == []


def test_the_last_words_on_a_game_have_a_time_limit(monkeypatch):
    record = game_on("..*.. ..*.. ..*..", "1 1", "1 5").record
    assert "left to the review" not in post_game_message(record, Settings()).annotation.text
    monkeypatch.setattr("minewise.session.post_game_message._VERDICT_S", -1)
    assert "left to the review" in post_game_message(record, Settings()).annotation.text
