from contextlib import closing
from dataclasses import replace

from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Guessing, Outcome
from minewise.engine.view import FLAG, is_open
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.session.post_game_message import post_game_message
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


def test_deciding_is_off_the_clock_and_input_waits_behind_it():
    guess(active_game := ActiveGame(fair()))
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


def test_a_ruling_that_comes_twice_or_late_is_played_once():
    guess(active_game := ActiveGame(fair()))
    decision = active_game.decision
    active_game.settle(lambda: 13)
    active_game.play(Click(Action.OPEN, 12), 14)
    active_game.finish_deciding(decision, decision(None), 15)
    assert active_game.state == State.DECIDING
    assert len(active_game.game.events) == 2


def test_quitting_or_leaving_drops_no_move(session):
    for leave in (session.pause, lambda now: session.new_board(now, confirmed=True)):
        session.start(fair(), 0)
        guess(active_game := session.active_game)
        leave(13)
        stored = Game(session.autosaver.flushed_store().load(active_game.game.header.id))
        assert is_open(stored.faces[1]) is True
        assert stored.header.forgiven == (1,)


def test_retry_plays_the_last_layout_as_classic_practice(session):
    session.start(fair(), 0)
    guess(old := session.active_game)
    session.retry(13, confirmed=True)
    new = session.active_game.game.header
    assert new.layout == old.game.layout
    assert new.guessing == Guessing.CLASSIC
    assert new.forgiven == ()
    assert new.layout != fair().layout


def test_the_setting_reaches_a_blank_board_and_the_next_but_no_running_game(session):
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
        assert session.active_game.outline.summary.result == Result.WON
        assert session.best_comparison(session.active_game).bests == ["time"]
    boards = session.autosaver.flushed_store().statistics(today()).boards
    assert [(one.guessing, one.times) for one in boards] == [
        ("classic", [1000]),
        ("fair", [3000]),
        ("strict", [2000]),
    ]


def test_fair_guessing_is_mentioned_once_and_only_after_bad_luck(session):
    def mentioned(game):
        assert game.outcome is Outcome.LOST
        words = post_game_message(game.record, session.settings)
        words.mark_as_shown(session.autosaver)
        return "fair guessing" in words.annotation.text

    blunder = game_on(".*..", "1 1", "1 2")
    unlucky = game_on(".* ..", "1 1", "1 2")
    assert [mentioned(game) for game in (blunder, unlucky, unlucky)] == [False, True, False]


def test_without_verdicts_the_result_still_says_what_was_forgiven(session):
    record = game_on(".* ..", "1 1", "1 2", guessing=Guessing.FAIR).record
    assert (
        "was forgiven" in post_game_message(record, replace(session.settings, verdicts=False)).annotation.text
    )


def test_what_waits_is_read_against_the_board_as_it_then_is():
    guess(active_game := ActiveGame(fair()))
    active_game.play(Click(Action.FLAG, 15), 13)
    active_game.play_typed("4 4 U", 13)
    active_game.play(Click(Action.OPEN, 1), 13, may_chord=True)
    active_game.settle(lambda: 14)
    assert active_game.game.faces.count(FLAG) == 0
    assert active_game.game.events[-1].action == Action.CHORD


def test_the_mode_of_an_option_outlasts_a_change_of_theme(session):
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

    make_moves(unhurried := ActiveGame(replace(fair(), seed="1")))
    unhurried.settle(lambda: 14)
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
        assert session.active_game.game.faces == unhurried.game.faces
        assert session.active_game.game.clicks == unhurried.game.clicks
        assert autosaver.flushed_store().load(session.active_game.game.header.id).queued == ()
