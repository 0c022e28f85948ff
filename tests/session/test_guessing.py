"""Fair and strict guessing in a session: rulings, queued input and the guessing setting."""

from contextlib import closing
from dataclasses import replace

from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Guessing
from minewise.engine.view import FLAG, is_open
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import Result
from tests.support.games import game_on

CORNER = ".*.. .... ..*. ...*"


def fair(rows=CORNER):
    return game_on(rows, guessing=Guessing.FAIR).record


def guess(active_game):
    active_game.play(Click(Action.OPEN, 0), 10)
    active_game.play(Click(Action.OPEN, 1), 12)


def test_the_clock_stops_and_input_is_queued_during_a_ruling():
    active_game = ActiveGame(fair())
    guess(active_game)
    assert active_game.state == State.DECIDING
    assert active_game.clock_ms(19) == 2000
    active_game.play(Click(Action.FLAG, 15), 13)
    active_game.switch_question_marks(True, 14)
    assert len(active_game.game.events) == 1
    active_game.settle(lambda: 20)
    game = active_game.game
    assert is_open(game.faces[1]) is True
    assert game.faces[15] == FLAG
    assert game.question_marks is True
    assert game.events[1].time == 2000
    assert active_game.clock_ms(21) == 3000
    assert game.header.forgiven == (1,)


def test_a_repeated_or_late_ruling_is_ignored():
    active_game = ActiveGame(fair())
    guess(active_game)
    decision = active_game.decision
    active_game.settle(lambda: 13)
    active_game.play(Click(Action.OPEN, 12), 14)
    active_game.finish_deciding(decision, decision(None), 15)
    assert active_game.state == State.DECIDING
    assert len(active_game.game.events) == 2


def test_quitting_or_leaving_drops_no_move(session):
    for leave in (session.pause, lambda now: session.new_board(now, confirmed=True)):
        session.start(fair(), 0)
        active_game = session.active_game
        guess(active_game)
        leave(13)
        stored = Game(session.autosaver.flushed_store().load(active_game.game.header.id))
        assert is_open(stored.faces[1]) is True
        assert stored.header.forgiven == (1,)


def test_retry_plays_the_last_layout_as_classic_practice(session):
    session.start(fair(), 0)
    old = session.active_game
    guess(old)
    session.retry(13, confirmed=True)
    new = session.active_game.game.header
    assert new.layout == old.game.layout
    assert new.guessing == Guessing.CLASSIC
    assert new.forgiven == ()
    assert new.layout != fair().layout


def test_the_setting_applies_to_a_blank_board_and_the_next_one_but_not_to_a_running_game(session):
    session.launch(None, 0)
    session.change_settings(replace(session.settings, guessing=Guessing.STRICT), 1)
    session.active_game.play(Click(Action.OPEN, 0), 2)
    session.change_settings(replace(session.settings, guessing=Guessing.FAIR), 3)
    assert session.active_game.game.guessing is Guessing.STRICT
    session.new_board(4, confirmed=True)
    assert session.active_game.game.guessing is Guessing.FAIR


def test_each_mode_has_its_own_statistics_and_records(session):
    for guessing, pace in ((Guessing.CLASSIC, 1000), (Guessing.FAIR, 3000), (Guessing.STRICT, 2000)):
        session.start(game_on("..*.. ..*.. ..*..", "1 1", "1 5", pace=pace, guessing=guessing).record, 0)
        assert session.active_game.saved_summary.summary.result == Result.WON
        assert session.history_comparison(session.active_game).bests == ["time"]
    boards = session.autosaver.flushed_store().statistics(today()).boards
    assert [(one.guessing, one.times) for one in boards] == [
        ("classic", [1000]),
        ("fair", [3000]),
        ("strict", [2000]),
    ]


def test_queued_moves_are_interpreted_against_the_board_when_they_are_played():
    active_game = ActiveGame(fair())
    guess(active_game)
    active_game.play(Click(Action.FLAG, 15), 13)
    active_game.play_typed("4 4 U", 13)
    active_game.play(Click(Action.OPEN, 1), 13, may_chord=True)
    active_game.settle(lambda: 14)
    assert active_game.game.faces.count(FLAG) == 0
    assert active_game.game.events[-1].action == Action.CHORD


def test_a_guessing_option_survives_a_change_of_theme(session):
    session = PlayerSession(session.autosaver, guessing=Guessing.FAIR)
    session.launch(None, 0)
    session.change_settings(replace(session.effective_settings, theme="light"), 1)
    session.new_board(2, confirmed=True)
    assert session.active_game.game.guessing == Guessing.FAIR
    assert session.settings.guessing == Guessing.CLASSIC
    session.change_settings(replace(session.effective_settings, guessing=Guessing.CLASSIC), 3)
    assert session.active_game.game.guessing is Guessing.CLASSIC


def test_moves_that_wait_for_a_ruling_are_saved_and_played_on_resuming(home, monkeypatch):
    def make_moves(active_game):
        guess(active_game)
        active_game.play(Click(Action.FLAG, 15), 13)
        active_game.play_typed("4 1 F", 13)
        active_game.undo(13, confirmed=True)
        active_game.play(Click(Action.OPEN, 1), 13, may_chord=True)

    uninterrupted = ActiveGame(replace(fair(), seed="1"))
    make_moves(uninterrupted)
    uninterrupted.settle(lambda: 14)
    monkeypatch.setattr("minewise.session.player_session._SETTLE_S", -1)
    with closing(Autosaver(home)) as autosaver:
        session = PlayerSession(autosaver)
        session.start(replace(fair(), seed="1"), 0)
        make_moves(session.active_game)
        assert len(autosaver.flushed_store().load(session.active_game.game.header.id).queued) == 5
        session.pause(14)
        assert session.active_game.state is State.DECIDING
    with closing(Autosaver(home)) as autosaver:
        session = PlayerSession(autosaver)
        session.launch(None, 20)
        session.active_game.settle(lambda: 21)
        assert session.active_game.game.faces == uninterrupted.game.faces
        assert session.active_game.game.clicks == uninterrupted.game.clicks
        assert autosaver.flushed_store().load(session.active_game.game.header.id).queued == ()
