"""Guests on loopback, each clicking twice a second."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing

from tests.benchmarks.report import Row, ms, new_home, percentile
from tests.support.games import EXPERT, bot_game
from tests.support.server import Server, Tab, visitor
from tests.support.terminal import click, spot

CLICKS = 30
PLAYERS = 20


async def play(tab, cells, delay):
    """Return the time of each click, until a frame arrives that paints the clicked row."""
    await asyncio.sleep(delay)
    times = []
    first = time.perf_counter()
    for number, cell in enumerate(cells):
        await asyncio.sleep(first + number / 2 - time.perf_counter())
        began = time.perf_counter()
        x, y = spot(EXPERT, cell)
        await tab.send(click(x, y))
        while True:
            data = (await tab.socket.receive(30)).data
            if isinstance(data, bytes) and f"\x1b[{y + 1};".encode() in data:
                break
        times.append(time.perf_counter() - began)
    return times


async def crowd(players):
    cells = [event.cell for event in bot_game(EXPERT, 1, lucky=True).events if event.action == "open"][
        :CLICKS
    ]
    with new_home() as home:
        with Server("--guests", "--level", "expert", "--seed", 1) as server:
            async with AsyncExitStack() as stack:
                # All at once: a tab that waited for the others without reading would miss the heartbeat.
                visitors = [await stack.enter_async_context(visitor()) for _ in range(players)]
                tabs = [await Tab.open(one, server.url) for one in visitors]
                await asyncio.gather(*(tab.wait_for("The goal") for tab in tabs))
                played = await asyncio.gather(
                    *(play(tab, cells, n / 2 / players) for n, tab in enumerate(tabs))
                )
                await asyncio.sleep(1)
                memory = sum(game.memory_full_info().uss for game in server.games) / players / 1e6
        stored = 0
        for path in home.glob("guests/*/minewise.db"):
            with closing(sqlite3.connect(path)) as db:
                stored += db.execute("SELECT sum(clicks) FROM games").fetchone()[0]
    return [one for times in played for one in times], memory, players * CLICKS - stored


def rows():
    alone, _, _ = asyncio.run(crowd(1))
    times, memory, lost = asyncio.run(crowd(PLAYERS))
    for name, share in (("median", 0.5), ("95th percentile", 0.95)):
        beside = f"one player, {ms(percentile(alone, share))}"
        yield Row(f"Click to reply with {PLAYERS} players, {name}", ms(percentile(times, share)), beside)
    yield Row(f"Moves lost of their {PLAYERS * CLICKS}", str(lost), "", "0", lost == 0)
    yield Row("Private memory for each player", f"{memory:.0f} MB")
