"""Without a readable database, only the comparisons and the course progress are lost."""

from contextlib import closing
from datetime import date

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.features.progress.metrics_caching import cache_metrics_of
from minewise.features.training.course import unsolved_lessons
from minewise.features.training.drill_sequences import DueDrills
from minewise.features.training.lessons import LESSONS
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.events import GamesUnsaved
from tests.support.games import WALL, game_on


@pytest.fixture
def session(home):
    home.write_text("a file where the folder should be")
    with closing(Autosaver(home)) as autosaver:
        yield PlayerSession(autosaver)


def test_a_daily_counts_as_a_first_try(session):
    session.start(daily(LEVELS["starter"], date(2027, 1, 1)), 0)
    assert not session.active_game.second_try


def test_the_player_is_new_and_has_no_drills(session):
    drills = DueDrills(session.autosaver.flushed_store)
    drills.advance()
    assert session.is_newcomer() is True
    assert drills.puzzle is None
    assert unsolved_lessons(session.autosaver.flushed_store()) == list(LESSONS)


def test_a_finished_game_has_no_comparison_and_is_saved_elsewhere(session):
    record = game_on(WALL, "1 1", "1 5", id="won").record
    session.start(record, 0)
    cache_metrics_of(session.autosaver.flushed_store, record)
    assert session.history_comparison(session.active_game) is None
    with pytest.raises(GamesUnsaved):
        session.autosaver.close()
