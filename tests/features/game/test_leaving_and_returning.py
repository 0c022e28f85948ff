"""Losing the focus, and resuming a game after a quit or a crash."""

from contextlib import closing
from dataclasses import replace

import pytest

from minewise.engine.gestures import Click
from minewise.engine.record import Action, Event
from minewise.session.active_game import ActiveGame
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import summarise
from tests.support.games import WALL, game_on
from tests.support.player import playing
from tests.support.terminal import WALL_OPTIONS, click, on_the_wall

FOCUS_OUT = "\x1b[O"
FOCUS_IN = "\x1b[I"


@pytest.mark.parametrize("coming_back", [" ", "h", "\x1b[1;2D", "click"])
def test_losing_the_focus_pauses_and_the_first_input_only_continues(coming_back):
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + "lll" + FOCUS_OUT + FOCUS_IN)
        terminal.wait_for("Paused")
        terminal.send(click(*terminal.at(2)) if coming_back == "click" else coming_back)
        terminal.wait_for(lambda: "Paused" not in terminal.text).read(0.2)
        assert terminal.glyph(1) == "2"
        assert terminal.glyph(3) == " "
        assert "You lost" not in terminal.text


def test_a_setting_keeps_the_clock_running(home):
    with closing(Autosaver(home)) as autosaver:
        autosaver.set_settings({"pause_on_focus_loss": False})
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + FOCUS_OUT)
        terminal.wait_for("0:01")
        assert "Paused" not in terminal.text


async def test_a_resumed_game_runs_at_once_and_can_set_a_record():
    async with playing() as player:
        await player.click(1, 1)
    async with playing(launch=True) as player:
        await player.sees("0:01")
        assert player.active_game.state is State.RUNNING
        await player.click(1, 5)
        summary = summarise(player.game)
    assert summary.may_be_best
    assert summary.paused
    assert summary.time >= 1000


def test_a_game_that_an_older_release_resumed_still_sets_no_record():
    record = game_on(WALL, "1 1").record
    record = replace(record, id="old", events=(*record.events, Event(5000, Action.RESUME)))
    active_game = ActiveGame(record)
    active_game.play(Click(Action.OPEN, 4), 0)
    assert active_game.game.over
    assert not summarise(active_game.game).may_be_best


def test_a_crash_does_not_take_thinking_time_off_the_clock(session):
    session.start(game_on(WALL).record, 0)
    session.active_game.play(Click(Action.OPEN, 0), 0)
    session.active_game.save_clock(60)
    stored = session.autosaver.flushed_store().load(session.active_game.game.header.id)
    assert ActiveGame(stored).clock_ms(0) == 60_000
    assert not summarise(session.active_game.game).paused
