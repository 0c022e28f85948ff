from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin
from minewise.session import Session, played_on, retried
from minewise.storage.settings import Settings
from tests.support.games import game_on

WALL = "..*.. ..*.. ..*.."


def test_the_clock_runs_from_the_first_opening_and_stands_in_a_pause():
    session = Session(game_on(WALL).record)
    session.play(Click(Action.FLAG, 2), 90)
    session.play(Click(Action.OPEN, 0), 100)
    session.pause(101.5)
    assert session.clock(150) == 1500
    session.unpause(200)
    session.play(Click(Action.OPEN, 4), 200.25)
    assert (session.game.time, session.clock(999)) == (1750, 1750)


def test_a_resumed_clock_stands_until_the_next_move():
    session = Session(game_on(WALL, "1 1", "1 3 F", id="stored").record)
    assert session.clock(5000) == 1000
    session.play(Click(Action.FLAG, 7), 6000)
    assert session.clock(6002) == 3000


def test_the_next_board_after_one_that_cannot_be_dealt():
    for rows in ("**", ".."):
        assert Session(game_on(rows).record).next_board(Settings()).board.level == "beginner"


def test_copies_are_practice():
    record = game_on(WALL, "1 1", "2 3", id="lost").record
    again, onward = Session(retried(record)).game, Session(played_on(record, 1, assisted=True)).game
    assert (again.header.origin, again.header.start, again.started) == (Origin.RETRIED, 0, False)
    assert (onward.over, onward.assisted, onward.view.rows[0]) == (False, True, "02...")
    assert len({record.id, again.header.id, onward.header.id}) == 3
