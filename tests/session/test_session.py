import pytest

from minewise.engine.board import Board
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Logic, Origin, Record
from minewise.engine.view import COVERED
from minewise.session.new_game import next_board, practice_copy
from minewise.session.policy import Refused, Unconfirmed, check_may_reveal
from minewise.session.session import Session
from minewise.session.state import State
from minewise.storage.settings import Settings
from tests.support.games import EXPERT, WALL, game_on


def actions(session):
    return [event.action for event in session.game.events]


def test_the_clock_runs_from_the_first_opening_and_stands_in_a_pause():
    session = Session(game_on(WALL).record)
    session.play(Click(Action.FLAG, 2), 90)
    session.play(Click(Action.OPEN, 0), 100)
    session.pause(101.5)
    assert session.clock_ms(150) == 1500
    session.resume(200)
    session.play(Click(Action.OPEN, 4), 200.25)
    assert (session.game.time, session.clock_ms(999)) == (1750, 1750)


def test_a_resume_is_logged_and_its_clock_stands_until_the_next_move():
    session = Session(game_on(WALL, "1 1", "1 3 F", id="stored").record)
    assert (actions(session)[-1], session.clock_ms(5000)) == (Action.RESUME, 1000)
    session.toggle_pause(5001)
    assert set(session.snapshot(5001).faces) == {COVERED}
    session.toggle_pause(5002)
    session.play(Click(Action.FLAG, 7), 6000)
    assert session.clock_ms(6002) == 3000


@pytest.mark.parametrize("marks", [False, True])
def test_an_undo_before_the_first_opening_removes_a_flag_and_is_no_help(marks):
    session = Session(game_on(WALL, "1 1 F", "2 2 F", question_marks=marks).record)
    session.undo(0, confirmed=False)
    assert (session.game.view.rows, session.game.assisted) == (["F....", ".....", "....."], False)


def test_commands_wait_for_a_slow_board_even_under_a_dialog():
    session = Session(Record(EXPERT, logic=Logic.ANY, seed="1"))
    session.play(Click(Action.OPEN, EXPERT.centre), 0)
    session.play(Click(Action.FLAG, 0), 1)
    with pytest.raises(Unconfirmed):
        session.undo(2, confirmed=False)
    session.undo(2, confirmed=True)
    session.cover(3)
    session.finish_dealing(session.dealer()(None), 10)
    assert actions(session) == [Action.OPEN, Action.FLAG, Action.UNDO, Action.PAUSE]
    session.uncover(20)
    assert (session.state, session.clock_ms(21)) == (State.RUNNING, 1000)


def test_a_board_that_comes_after_its_dealing_was_cancelled_is_dropped():
    session = Session(Record(Board(9, 9, 10), logic=Logic.ANY))
    session.play(Click(Action.OPEN, 0), 0)
    dealer = session.dealer()
    session.cancel_dealing()
    session.finish_dealing(dealer(None), 1)
    assert (session.state, session.game.layout) == (State.READY, None)


@pytest.mark.parametrize(
    ("origin", "moves", "allowed"),
    [
        (Origin.DAILY, [], False),
        (Origin.DAILY, ["1 1", "2 3"], True),
        (Origin.DAILY, ["1 1", "2 3", Action.UNDO], False),
        (Origin.SUPPLIED, [], True),
        (Origin.SUPPLIED, ["1 1"], False),
    ],
)
def test_when_the_mines_may_be_shared(origin, moves, allowed):
    game = game_on(WALL, *moves, origin=origin)
    if allowed:
        assert check_may_reveal(game, "code") is None
    else:
        with pytest.raises(Refused, match="give the mines away"):
            check_may_reveal(game, "code")


def test_the_next_board_after_one_that_cannot_be_dealt():
    for rows in ("**", ".."):
        assert next_board(game_on(rows).record, Settings(), continue_run=True).board.level == "beginner"


def test_copies_are_practice():
    record = game_on(WALL, "1 1", "2 3", id="lost").record
    again, onward = Session(practice_copy(record)).game, Session(practice_copy(record, 1, assisted=True)).game
    assert (again.header.origin, again.header.start, again.started) == (Origin.RETRIED, 0, False)
    assert (onward.over, onward.assisted, onward.view.rows[0]) == (False, True, "02...")
    assert len({record.id, again.header.id, onward.header.id}) == 3
