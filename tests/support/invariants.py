"""What must hold of a sitting after any input. The model test and the random-input run both check it."""

import pytest

from minewise.engine.game import Game
from minewise.engine.metrics import measure
from minewise.engine.record import Origin
from minewise.engine.view import COVERED, HIT, MINE, WRONG_FLAG
from minewise.session.policy import Refused, check_may_reveal
from minewise.session.state import State


def check_clock(session, now):
    moved = session.clock_ms(now + 1007) - session.clock_ms(now + 1000)
    assert moved == pytest.approx(7000 if session.state is State.RUNNING else 0, abs=1)


def check_nothing_given_away(session, faces):
    """`faces` are those on show."""
    game = session.game
    assert (session.state is State.OVER) == game.over
    if session.state is State.PAUSED:
        assert set(faces) == {COVERED}
    if not game.over:
        assert not set(faces) & {MINE, HIT, WRONG_FLAG}
    played = game.started and len(game.events) > game.header.given
    if not game.over and (played or game.header.origin is Origin.DAILY):
        with pytest.raises(Refused):
            check_may_reveal(game, "code")


def check_stored(sitting):
    game = sitting.session.game
    stored = Game(sitting.autosaver.flushed_store().load(game.header.id))
    assert (stored.faces, stored.outcome, stored.assisted) == (game.faces, game.outcome, game.assisted)
    assert (measure(stored), stored.question_marks) == (measure(game), game.question_marks)
