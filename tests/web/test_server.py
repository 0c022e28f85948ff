import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import TestServer as Loopback

from minewise.web import guests, tab
from minewise.web.door import Door
from minewise.web.site import Site
from minewise.web.tab import Goodbye
from tests.support.command import run
from tests.support.server import Server, Tab, visitor


async def test_foreign_origins_and_hosts_are_refused():
    with Server() as server:
        async with visitor() as browser:
            for origin in ("https://example.org", "http://localhost:1", "null"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await Tab.open(browser, server.url, origin=origin)
            for host, status in (("example.org", 403), ("localhost.example.org", 403), ("localhost", 200)):
                assert (await browser.get(server.url, headers={"Host": host})).status == status
            assert server.games == []


def test_a_public_url_is_our_own_and_brings_guests():
    door = Door("127.0.0.1", "https://mines.example.org/play/")
    assert door.admits_host("mines.example.org")
    assert door.admits_origin("https://mines.example.org", "127.0.0.1:8000", 8000)
    assert not door.admits_origin("https://example.org", "mines.example.org", 8000)
    assert [one.open_to_others for one in (door, Door("0.0.0.0"), Door("::1"), Door("localhost"))] == [
        1,
        1,
        0,
        0,
    ]


async def test_one_visitor_more_is_turned_away_until_a_tab_closes():
    with Server("--max-players", 1, "--guests") as server:
        async with visitor() as first, visitor() as second:
            playing = await (await Tab.open(first, server.url)).wait_for("quit")
            page = await second.get(server.url)
            assert (page.status, "Sorry" in await page.text()) == (503, True)
            assert await (await Tab.open(second, server.url)).goodbye() == Goodbye.FULL
            assert (await first.get(server.url)).status == 200
            await playing.socket.close()
            await (await Tab.open(second, server.url)).wait_for("quit")
            assert len(server.games) == 1


async def test_a_visitor_reaches_no_file_and_a_guest_no_huge_board():
    Path("board.txt").write_text("*.\n..\n")
    with Server("--guests") as server:
        async with visitor() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            for nonsense in ("{", "[]", '["resize", {"width": "x", "height": null}]', '["stdin", 5]'):
                await game.socket.send_str(nonsense)
            await game.send("n\t101")
            await game.wait_for("from 1 to 100")
            await game.send("\t" * 7 + "board.txt\r")
            await game.wait_for("that code: line 1")


@pytest.mark.parametrize(("ending", "code"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
async def test_stopping_ends_and_saves_every_game(ending, code):
    with Server("--level", "expert", start_new_session=True) as server:
        async with visitor() as browser:
            tabs = [await (await Tab.open(browser, server.url, name)).wait_for("quit") for name in "ab"]
            for game in tabs:
                await game.send(" t")
                await game.wait_for("click:  flag")
            games = server.games
            # A terminal sends Ctrl-C to the whole group.
            (os.killpg if ending is signal.SIGINT else os.kill)(server.process.pid, ending)
            assert Goodbye(await tabs[0].goodbye())
            assert await asyncio.to_thread(server.process.wait, 30) == code
            assert not any(game.is_running() for game in games)
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["unfinished"] * 2


async def test_an_idle_tab_is_put_aside(home, monkeypatch):
    monkeypatch.setattr(tab, "IDLE_MINUTES", 0.005)
    site = Site(
        Door("127.0.0.1"),
        home,
        lambda *_: [sys.executable, "-m", "minewise"],
        for_guests=False,
        most_players=1,
    )
    async with Loopback(site.application()) as server, visitor() as browser:
        assert await (await Tab.open(browser, str(server.make_url("")))).goodbye() == Goodbye.IDLE
        assert site.tabs == []


def test_a_port_in_use():
    with Server() as server:
        port = server.url.rpartition(":")[2]
        assert run("serve", "--port", port) == (
            1,
            "",
            f"minewise: port {port} is in use: choose another with --port\n",
        )


def test_unused_guests_are_cleared(home):
    old, playing, recent = (guests.folder_of(home, guests.visitor_of("../..")) for _ in range(3))
    for folder, days in ((old, 8), (playing, 8), (recent, 6)):
        folder.mkdir(parents=True)
        os.utime(folder, (time.time() - days * 86_400,) * 2)
    guests.clear_unused(home, {playing})
    assert set((home / "guests").iterdir()) == {playing, recent}
