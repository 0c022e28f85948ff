import pytest

from minewise.engine.board import Board
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Logic, Origin, Record
from minewise.engine.view import COVERED
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import next_board, practice_copy
from minewise.session.policy import NeedsConfirmation, Refused, check_may_reveal
from minewise.session.state import State
from minewise.storage.settings import Settings
from tests.support.games import EXPERT, WALL, game_on


def actions(active_game):
    return [event.action for event in active_game.game.events]


def test_the_clock_runs_from_the_first_opening_and_stands_in_a_pause():
    active_game = ActiveGame(game_on(WALL).record)
    active_game.play(Click(Action.FLAG, 2), 90)
    active_game.play(Click(Action.OPEN, 0), 100)
    active_game.pause(101.5)
    assert active_game.clock_ms(150) == 1500
    active_game.resume(200)
    active_game.play(Click(Action.OPEN, 4), 200.25)
    assert active_game.game.time == 1750
    assert active_game.clock_ms(999) == 1750


def test_a_resume_is_logged_and_its_clock_stands_until_the_next_move():
    active_game = ActiveGame(game_on(WALL, "1 1", "1 3 F", id="stored").record)
    assert actions(active_game)[-1] == Action.RESUME
    assert active_game.clock_ms(5000) == 1000
    active_game.toggle_pause(5001)
    assert set(active_game.snapshot(5001).faces) == {COVERED}
    active_game.toggle_pause(5002)
    active_game.play(Click(Action.FLAG, 7), 6000)
    assert active_game.clock_ms(6002) == 3000


@pytest.mark.parametrize("marks", [False, True])
def test_an_undo_before_the_first_opening_removes_a_flag_and_is_no_help(marks):
    active_game = ActiveGame(game_on(WALL, "1 1 F", "2 2 F", question_marks=marks).record)
    active_game.undo(0, confirmed=False)
    assert active_game.game.view.rows == ["F....", ".....", "....."]
    assert active_game.game.assisted is False


def test_commands_wait_for_a_slow_board_even_under_a_dialog():
    active_game = ActiveGame(Record(EXPERT, logic=Logic.ANY, seed="1"))
    active_game.play(Click(Action.OPEN, EXPERT.centre), 0)
    active_game.play(Click(Action.FLAG, 0), 1)
    with pytest.raises(NeedsConfirmation):
        active_game.undo(2, confirmed=False)
    active_game.undo(2, confirmed=True)
    active_game.auto_pause(3)
    active_game.finish_dealing(active_game.dealer()(None), 10)
    assert actions(active_game) == [Action.OPEN, Action.FLAG, Action.UNDO, Action.PAUSE]
    active_game.auto_resume(20)
    assert active_game.state == State.RUNNING
    assert active_game.clock_ms(21) == 1000


def test_a_board_that_comes_after_its_dealing_was_cancelled_is_dropped():
    active_game = ActiveGame(Record(Board(9, 9, 10), logic=Logic.ANY))
    active_game.play(Click(Action.OPEN, 0), 0)
    dealer = active_game.dealer()
    active_game.cancel_dealing()
    active_game.finish_dealing(dealer(None), 1)
    assert active_game.state == State.READY
    assert active_game.game.layout is None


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
    again = ActiveGame(practice_copy(record)).game
    onward = ActiveGame(practice_copy(record, 1, assisted=True)).game
    assert again.header.origin == Origin.RETRIED
    assert again.header.start == 0
    assert again.started is False
    assert onward.over is False
    assert onward.assisted is True
    assert onward.view.rows[0] == "02..."
    assert len({record.id, again.header.id, onward.header.id}) == 3
