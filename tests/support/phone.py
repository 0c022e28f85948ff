"""The app under Pilot as a phone shows it: narrow, and played by touch."""

from contextlib import asynccontextmanager

from textual.events import MouseDown, MouseUp

from minewise.ui.messages import ScreenRequested
from minewise.ui.runtime.drivers import PageConnected
from tests.support.player import playing


@asynccontextmanager
async def on_phone(record=None, size=(35, 26)):
    async with playing(record, size) as player:
        player.app.post_message(PageConnected("", touch=True, code=""))
        await player.settle()
        yield player


async def show(player, screen_name, words, **arguments):
    """Open a screen, and wait for some of its text."""
    player.app.post_message(ScreenRequested(screen_name, **arguments))
    await player.sees(words)
    await player.settle()


async def tap(player, *places):
    """Tap the places in quick succession, too long after any earlier tap to be its double."""
    await player.press("f12")
    for place in places:
        for kind in (MouseDown, MouseUp):
            player.post_mouse(kind, *place)
    await player.settle()
    await player.sees(lambda: not player.app.screen.jobs.is_running("drill"))
    await player.settle()
