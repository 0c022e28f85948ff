"""Invariants of a session after any input, for the state-machine test and the random-input test."""

from dataclasses import replace

import pytest

from minewise.engine.game import Game
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Origin
from minewise.engine.view import COVERED, HIT, MINE, WRONG_FLAG
from minewise.session.policy import Refused, check_may_reveal
from minewise.session.state import State


def check_clock(active_game, now):
    moved = active_game.clock_ms(now + 1007) - active_game.clock_ms(now + 1000)
    assert moved == pytest.approx(7000 if active_game.state is State.RUNNING else 0, abs=1)


def check_nothing_given_away(active_game, faces):
    """Check that `faces`, the cells on screen, reveal nothing that the player must not see."""
    game = active_game.game
    assert (active_game.state is State.OVER) == game.over
    if active_game.state is State.PAUSED:
        assert set(faces) == {COVERED}
    if not game.over:
        assert not set(faces) & {MINE, HIT, WRONG_FLAG}
    played = game.started and len(game.events) > game.header.given
    if not game.over and (played or game.header.origin is Origin.DAILY):
        with pytest.raises(Refused):
            check_may_reveal(game, "code")


def check_stored(session, now):
    """Check that the stored game is the one being played, apart from a pause that saves a running clock."""
    game = session.active_game.game
    record = session.autosaver.flushed_store().load(game.header.id)
    if len(record.events) > len(game.events):
        *events, saved_clock = record.events
        assert saved_clock.action is Action.PAUSE
        assert game.time < saved_clock.time <= session.active_game.clock_ms(now)
        record = replace(record, events=tuple(events))
    stored = Game(record)
    assert stored.faces == game.faces
    assert stored.outcome == game.outcome
    assert stored.assisted == game.assisted
    assert measure(stored) == measure(game)
    assert stored.question_marks == game.question_marks
