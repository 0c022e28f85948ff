"""Seeded random keys, clicks and resizes. `make monkey` runs 100,000 of them."""

import os
from random import Random

import pytest
from textual.events import MouseDown, MouseMove, MouseScrollDown, MouseUp, Paste

from minewise.engine.board import LEVELS
from minewise.engine.record import Record
from tests.support.player import playing

EVENTS = int(os.environ.get("MONKEY_EVENTS", 300))
KEYS = [
    *"hjklftgnrRpiiouuvvdsH,?cwWymMaxSb123590",
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "shift+tab", "backspace"),
    *("f2", "ctrl+p", "right_square_bracket"),
    *["space", "enter", "escape"] * 4,
]
SIZES = [(80, 24)] * 4 + [(160, 48), (40, 34), (10, 3), (1, 1), (61, 13)]


@pytest.mark.parametrize("seed", range(4))
async def test_nothing_raises(seed):
    random, visited = Random(seed), set()
    async with playing(Record(LEVELS["beginner"], seed=str(seed)), ascii_only=seed == 3) as player:
        app = player.app
        app.action_quit = lambda: None  # The footer's quit would end the run.
        for _ in range(EVENTS):
            roll, place = (
                random.random(),
                (random.randrange(app.size.width), random.randrange(app.size.height)),
            )
            if roll < 0.6:
                player.post_key(random.choice(KEYS))
            elif roll < 0.87:
                button = random.choice([1, 1, 1, 2, 3])
                player.post_mouse(MouseDown, *place, button)
                player.post_mouse(MouseUp, *place, button)
            elif roll < 0.98:
                player.post_mouse(random.choice([MouseDown, MouseUp, MouseMove, MouseScrollDown]), *place)
            elif roll < 0.985:
                app.post_message(Paste(random.choice(["[/bold]", "2 3 F", "b=53&m=g01", "\0"])))
            else:
                await player.pilot.resize_terminal(*random.choice(SIZES))
            if random.random() < 0.15:
                await player.settle()
                visited.add(type(app.screen).__name__)
        await player.settle()
        assert app.is_running
    assert len(visited) >= (9 if EVENTS >= 10_000 else 3), visited
