"""After a change of looks: pytest --snapshot-update tests/ui/test_snapshots.py, and look at the pictures."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from minewise.app import MinewiseApp
from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import LazySummary
from minewise.storage.settings import Settings
from tests.support.games import bot_game
from tests.support.player import Player

SMALL = (80, 24)
WIDE = (160, 48)
PHONE = (35, 26)
SCREENS = {
    "game": ("dark", "expert", SMALL, "", "pause"),
    "side-panel": ("light", "beginner", WIDE, "", "pause"),
    "phone": ("dark", "intermediate", PHONE, "", "odds"),
    "home": ("dark", "expert", SMALL, "m", "lesson 1 of"),
    "new-game": ("classic", "starter", SMALL, "n", "Or play"),
    "settings": ("colour-blind", "starter", SMALL, ",", "Cell size"),
    "help": ("dark", "starter", SMALL, "?", "Keys"),
    "palette": ("dark", "starter", SMALL, "ctrl+p", "Set or remove a flag"),
    "confirm": ("dark", "starter", SMALL, "m down down enter", "Are you sure"),
    "progress": ("light", "beginner", SMALL, "m down down down enter", "Too few games"),
    "trends": ("dark", "beginner", WIDE, "m down down down enter tab", "too early to tell"),
    "map": ("dark", "starter", SMALL, "t down down down enter", "larger group"),
    "history": ("dark", "starter", SMALL, "m down down down down enter", "games 1 to 4"),
    "share": ("dark", "starter", SMALL, "c", "Save the position"),
    "review": ("dark", "starter", SMALL, "m down down down down enter down v home", "Wasted clicks"),
    "analysis": ("dark", "expert", SMALL, "e e", "are certain"),
    "size": ("light", "starter", SMALL, "m e n", "Or open"),
    "course": ("light", "starter", SMALL, "t enter", "Lesson 1"),
    "train": ("dark", "starter", SMALL, "t", "five minutes"),
}


@pytest.mark.parametrize("name", SCREENS)
@pytest.mark.slow
def test_looks(snap_compare, home, monkeypatch, name):
    theme, level, size, keys, words = SCREENS[name]
    monkeypatch.setattr("minewise.features.training.puzzle_sequence.random", random.Random(1))
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")
    monkeypatch.setattr("minewise.session.clock.Clock.start", lambda clock, now: None)

    async def go_there(pilot):
        player = Player(pilot)
        for key in keys.split():
            await player.press(key)
            await player.sees(lambda: all(one.name == "input" for one in pilot.app.workers))
        await player.sees(words)
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    with closing(Autosaver(home)) as autosaver:
        autosaver.settings = Settings(theme=theme, tutorial_ended=True)
        for seed in range(3):  # Without a date, which would depend on the time zone.
            game = Game(replace(bot_game(LEVELS["beginner"], seed).record, id=f"{seed:016}"))
            autosaver.save(LazySummary(game), game.record, on_screen=False)
        record = bot_game(LEVELS[level], 3, lucky=True).record
        session = PlayerSession(autosaver)
        session.start(replace(record, id="f" * 16, events=record.events[: len(record.events) // 2 + 1]), 0)
        app = MinewiseApp(session)
        app.controls.touch = size == PHONE
        assert snap_compare(app, terminal_size=size, run_before=go_there)
