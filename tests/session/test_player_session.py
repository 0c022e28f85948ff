"""PlayerSession: its settings, its list of games, and moving from one game to the next."""

from contextlib import closing
from dataclasses import replace

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action, FirstClick, Guessing, Origin, Record
from minewise.session.new_game import Limits, NewGame, today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question, Refused
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from minewise.storage.statistics import Best
from tests.support.games import EXPERT, WALL, game_on


def next_header(session):
    session.new_board(0, confirmed=True)
    return session.active_game.game.header


WON = (0, 4)
LOST = (0, 7)


def play(session, *cells, **header):
    session.start(game_on(WALL, **header).record, 0)
    for second, cell in enumerate(cells, start=9):
        session.active_game.play(Click(Action.OPEN, cell), second)
    return session.active_game


def first_click_rule(session):
    return session.active_game.game.header.first_click


@pytest.mark.parametrize("started", [False, True])
def test_a_changed_first_click_setting_survives_a_restart(home, started):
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
        assert first_click_rule(session) is (FirstClick.ANY if started else FirstClick.OPENING)
        session.new_board(0, confirmed=True)
        assert first_click_rule(session) is FirstClick.OPENING


def test_a_first_click_option_applies_until_the_setting_is_changed(session):
    session = PlayerSession(session.autosaver, first_click=FirstClick.ANY)
    session.launch(Record(EXPERT, first_click=FirstClick.ANY), 0)
    session.new_board(0, confirmed=True)
    assert first_click_rule(session) is FirstClick.ANY
    session.change_settings(replace(session.settings, first_click=FirstClick.SAFE), 0)
    assert first_click_rule(session) is FirstClick.SAFE


def test_a_seeded_game_is_followed_by_different_boards_from_the_same_seed(session):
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
    assert session.history_comparison(won).bests == ([Best.TIME] if origin is Origin.DEALT else [])


@pytest.mark.parametrize("start_is_flagged", [False, True])
def test_a_first_click_on_a_mine_opens_the_marked_start(session, start_is_flagged):
    session.start(game_on(WALL, start=0, question_marks=True).record, 0)
    if start_is_flagged:
        session.active_game.play(Click(Action.FLAG, 0), 0)
    session.active_game.play(Click(Action.OPEN, 2), 0)
    assert session.active_game.game.view.rows == ["02...", "03...", "02..."]


def test_a_session_without_a_game_has_defaults_and_nothing_to_review(session):
    session.confirm_leaving(Question.OTHER_GAME, False)
    assert session.games == []
    assert session.current_header.board == session.settings.board
    assert PlayerSession(session.autosaver, Limits(9)).limits == Limits(9)
    with pytest.raises(Refused):
        session.record_to_review()


def test_the_session_lists_only_games_that_ended_or_were_abandoned(session):
    ids = [play(session, *cells).game.header.id for cells in ((0,), (), (0, 7))]
    assert [game.id for game in session.games] == [ids[0], ids[2]]


@pytest.mark.parametrize(
    ("setting", "option", "expected"),
    [
        (Guessing.CLASSIC, None, Guessing.CLASSIC),
        (Guessing.CLASSIC, Guessing.STRICT, Guessing.STRICT),
        (Guessing.STRICT, None, Guessing.STRICT),
    ],
)
def test_the_next_board_does_not_inherit_the_guessing_rule_of_a_resumed_game(
    session, setting, option, expected
):
    session.autosaver.settings = replace(session.settings, guessing=setting)
    session.start(game_on(WALL, "1 1", id="a", guessing=Guessing.FAIR).record, 0)
    session = PlayerSession(session.autosaver, guessing=option)
    session.launch(None, 0)
    assert session.active_game.game.guessing is Guessing.FAIR
    assert next_header(session).guessing is expected


def test_a_dealt_board_is_saved_as_the_default_and_a_seeded_game_keeps_its_own_rules(session):
    usual = session.settings.board
    session.launch(Record(EXPERT, origin=Origin.SEEDED, seed="1/0", first_click=FirstClick.ANY), 0)
    session.change_settings(session.settings, 0)
    assert session.settings.board == usual
    assert next_header(session).first_click == FirstClick.ANY
    session.change_settings(replace(session.settings, first_click=FirstClick.SAFE), 0)
    assert session.active_game.game.header.first_click is FirstClick.ANY
    session.launch(Record(EXPERT), 0)
    assert session.settings.board == EXPERT


def test_choosing_a_game_cancels_the_command_line_overrides(session):
    session.autosaver.settings = replace(session.settings, guessing=Guessing.FAIR)
    session = PlayerSession(session.autosaver, guessing=Guessing.CLASSIC)
    assert session.effective_settings.guessing is Guessing.CLASSIC
    session.start_chosen(NewGame(Record(EXPERT), session.settings), 0)
    assert next_header(session).guessing is Guessing.FAIR


def test_asking_for_the_daily_again_keeps_it_but_a_stored_try_replaces_it(session):
    record = daily(LEVELS["starter"], today())
    session.start(record, 0)
    first = session.active_game
    session.start(record, 0)
    assert session.active_game is first
    session.start(replace(record, id="stored"), 0)
    assert session.holds("stored")


@pytest.mark.parametrize(
    ("cells", "origin", "forgotten", "reviewed"),
    [
        ((0, 7), Origin.DEALT, "another", True),
        ((0, 7), Origin.DEALT, None, False),
        ((0, 7), Origin.RETRIED, "another", False),
        ((0,), Origin.DEALT, "another", False),
    ],
)
def test_the_previous_game_can_be_reviewed_only_if_it_ended_and_reveals_nothing(
    session, cells, origin, forgotten, reviewed
):
    before = play(session, *cells).game
    session.start(Record(EXPERT, origin=origin), 0)
    session.forget(forgotten or before.header.id)
    if reviewed:
        assert session.record_to_review() == before.record
    else:
        with pytest.raises(Refused):
            session.record_to_review()


def test_a_held_key_never_starts_the_next_game(session):
    lost = play(session, *LOST).game
    for tenth in range(101, 120):
        session.next_game(tenth / 10)
    assert session.active_game.game is lost
    session.next_game(13)
    assert session.active_game.game is not lost


def test_settings_pausing_and_sharing_apply_to_the_running_game(session):
    game = play(session, 0).game
    session.change_settings(replace(session.settings, question_marks=True), 11)
    session.pause(12)
    assert game.question_marks is True
    assert session.active_game.state == State.PAUSED
    assert session.game_to_share().game is game
