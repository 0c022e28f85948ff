"""How the history's commands interact with the session's active game."""

from datetime import timedelta

import pytest

from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin
from minewise.features.history.past_games import History
from minewise.session.new_game import today
from minewise.session.policy import NeedsConfirmation, Refused
from minewise.storage.game_list import GameFilter
from tests.support.games import WALL, game_on

WON = (0, 4)

LOST = (0, 7)


def play(session, *cells, **header):
    session.start(game_on(WALL, **header).record, 0)
    for second, cell in enumerate(cells):
        session.active_game.play(Click(Action.OPEN, cell), second)
    return session.active_game


def rows(session):
    """Return the rows of the history, oldest first."""
    return History.of(session).page(GameFilter(descending=False), 0).games


def test_a_second_try_at_the_daily_is_labelled_and_never_counts(session):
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


def test_a_lost_game_that_is_continued_after_an_undo_is_not_over(session):
    active_game = play(session, *LOST)
    history = History.of(session)
    active_game.undo(9, confirmed=True)
    (game,) = rows(session)
    with pytest.raises(Refused, match="give its mines away"):
        history.record_loader(game)
    assert history.play_on(game, confirmed=False)().id == active_game.game.header.id
    session.new_board(10, confirmed=True)
    assert history.play_on(rows(session)[0], confirmed=False)().origin is Origin.RETRIED


def test_a_deleted_game_does_not_come_back(session):
    play(session, *LOST)
    History.of(session).delete(rows(session)[0], 0, confirmed=True)()
    session.active_game.undo(9, confirmed=True)
    assert rows(session) == []
