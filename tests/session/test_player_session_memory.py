"""What a sitting remembers from one game to the next, and what it hands out."""

import io
from dataclasses import replace
from itertools import count

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action, FirstClick, Guessing, Origin, Record
from minewise.session import sharing
from minewise.session.new_game import Limits, NewGame, today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question, Refused
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from tests.support.games import EXPERT, WALL, game_on

CLASSIC, FAIR, STRICT = Guessing


def play(session, *cells, **header):
    session.start(game_on(WALL, **header).record, 0)
    for cell in cells:
        session.active_game.play(Click(Action.OPEN, cell), 10)
    return session.active_game.game


def next_header(session):
    session.new_board(0, confirmed=True)
    return session.active_game.game.header


def test_a_sitting_without_a_game(session):
    session.confirm_leaving(Question.OTHER_GAME, False)
    assert session.games == []
    assert session.current_kind.board == session.settings.board
    assert PlayerSession(session.autosaver, Limits(9)).limits == Limits(9)
    with pytest.raises(Refused):
        session.record_to_review()


def test_its_games_are_those_that_ended_or_were_given_up(session):
    ids = [play(session, *cells).header.id for cells in ((0,), (), (0, 7))]
    assert [game.id for game in session.games] == [ids[0], ids[2]]


@pytest.mark.parametrize(
    ("setting", "option", "then"),
    [(CLASSIC, None, CLASSIC), (CLASSIC, STRICT, STRICT), (STRICT, None, STRICT)],
)
def test_a_resumed_fair_game_does_not_pass_its_guessing_on(session, setting, option, then):
    session.autosaver.settings = replace(session.settings, guessing=setting)
    session.start(game_on(WALL, "1 1", id="a", guessing=FAIR).record, 0)
    session = PlayerSession(session.autosaver, guessing=option)
    session.launch(None, 0)
    assert session.active_game.game.guessing is FAIR
    assert next_header(session).guessing is then


def test_a_dealt_board_becomes_the_usual_one_and_a_seeded_run_keeps_its_own_rules(session):
    usual = session.settings.board
    session.launch(Record(EXPERT, origin=Origin.SEEDED, seed="1/0", first_click=FirstClick.ANY), 0)
    session.change_settings(session.settings, 0)
    assert session.settings.board == usual
    assert next_header(session).first_click == FirstClick.ANY
    session.change_settings(replace(session.settings, first_click=FirstClick.SAFE), 0)
    assert session.active_game.game.header.first_click is FirstClick.ANY
    session.launch(Record(EXPERT), 0)
    assert session.settings.board == EXPERT


def test_a_chosen_game_ends_what_the_options_asked_for(session):
    session.autosaver.settings = replace(session.settings, guessing=FAIR)
    session = PlayerSession(session.autosaver, guessing=CLASSIC)
    assert session.effective_settings.guessing is CLASSIC
    session.start_chosen(NewGame(Record(EXPERT), session.settings), 0)
    assert next_header(session).guessing is FAIR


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
def test_the_game_before_is_reviewed_only_if_it_ended_and_gives_nothing_away(
    session, cells, origin, forgotten, reviewed
):
    before = play(session, *cells)
    session.start(Record(EXPERT, origin=origin), 0)
    session.forget(forgotten or before.header.id)
    if reviewed:
        assert session.record_to_review() == before.record
    else:
        with pytest.raises(Refused):
            session.record_to_review()


def test_a_held_key_never_starts_the_next_game(session):
    lost = play(session, 0, 7)
    for tenth in range(101, 120):
        session.next_game(tenth / 10)
    assert session.active_game.game is lost
    session.next_game(13)
    assert session.active_game.game is not lost


def test_the_running_game_is_paused_shared_as_a_position_and_given_new_marks(session):
    game = play(session, 0)
    session.change_settings(replace(session.settings, question_marks=True), 11)
    session.pause(12)
    assert game.question_marks is True
    assert session.active_game.state == State.PAUSED
    assert session.record_to_share("position") == game.record


def test_a_link_holds_a_code_within_the_limits():
    code = sharing.share_code(game_on(WALL).record)
    assert sharing.linked_board(code, Limits(5)).layout.rows == WALL.split()
    for text, words in ((code, "cannot be played"), ("*.\n..", "no share code")):
        with pytest.raises(Refused, match=words):
            sharing.linked_board(text, Limits(4))


def test_sharing_says_what_is_lost_or_did_not_work(tmp_path, monkeypatch):
    plain, puzzle = (sharing.replay_file(game_on(WALL, "1 1", "1 5", given=n).record) for n in (0, 1))
    assert plain.note == ""
    assert puzzle.note == "The format rawvf leaves out which cells were open from the start."
    with pytest.raises(Refused, match="no mines yet"):
        sharing.share_code(Record(EXPERT))
    monkeypatch.setattr(sharing, "file_name", lambda suffix, copy: "missing/file.txt")
    with pytest.raises(Refused, match="Not saved"):
        sharing.save_here(io.BytesIO(), "txt")


def test_a_time_limit_still_lets_its_job_be_cancelled():
    calls = count()
    time_limit(60, lambda: next(calls))()
    assert next(calls) == 1
