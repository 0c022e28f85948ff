"""A session's commands at their edges."""

from dataclasses import replace

import pytest

from minewise.engine.gestures import Click
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, Logic, Origin, Record
from minewise.engine.view import COVERED, FLAG
from minewise.session.policy import Refused, check_may_reveal
from minewise.session.session import Session
from minewise.session.state import State
from minewise.storage.games import Outline
from tests.support.games import EXPERT, WALL, game_on


def opening(cell):
    return Click(Action.OPEN, cell)


def flagging(cell):
    return Click(Action.FLAG, cell)


def running(autosaver=None, **header):
    session = Session(game_on(WALL, **header).record, autosaver)
    session.play(opening(0), 0)
    return session


def dealing():
    session = Session(Record(EXPERT, logic=Logic.ANY, seed="1"))
    session.play(opening(0), 5)
    return session


def deal(session):
    session.finish_dealing(session.dealer()(None), 9)


def actions(session):
    return [event.action for event in session.game.events]


def stored(sitting, session):
    return sitting.autosaver.flushed_store().load(session.game.header.id).events[-1].action


def test_new_games_differ_and_stored_ones_come_back_as_they_were():
    assert Session(Record(EXPERT)).game.header.seed != Session(Record(EXPERT)).game.header.seed
    lost, blank = (Session(game_on(WALL, *moves, id="a").record) for moves in (("1 1", "2 3"), ()))
    assert (lost.state, lost.last_cell, lost.second_try, actions(blank)) == (State.OVER, 7, False, [])
    assert actions(Session(game_on(WALL, "1 1").record)) == [Action.OPEN]


def test_a_snapshot_has_the_start_until_it_is_opened_and_no_help_in_a_pause():
    session = Session(game_on(WALL, start=0).record)
    assert (session.snapshot(0).start, session.snapshot(0).odds_shown) == (0, False)
    session.play(opening(0), 0)
    session.toggle_odds(1, confirmed=True)
    session.ask_hint(1, confirmed=True)
    shown = session.snapshot(1)
    assert (shown.start, shown.faces[0], shown.hint_steps, shown.odds_shown) == (None, 0, 1, True)
    session.pause(2)
    assert (session.snapshot(2).hint_steps, session.snapshot(2).odds_shown) == (0, False)


def test_labels():
    headers = {"logic": Logic.ANY}, {"origin": Origin.RETRIED}, {}
    assert [running(**header).snapshot(0).label for header in headers] == ["no-guess", "practice", ""]


def test_a_click_that_ends_a_pause_does_nothing_else_but_a_typed_move_and_a_hint_do():
    session = running()
    for command, last in (
        (lambda: session.play(flagging(2), 2), Action.PAUSE),
        (lambda: session.play_typed("1 3 F", 2), Action.FLAG),
        (lambda: session.ask_hint(2, confirmed=True), Action.HINT),
    ):
        session.cover(1)
        command()
        assert (session.state, actions(session)[-1]) == (State.RUNNING, last)
    session.pause(3)
    session.cover(3)
    session.uncover(4)
    assert session.state is State.PAUSED


def test_only_an_opening_of_a_number_may_become_a_chord():
    session = running()
    session.play(opening(1), 1)
    for click in (opening(1), flagging(1), opening(None), opening(3)):
        session.play(click, 1, may_chord=True)
    assert actions(session)[1:] == [Action.OPEN, Action.CHORD, Action.FLAG, Action.OPEN, Action.OPEN]


def test_a_flag_lays_no_mines():
    session = Session(Record(EXPERT))
    session.play(flagging(0), 0)
    assert session.game.layout is None


def test_only_a_flag_too_many_is_refused():
    session = Session(game_on("*..* ....", "2 2").record)
    for click in (flagging(2), flagging(3), flagging(None), flagging(5), opening(1)):
        session.play(click, 1)
    for cell in (0, 4):
        with pytest.raises(Refused, match="used up"):
            session.play(flagging(cell), 1)
    session.play(opening(0), 1)
    session.play(flagging(4), 1)
    assert session.state is State.OVER


def test_a_pause_and_a_change_of_marks_are_stored_and_no_change_is_no_event(sitting):
    session = running(sitting.autosaver)
    session.switch_question_marks(False, 1)
    assert actions(session) == [Action.OPEN]
    session.switch_question_marks(True, 1)
    assert stored(sitting, session) is Action.MARKS
    session.pause(2)
    assert stored(sitting, session) is Action.PAUSE


