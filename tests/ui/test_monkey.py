"""Seeded random keys, clicks and resizes. `make monkey` runs 100,000 of them."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest
from textual.events import MouseDown, MouseMove, MouseScrollDown, MouseUp, Paste

from minewise.coach.race import pace_of
from minewise.engine.board import LEVELS
from minewise.engine.record import HELP, Guessing, Record
from minewise.features.home.overview import topics_to_practise
from minewise.formats import share
from minewise.session.active_game import ActiveGame
from minewise.session.state import State
from minewise.ui.messages import ScreenRequested
from minewise.ui.runtime.input_queue import real_time
from tests.support import invariants
from tests.support.games import WALL, game_on
from tests.support.player import playing
from tests.support.screenshots import window

EVENTS = int(os.environ.get("MONKEY_EVENTS", 300))
KEYS = [
    *"hjklfttgnrRpiiouuvvs,?ccymmmxSb123590ezUad",
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "shift+tab", "backspace"),
    *("f2", "colon", "ctrl+p", "right_square_bracket", "greater_than_sign"),
    *("shift+right", "shift+down", "ctrl+left", "ctrl+up"),
    *["space", "enter", "escape"] * 4,
]
CHALLENGE = share.write(game_on(WALL).layout, 0, pace=pace_of(game_on(WALL, "1 1", "1 5").record, "[Ada]"))
AMBIGUOUS = "1 1 2 1 1\n2 # # # #"
PASTES = ["[/bold]", "2 3 F", "b=53&m=g01", "\0", "F##\n121\n000", CHALLENGE, AMBIGUOUS, "shot.png"]
SIZES = [(80, 24)] * 4 + [(160, 48), (40, 34), (10, 3), (1, 1), (61, 13)]


@pytest.fixture
def helps(monkeypatch):
    """The ids of the games that took help or a flag chord, or which began as a try from a review."""
    ids = set()

    def spy(name):
        command = getattr(ActiveGame, name)

        def noted(active_game, now, *, confirmed):
            game = active_game.game
            helps = game.started and (game.can_undo if name == "undo" else not game.over)
            result = command(active_game, now, confirmed=confirmed)
            ids.update([game.header.id] if helps else [])
            return result

        monkeypatch.setattr(ActiveGame, name, noted)

    def begun(active_game, record, autosaver=None, begin=ActiveGame.__init__, **options):
        begin(active_game, record, autosaver, **options)
        ids.update([active_game.game.header.id] if any(one.action in HELP for one in record.events) else [])

    def played(active_game, click, now, play=ActiveGame.play, **options):
        game = active_game.game
        flags_left = game.flags_left
        on_a_number = click.cell is not None and game.faces[click.cell] in range(1, 9)
        play(active_game, click, now, **options)
        if active_game.flag_chords and on_a_number and game.flags_left < flags_left and not game.over:
            ids.add(game.header.id)

    monkeypatch.setattr(ActiveGame, "__init__", begun)
    monkeypatch.setattr(ActiveGame, "play", played)
    for name in ("ask_hint", "toggle_odds", "undo", "view_to_analyse"):
        spy(name)
    return ids


def deep_screens(session):
    """Return requests for the screens that lie too deep in the menus for random keys to reach them often."""
    return [
        *map(ScreenRequested, ["statistics", "history", "drills", "course", "rush", "pattern_map"]),
        ScreenRequested("daily_training", find_topics=partial(topics_to_practise, session)),
    ]


async def check_rules(player, helps):
    screen = player.app.game_screen
    session = player.app.session

    def in_view():
        stack = player.app.screen_stack
        return all(other.is_modal for other in stack[stack.index(screen) + 1 :])

    def up_to_date():
        return not in_view() or screen.grid.faces == session.active_game.snapshot(0).faces

    while not up_to_date():
        await player.sees(up_to_date)
    active_game = session.active_game
    game = session.active_game.game
    buttons = list(screen.grid.buttons.values()) if in_view() else []
    assert all(button.face == button.look.face == screen.grid.faces[button.cell] for button in buttons)
    invariants.check_clock(active_game, real_time())
    invariants.check_nothing_given_away(
        active_game, [one.face for one in buttons] or active_game.snapshot(0).faces
    )
    invariants.check_stored(session, real_time())
    assert game.assisted == (game.header.id in helps)
    assert game.assisted or all(button.odds is None for button in buttons)
    await player.sees(lambda: player.app.screen is screen or session.active_game.state is not State.RUNNING)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
async def test_nothing_raises_and_the_rules_hold(seed, helps):
    random = Random(seed)
    visited = set()
    Path("shot.png").write_bytes(window(1, "beginner").file())
    async with playing(
        Record(LEVELS["beginner"], seed=str(seed), guessing=list(Guessing)[seed % 3]), ascii_only=seed == 3
    ) as player:
        app = player.app
        app.controls.touch = seed == 2
        app.session.change_settings(replace(app.session.settings, flag_chords=seed == 1), 0)
        app.action_quit = lambda: None  # The footer's quit would end the run.
        for _ in range(EVENTS):
            roll = random.random()
            place = (random.randrange(app.size.width), random.randrange(app.size.height))
            if roll < 0.6:
                player.post_key(random.choice(KEYS))
            elif roll < 0.87:
                button = random.choice([1, 1, 1, 2, 3])
                player.post_mouse(MouseDown, *place, button)
                player.post_mouse(MouseUp, *place, button)
            elif roll < 0.97:
                player.post_mouse(random.choice([MouseDown, MouseUp, MouseMove, MouseScrollDown]), *place)
            elif roll < 0.975:
                await player.settle()
                if not app.screen.is_modal:
                    app.post_message(random.choice(deep_screens(app.session)))
            elif roll < 0.985:
                app.post_message(Paste(random.choice(PASTES)))
            else:
                await player.pilot.resize_terminal(*random.choice(SIZES))
            if random.random() < 0.15:
                await player.settle()
                visited.add(type(app.screen).__name__)
                await check_rules(player, helps)
        await player.settle()
        assert app.is_running
    assert len(visited) >= (15 if EVENTS >= 10_000 else 3), visited
