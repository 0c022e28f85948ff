from contextlib import closing
from dataclasses import replace

from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Guessing, Outcome
from minewise.engine.view import FLAG, is_open
from minewise.session.last_words import last_words
from minewise.session.new_game import today
from minewise.session.session import Session
from minewise.session.sitting import Sitting
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import Result
from tests.support.games import game_on

CORNER = ".*.. .... ..*. ...*"


def fair(rows=CORNER):
    return game_on(rows, guessing=Guessing.FAIR).record


def guess(session):
    session.play(Click(Action.OPEN, 0), 10)
    session.play(Click(Action.OPEN, 1), 12)


def test_deciding_is_off_the_clock_and_input_waits_behind_it():
    guess(session := Session(fair()))
    assert (session.state, session.clock_ms(19)) == (State.DECIDING, 2000)
    session.play(Click(Action.FLAG, 15), 13)
    session.switch_question_marks(True, 14)
    assert len(session.game.events) == 1
    session.settle(lambda: 20)
    game = session.game
    assert (is_open(game.faces[1]), game.faces[15], game.question_marks) == (True, FLAG, True)
    assert (game.events[1].time, session.clock_ms(21), game.header.forgiven) == (2000, 3000, (1,))


def test_a_ruling_that_comes_twice_or_late_is_played_once():
    guess(session := Session(fair()))
    decision = session.decision
    session.settle(lambda: 13)
    session.play(Click(Action.OPEN, 12), 14)
    session.finish_deciding(decision, decision(None), 15)
    assert (session.state, len(session.game.events)) == (State.DECIDING, 2)


def test_quitting_or_leaving_drops_no_move(sitting):
    for leave in (sitting.pause, lambda now: sitting.new_board(now, confirmed=True)):
        sitting.start(fair(), 0)
        guess(session := sitting.session)
        leave(13)
        stored = Game(sitting.autosaver.flushed_store().load(session.game.header.id))
        assert (is_open(stored.faces[1]), stored.header.forgiven) == (True, (1,))


def test_retry_plays_the_last_layout_as_classic_practice(sitting):
    sitting.start(fair(), 0)
    guess(old := sitting.session)
    sitting.retry(13, confirmed=True)
    new = sitting.session.game.header
    assert (new.layout, new.guessing, new.forgiven) == (old.game.layout, Guessing.CLASSIC, ())
    assert new.layout != fair().layout


def test_the_setting_reaches_a_blank_board_and_the_next_but_no_running_game(sitting):
    sitting.launch(None, 0)
    sitting.change_settings(replace(sitting.settings, guessing=Guessing.STRICT), 1)
    sitting.session.play(Click(Action.OPEN, 0), 2)
    sitting.change_settings(replace(sitting.settings, guessing=Guessing.FAIR), 3)
    assert sitting.session.game.guessing is Guessing.STRICT
    sitting.new_board(4, confirmed=True)
    assert sitting.session.game.guessing is Guessing.FAIR


def test_each_mode_has_its_own_statistics_and_records(sitting):
    for guessing, pace in ((Guessing.CLASSIC, 1000), (Guessing.FAIR, 3000), (Guessing.STRICT, 2000)):
        sitting.start(game_on("..*.. ..*.. ..*..", "1 1", "1 5", pace=pace, guessing=guessing).record, 0)
        assert (sitting.session.outline.summary.result, sitting.standing(sitting.session).bests) == (
            Result.WON,
            ["time"],
        )
    boards = sitting.autosaver.flushed_store().statistics(today()).boards
    assert [(one.guessing, one.times) for one in boards] == [
        ("classic", [1000]),
        ("fair", [3000]),
        ("strict", [2000]),
    ]


def test_fair_guessing_is_mentioned_once_and_only_after_bad_luck(sitting):
    def mentioned(game):
        assert game.outcome is Outcome.LOST
        words = last_words(game.record, sitting.settings)
        words.note_as_said(sitting.autosaver)
        return "fair guessing" in words.remark.text

    blunder, unlucky = game_on(".*..", "1 1", "1 2"), game_on(".* ..", "1 1", "1 2")
    assert [mentioned(game) for game in (blunder, unlucky, unlucky)] == [False, True, False]


def test_without_verdicts_the_result_still_says_what_was_forgiven(sitting):
    record = game_on(".* ..", "1 1", "1 2", guessing=Guessing.FAIR).record
    assert "was forgiven" in last_words(record, replace(sitting.settings, verdicts=False)).remark.text


def test_what_waits_is_read_against_the_board_as_it_then_is():
    guess(session := Session(fair()))
    session.play(Click(Action.FLAG, 15), 13)
    session.play_typed("4 4 U", 13)
    session.play(Click(Action.OPEN, 1), 13, may_chord=True)
    session.settle(lambda: 14)
    assert (session.game.faces.count(FLAG), session.game.events[-1].action) == (0, Action.CHORD)


def test_the_mode_of_an_option_outlasts_a_change_of_theme(sitting):
    sitting = Sitting(sitting.autosaver, guessing=Guessing.FAIR)
    sitting.launch(None, 0)
    sitting.change_settings(replace(sitting.settings_in_force, theme="light"), 1)
    sitting.new_board(2, confirmed=True)
    assert (sitting.session.game.guessing, sitting.settings.guessing) == (Guessing.FAIR, Guessing.CLASSIC)
    sitting.change_settings(replace(sitting.settings_in_force, guessing=Guessing.CLASSIC), 3)
    assert sitting.session.game.guessing is Guessing.CLASSIC


def test_moves_that_wait_for_a_ruling_are_saved_and_played_on_resuming(home, monkeypatch):
    def make_moves(session):
        guess(session)
        session.play(Click(Action.FLAG, 15), 13)
        session.play_typed("4 1 F", 13)
        session.undo(13, confirmed=True)
        session.play(Click(Action.OPEN, 1), 13, may_chord=True)

    make_moves(unhurried := Session(replace(fair(), seed="1")))
    unhurried.settle(lambda: 14)
    monkeypatch.setattr("minewise.session.sitting._SETTLE_S", -1)
    with closing(Autosaver(home)) as autosaver:
        sitting = Sitting(autosaver)
        sitting.start(replace(fair(), seed="1"), 0)
        make_moves(sitting.session)
        assert len(autosaver.flushed_store().load(sitting.session.game.header.id).queued) == 5
        sitting.pause(14)
        assert sitting.session.state is State.DECIDING
    with closing(Autosaver(home)) as autosaver:
        sitting = Sitting(autosaver)
        sitting.launch(None, 20)
        sitting.session.settle(lambda: 21)
        assert sitting.session.game.faces == unhurried.game.faces
        assert sitting.session.game.clicks == unhurried.game.clicks
        assert autosaver.flushed_store().load(sitting.session.game.header.id).queued == ()