def test_a_hint_goes_with_a_move_or_when_dismissed_and_help_leaves_the_last_cell():
    session = running()
    for away in (session.dismiss_hint, lambda: session.play(flagging(2), 1)):
        session.ask_hint(1, confirmed=True)
        away()
        assert session.snapshot(1).hint_steps == 0
    session.undo(2, confirmed=True)
    assert session.last_cell == 2


def test_a_finished_game_takes_no_pause_and_no_help():
    session = running()
    session.toggle_odds(1, confirmed=True)
    session.play(opening(7), 1)
    session.ask_hint(2, confirmed=True)
    session.pause(2)
    assert (session.state, session.snapshot(2).odds_shown, session.snapshot(2).hint_steps) == (
        State.OVER,
        False,
        0,
    )


def test_there_are_no_odds_and_no_position_before_the_first_opening():
    session = Session(Record(EXPERT))
    assert session.view_to_analyse(0, confirmed=True) is None
    with pytest.raises(Refused):
        session.toggle_odds(0, confirmed=True)
    with pytest.raises(Refused):
        dealing().view_to_analyse(0, confirmed=True)


def test_a_game_is_dated_by_its_first_opening(monkeypatch):
    dates = iter(range(1, 9))
    monkeypatch.setattr("minewise.session.session.now_ms", lambda: next(dates))
    session = Session(game_on(WALL).record)
    clicks = flagging(2), opening(0), opening(3)
    assert [session.play(click, 0) or session.game.header.date for click in clicks] == [1, 2, 2]


@pytest.mark.parametrize(
    ("command", "action"),
    [
        (lambda session: session.ask_hint(6, confirmed=True), Action.HINT),
        (lambda session: session.toggle_odds(6, confirmed=True), Action.ODDS),
        (lambda session: session.pause(6), Action.PAUSE),
        (lambda session: session.toggle_pause(6), Action.PAUSE),
        (
            lambda session: (session.toggle_pause(6), session.toggle_pause(6), session.play(flagging(99), 6)),
            Action.FLAG,
        ),
        (lambda session: (session.play(flagging(99), 6), session.cover(6), session.uncover(7)), Action.FLAG),
    ],
)
def test_commands_wait_behind_the_deal(command, action):
    session = dealing()
    command(session)
    assert (actions(session), session.snapshot(7).busy_s) == ([], 2)
    deal(session)
    assert (actions(session)[0], actions(session)[-1]) == (Action.OPEN, action)


def test_what_waited_is_dropped_with_the_deal():
    failed, cancelled, left = dealing(), dealing(), dealing()
    for session in (failed, cancelled):
        session.play(flagging(99), 6)
    failed.fail_dealing(ValueError())
    failed.accept_ordinary(7)
    cancelled.cancel_dealing()
    cancelled.play(opening(0), 7)
    deal(cancelled)
    left.abandon(7)
    assert (actions(failed), actions(cancelled), left.state) == ([Action.OPEN], [Action.OPEN], State.READY)


def test_leaving_stops_the_clock(sitting):
    session = running(sitting.autosaver)
    session.abandon(3)
    assert (session.outline.summary.time, session.outline.summary.result) == (3000, "abandoned")


def test_an_undo_before_the_start_removes_the_last_flag_that_is_left():
    session = Session(Record(EXPERT))
    for cell in (1, 2, 3, 3):
        session.play(flagging(cell), 0)
    session.undo(0, confirmed=False)
    assert list(session.game.faces[1:4]) == [FLAG, COVERED, COVERED]


def test_a_board_that_the_player_brought_may_be_shared_until_it_is_played():
    for moves, given in ((["1 3 F"], 0), (["1 1"], 1)):
        check_may_reveal(game_on(WALL, *moves, origin=Origin.SUPPLIED, given=given), "code")
    with pytest.raises(Refused, match="no board to share yet"):
        check_may_reveal(Session(Record(EXPERT)).game, "code")


def test_the_game_played_last_is_the_one_with_the_last_move(sitting):
    first, _ = running(sitting.autosaver), running(sitting.autosaver)
    first.game.header = replace(first.game.header, date=1)
    first.play(flagging(2), 1)
    assert sitting.autosaver.flushed_store().last_id() == first.game.header.id


def test_a_summary_has_the_3bv_of_its_moment_however_late_that_is_counted():
    game = game_on(WALL, "1 1", "2 3")
    lost = Outline(game)
    game.apply(Event(game.time, Action.UNDO))
    game.apply(Event(game.time, Action.OPEN, 4))
    assert (lost.summary.bbbv, lost.summary.result, measure(game).solved_bbbv) == (1, "lost", 2)


def test_a_puzzles_open_cells_are_no_part_of_its_stored_3bv():
    assert Outline(game_on(WALL, "1 1", "1 5", given=1)).summary.bbbv == 1
