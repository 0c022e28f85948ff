"""The data that the home screen shows about the daily board, recent games and findings."""

from datetime import UTC, datetime

import pytest

from minewise.dealing.deal import daily
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Record
from minewise.features.home.overview import daily_board, overview
from minewise.features.progress.metrics_caching import cache_metrics_of
from minewise.session.new_game import Deal, NewGameRequest, today
from tests.support.games import EXPERT, is_safe_and_covered
from tests.support.stored_games import store_games


def test_the_overview_has_the_daily_and_only_the_finished_games(session):
    store_games(session, "1 1,1 5", "1 1")
    session.start(Record(EXPERT), 0)
    assert daily_board(session) == EXPERT
    assert [game.id for game in overview(session).recent] == ["g0"]
    assert overview(session).daily is None
    session.start(daily(EXPERT, today()), 0)
    session.active_game.play(Click(Action.OPEN, session.active_game.game.header.start), 0)
    assert overview(session).daily.id == session.active_game.game.header.id


def test_the_overview_has_a_finding_only_once_all_games_are_analysed(session):
    *records, last = store_games(session, *["1 1,2 3"] * 12)
    session.start(Record(last.board), 0)
    for record in records:
        cache_metrics_of(session.autosaver.flushed_store, record)
    assert overview(session).finding is None
    cache_metrics_of(session.autosaver.flushed_store, last)
    assert overview(session).finding.about == "blunder"


@pytest.fixture
def set_clock(monkeypatch):
    """Return a function that sets the clock to a day and time in March 2027, UTC."""

    def set_to(day, hour, minute):
        moment = datetime(2027, 3, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr("time.time_ns", lambda: int(moment.timestamp()) * 10**9)

    return set_to


def test_the_daily_changes_at_midnight_but_a_started_one_counts_for_its_own_day(session, set_clock):
    def start_daily():
        request = NewGameRequest.of(session.settings, session.settings.board, Deal.DAILY)
        session.start_chosen(request.resolve(session.limits), 0)
        return session.active_game.game

    set_clock(1, 23, 59)
    game = start_daily()
    session.active_game.play(Click(Action.OPEN, game.header.start), 0)
    set_clock(2, 0, 1)
    for cell in range(game.board.cells):
        if is_safe_and_covered(game, cell):
            session.active_game.play(Click(Action.OPEN, cell), 120)
    assert game.header.seed == "2027-03-01"
    assert overview(session).daily is None
    assert overview(session).daily_streak == 1
    assert start_daily().layout != game.layout
    assert session.active_game.second_try is False
    set_clock(3, 0, 0)
    assert overview(session).daily_streak == 0
