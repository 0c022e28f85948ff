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
from minewise.session.policy import Question, Refused
from minewise.session.sitting import Sitting
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from tests.support.games import EXPERT, WALL, game_on

CLASSIC, FAIR, STRICT = Guessing


def play(sitting, *cells, **header):
    sitting.start(game_on(WALL, **header).record, 0)
    for cell in cells:
        sitting.session.play(Click(Action.OPEN, cell), 10)
    return sitting.session.game


def next_header(sitting):
    sitting.new_board(0, confirmed=True)
    return sitting.session.game.header


def test_a_sitting_without_a_game(sitting):
    sitting.confirm_leaving(Question.OTHER_GAME, False)
    assert (sitting.games, sitting.kind_in_play.board) == ([], sitting.settings.board)
    assert Sitting(sitting.autosaver, Limits(9)).limits == Limits(9)
    with pytest.raises(Refused):
        sitting.record_to_review()


def test_its_games_are_those_that_ended_or_were_given_up(sitting):
    ids = [play(sitting, *cells).header.id for cells in ((0,), (), (0, 7))]
    assert [game.id for game in sitting.games] == [ids[0], ids[2]]


@pytest.mark.parametrize(
    ("setting", "option", "then"),
    [(CLASSIC, None, CLASSIC), (CLASSIC, STRICT, STRICT), (STRICT, None, STRICT)],
)
def test_a_resumed_fair_game_does_not_pass_its_guessing_on(sitting, setting, option, then):
    sitting.autosaver.settings = replace(sitting.settings, guessing=setting)
    sitting.start(game_on(WALL, "1 1", id="a", guessing=FAIR).record, 0)
    sitting = Sitting(sitting.autosaver, guessing=option)
    sitting.launch(None, 0)
    assert sitting.session.game.guessing is FAIR
    assert next_header(sitting).guessing is then


def test_a_dealt_board_becomes_the_usual_one_and_a_seeded_run_keeps_its_own_rules(sitting):
    usual = sitting.settings.board
    sitting.launch(Record(EXPERT, origin=Origin.SEEDED, seed="1/0", first_click=FirstClick.ANY), 0)
    sitting.change_settings(sitting.settings, 0)
    assert (sitting.settings.board, next_header(sitting).first_click) == (usual, FirstClick.ANY)
    sitting.change_settings(replace(sitting.settings, first_click=FirstClick.SAFE), 0)
    assert sitting.session.game.header.first_click is FirstClick.ANY
    sitting.launch(Record(EXPERT), 0)
    assert sitting.settings.board == EXPERT


def test_a_chosen_game_ends_what_the_options_asked_for(sitting):
    sitting.autosaver.settings = replace(sitting.settings, guessing=FAIR)
    sitting = Sitting(sitting.autosaver, guessing=CLASSIC)
    assert sitting.settings_in_force.guessing is CLASSIC
    sitting.start_chosen(NewGame(Record(EXPERT), sitting.settings), 0)
    assert next_header(sitting).guessing is FAIR


def test_asking_for_the_daily_again_keeps_it_but_a_stored_try_replaces_it(sitting):
    record = daily(LEVELS["starter"], today())
    sitting.start(record, 0)
    first = sitting.session
    sitting.start(record, 0)
    assert sitting.session is first
    sitting.start(replace(record, id="stored"), 0)
    assert sitting.holds("stored")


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
    sitting, cells, origin, forgotten, reviewed
):
    before = play(sitting, *cells)
    sitting.start(Record(EXPERT, origin=origin), 0)
    sitting.forget(forgotten or before.header.id)
    if reviewed:
        assert sitting.record_to_review() == before.record
    else:
        with pytest.raises(Refused):
            sitting.record_to_review()


def test_a_held_key_never_starts_the_next_game(sitting):
    lost = play(sitting, 0, 7)
    for tenth in range(101, 120):
        sitting.next_game(tenth / 10)
    assert sitting.session.game is lost
    sitting.next_game(13)
    assert sitting.session.game is not lost


def test_the_running_game_is_paused_shared_as_a_position_and_given_new_marks(sitting):
    game = play(sitting, 0)
    sitting.change_settings(replace(sitting.settings, question_marks=True), 11)
    sitting.pause(12)
    assert (game.question_marks, sitting.session.state) == (True, State.PAUSED)
    assert sitting.record_to_share("position") == game.record


def test_a_link_holds_a_code_within_the_limits():
    code = sharing.share_code(game_on(WALL).record)
    assert sharing.linked_board(code, Limits(5)).layout.rows == WALL.split()
    for text, words in ((code, "cannot be played"), ("*.\n..", "no share code")):
        with pytest.raises(Refused, match=words):
            sharing.linked_board(text, Limits(4))


def test_sharing_says_what_is_lost_or_did_not_work(tmp_path, monkeypatch):
    plain, puzzle = (sharing.replay_file(game_on(WALL, "1 1", "1 5", given=n).record) for n in (0, 1))
    assert (plain.note, puzzle.note) == (
        "",
        "The format rawvf leaves out which cells were open from the start.",
    )
    with pytest.raises(Refused, match="no mines yet"):
        sharing.share_code(Record(EXPERT))
    monkeypatch.setattr(sharing, "file_name", lambda suffix, copy: "missing/file.txt")
    with pytest.raises(Refused, match="Not saved"):
        sharing.save_here(io.BytesIO(), "txt")


def test_a_time_limit_still_lets_its_job_be_cancelled():
    calls = count()
    time_limit(60, lambda: next(calls))()
    assert next(calls) == 1
