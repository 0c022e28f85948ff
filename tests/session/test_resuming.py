"""Launching resumes a started game of the requested kind, and never abandons one."""

from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Guessing, Logic, Origin, Outcome, Record
from minewise.formats import export
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import now_ms
from tests.support.command import run
from tests.support.games import EXPERT, WALL, dealt, game_on, is_safe_and_covered
from tests.support.terminal import WALL_OPTIONS

BEGINNER = LEVELS["beginner"]
HOUR_MS = 3_600_000


@contextmanager
def launched(home, requested=None, *, tab="", **options):
    with closing(Autosaver(home, tab=tab)) as autosaver:
        autosaver.load_settings()
        session = PlayerSession(autosaver)
        (session.open_tab if tab else session.launch)(requested, 0, **options)
        yield session
        session.pause(1)


def start(session):
    session.active_game.play(Click(Action.OPEN, session.active_game.game.board.centre), 0)
    return session.active_game.game.header.id


def finish(session, *, win):
    active_game = session.active_game
    start(session)
    game = active_game.game
    for cell in range(game.board.cells) if win else game.layout.mines[:1]:
        if not win or is_safe_and_covered(game, cell):
            active_game.play(Click(Action.OPEN, cell), 1)
    assert game.outcome is (Outcome.WON if win else Outcome.LOST)


def clock_moved(milliseconds):
    return patch("time.time_ns", lambda now=now_ms(): (now + milliseconds) * 10**6)  # noqa: B008


def stats():
    return run("stats", "--json").objects[0]


def test_each_kind_of_game_resumes_its_own_started_game(home):
    kinds = [
        Record(EXPERT),
        dealt(LEVELS["intermediate"], 1).record,
        Record(EXPERT, guessing=Guessing.FAIR),
        dealt(EXPERT, 1, logic=Logic.ANY).record,
        daily(EXPERT, today()),
    ]
    ids = []
    for requested in kinds:
        with launched(home, requested) as session:
            ids.append(start(session))
    assert len(set(ids)) == len(kinds)
    for requested, game_id in zip(kinds, ids, strict=True):
        with launched(home, requested) as session:
            assert session.holds(game_id)
            assert {game.id for game in session.waiting_games()} == set(ids) - {game_id}
    assert stats()["abandoned"] == 0


@pytest.mark.parametrize(
    "requested",
    [
        game_on(".*. .*. .*. ...", origin=Origin.SUPPLIED).record,
        Record(EXPERT, origin=Origin.SEEDED, seed="1/0"),
    ],
)
def test_a_board_or_a_seed_is_a_new_game_except_in_a_reloaded_tab(home, requested):
    with launched(home, requested) as session:
        session.active_game.play(Click(Action.OPEN, 0), 0)
    with launched(home, requested) as session:
        assert not session.active_game.game.started
    with launched(home, requested, tab="new") as session:
        assert session.active_game.game.started
    assert stats()["abandoned"] == 0


def test_plain_mode_always_starts_a_new_game_and_abandons_nothing(home):
    for _ in range(2):
        run(*WALL_OPTIONS, stdin="1 1\n")
    with launched(home) as session:
        assert not session.active_game.game.started
        assert len(session.waiting_games()) == 2


def test_a_game_on_another_screen_is_neither_taken_nor_listed(home):
    with launched(home, Record(EXPERT)) as first:
        game_id = start(first)
        first.autosaver.flush()
        with launched(home, Record(EXPERT)) as second:
            assert not second.holds(game_id)
            assert second.waiting_games() == []


def test_taking_the_lock_of_a_closed_instance_does_not_hide_its_game(home):
    with launched(home, Record(EXPERT), tab="a") as first:
        start(first)
        first.autosaver.flush()
        with launched(home, Record(EXPERT), tab="b") as second:
            start(second)
    with (
        patch("minewise.storage.autosaver.DELAY_S", 60),
        launched(home, tab="b"),
        launched(home, tab="a") as again,
    ):
        assert again.holds(first.active_game.game.header.id)


def test_resuming_a_waiting_game_leaves_the_current_one_waiting(home):
    with launched(home, daily(BEGINNER, today())) as session:
        daily_id = start(session)
    with launched(home, Record(EXPERT)) as session:
        expert_id = start(session)
        assert session.would_abandon()
        assert session.would_abandon(EXPERT)
        assert not session.would_abandon(BEGINNER)
        session.start(daily(BEGINNER, today()), 1)
        assert session.holds(daily_id)
        session.autosaver.flush()
        with launched(home, Record(EXPERT)) as other:
            assert other.holds(expert_id)


@pytest.mark.parametrize("tab", ["", "a"])
def test_daily_without_a_level_finds_the_one_that_was_started(home, tab):
    with launched(home, daily(BEGINNER, today())) as session:
        game_id = start(session)
    with launched(home, daily(EXPERT, today()), tab=tab, any_daily=True) as session:
        assert session.holds(game_id)


def test_a_lost_retry_does_not_break_the_streak_even_with_the_system_clock_set_back(home, monkeypatch):
    board = daily(BEGINNER, today())
    with launched(home, board) as session:
        finish(session, win=True)
    with clock_moved(-HOUR_MS), launched(home, Record(EXPERT)) as session:
        session.start(board, 0)
        finish(session, win=False)
        assert session.active_game.second_try
    assert stats()["daily_streak"] == 1
    exported = run("export", "-").out
    monkeypatch.setenv("MINEWISE_HOME", "other")
    run("import", "-", stdin=exported)
    assert stats()["daily_streak"] == 1


def test_a_streak_of_wins_follows_the_order_of_play(home):
    for hours, win in ((0, False), (-1, True), (-2, True)):
        with clock_moved(hours * HOUR_MS), launched(home, dealt(EXPERT, 1).record) as session:
            finish(session, win=win)
    assert stats()["boards"][0]["streak"] == 2


def test_the_tab_that_starts_the_daily_later_is_the_second_try(home):
    board = daily(BEGINNER, today())
    with launched(home, board, tab="a") as opened_first, launched(home, board, tab="b") as opened_second:
        start(opened_second)
        finish(opened_first, win=True)
        assert opened_first.active_game.snapshot(1).second_try
        assert not opened_second.active_game.snapshot(1).second_try
    assert stats()["daily_streak"] == 0


@pytest.mark.parametrize("started", [False, True])
def test_yesterdays_daily_is_not_mistaken_for_todays(home, started):
    with clock_moved(-24 * HOUR_MS), launched(home, daily(BEGINNER, today())) as session:
        if started:
            start(session)
    with launched(home) as session:
        assert session.active_game.game.header.seed == str(today() - timedelta(started))
        assert session.active_game.snapshot(0).label == ("past daily" if started else "daily")
    with launched(home, daily(BEGINNER, today())) as session:
        assert not session.active_game.game.started


def test_a_blank_board_takes_the_current_rules_after_a_restart(home):
    with launched(home) as session:
        session.change_settings(replace(session.settings, rules="tournament"), 0)
    with launched(home) as session:
        assert session.active_game.game.header.rules == "tournament"


def test_an_imported_game_is_resumed(home):
    game = game_on(WALL, "1 1", id="moved")
    run("import", "-", stdin=export.write([export.Entry(game.record)]))
    with launched(home) as session:
        assert session.holds("moved")
