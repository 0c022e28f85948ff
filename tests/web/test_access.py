"""Access control: only the owner can reach the owner's games, and guests have their own, within limits."""

import asyncio
import json
import os
import re
import stat
import sys
import time
from pathlib import Path
from random import Random

import aiohttp
import pytest

from minewise.engine.layout import Layout
from minewise.web.guests import GuestLimits, Guests, visitor_of
from tests.support.command import run
from tests.support.server import Server, Tab, visitor
from tests.support.terminal import WALL_OPTIONS, click

WIN = "hh llll "


async def play(browser, server, keys, shown):
    """Open a tab, send the keys, and return the tab once it shows the text `shown`."""
    tab = await (await Tab.open(browser, server.url)).wait_for("quit")
    await tab.send(keys)
    return await tab.wait_for(shown)


async def leave(tab, server):
    """Close the tab and wait until the server has no game processes."""
    await tab.socket.close()
    while server.games:
        await asyncio.sleep(0.05)


async def download_history(browser, server, tab):
    """Download the export through the menu, and return its lines as JSON objects."""
    await tab.send("m")
    await tab.wait_for("download your games")
    await tab.send(click(*tab.find("download your games")))
    while (message := await tab.socket.receive(30)).type is not aiohttp.WSMsgType.TEXT or (
        "deliver_file_start" not in message.data
    ):
        pass
    response = await browser.get(f"{server.url}/download/{json.loads(message.data)[1]}")
    return [json.loads(line) for line in (await response.text()).splitlines()]


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9"])
async def test_a_request_without_the_secret_is_forbidden(query):
    with Server() as server:
        async with visitor() as stranger:
            page = await stranger.get(f"{server.url}/{query}")
            assert page.status == 403
            assert "minewise serve" in await page.text()
            assert not page.cookies
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await stranger.ws_connect(f"{server.url}/ws{query}")


async def test_the_owner_cookie_survives_a_restart_but_not_a_change_of_data_folder(monkeypatch):
    async with visitor() as browser:
        with Server() as server:
            await browser.get(server.link)
        with Server() as server:
            assert (await browser.get(server.url)).status == 200
        monkeypatch.setenv("MINEWISE_HOME", "other")
        with Server() as server:
            assert (await browser.get(server.url)).status == 403


@pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix permissions")
def test_the_browser_is_given_a_private_file_and_not_the_secret(home, monkeypatch):
    Path("browser").write_text('#!/bin/sh\necho "$@" > arguments.part && mv arguments.part arguments\n')
    Path("browser").chmod(0o700)
    monkeypatch.setenv("BROWSER", str(Path("browser").absolute()))
    with Server(opens_browser=True) as server:
        while not Path("arguments").exists():
            time.sleep(0.05)
        (page,) = home.glob("server/*.html")
        assert Path("arguments").read_text("utf-8") == f"{page.as_uri()}\n"
        assert server.link in page.read_text("utf-8")
        assert {stat.S_IMODE(path.stat().st_mode) for path in home.glob("server/*")} == {0o600}
    assert not page.exists()


async def test_the_owner_and_a_guest_have_separate_histories(home):
    with Server("--guests", *WALL_OPTIONS) as server:
        async with server.owner() as owner, visitor() as guest:
            await leave(await play(owner, server, WIN, "You won"), server)
            tab = await play(guest, server, "", "You are a guest")
            await tab.send("hh l ")
            await tab.send("l ")
            await tab.wait_for("You lost")
            header, game = await download_history(guest, server, tab)
    assert header["version"] == 3
    assert game["events"][-1][1:] == ["open", 2, 3]
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["won"]


async def test_a_guest_who_makes_no_move_leaves_no_folder(home):
    with Server("--guests", "--level", "expert") as server:
        async with visitor() as guest:
            await leave(await play(guest, server, "n\x1b[C\rllm", "no games yet"), server)
            assert not (home / "guests").exists()
            await leave(await play(guest, server, " ", "0:01"), server)
            assert len(list(home.glob("guests/*/minewise.db"))) == 1


@pytest.mark.parametrize("limit", ["--guest-mb", "--all-guests-mb"])
async def test_a_guest_over_quota_can_play_unsaved_and_export(home, limit):
    with Server("--guests", limit, 0, *WALL_OPTIONS) as server:
        async with visitor() as guest:
            tab = await play(guest, server, WIN, "You won")
            await tab.wait_for("not saved")
            assert len(await download_history(guest, server, tab)) == 2
            await leave(tab, server)
    assert not (home / "guests").exists()


def guest_folder(guests, *, size=0, days_unused=0):
    folder = guests.folder_of(visitor_of("../.."))
    folder.mkdir(parents=True)
    (folder / "minewise.db").write_bytes(bytes(size))
    os.utime(folder, (time.time() - days_unused * 86_400,) * 2)
    return folder


def test_a_quota_is_limited_by_the_space_that_other_guests_use(home):
    limits = GuestLimits(megabytes_each=2, megabytes_in_all=3)
    first, second = (guest_folder(Guests(home, limits), size=size) for size in (1_500_000, 500_000))
    guests = Guests(home, limits)
    assert guests.quota_for(first) == 2_000_000
    assert guests.quota_for(second) == 1_500_000
    assert guests.quota_for(home / "guests/new") == 1_000_000


def test_only_expired_guest_folders_are_deleted_and_only_if_configured(home):
    keeping = Guests(home, GuestLimits())
    old, playing, recent = (guest_folder(keeping, days_unused=days) for days in (800, 8, 6))
    unrelated = guest_folder(keeping, days_unused=8).rename(home / "guests/my notes")
    assert keeping.delete_unused(set()) == []
    assert Guests(home, GuestLimits(days_kept=7)).delete_unused({playing}) == [old]
    assert set((home / "guests").iterdir()) == {playing, recent, unrelated}


async def test_a_huge_paste_is_refused_and_the_tab_keeps_working():
    with Server("--guests", *WALL_OPTIONS) as server:
        async with visitor() as guest:
            tab = await play(guest, server, f"\x1b[200~{'#' * 5_000_000}\x1b[201~", "paste is too long")
            await tab.send(WIN)
            await tab.wait_for("You won")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")
@pytest.mark.parametrize(("side", "density"), [(30, 0.25), (100, 0.22)])
async def test_a_hard_position_keeps_a_guest_under_150_mb(side, density):
    random = Random(side)
    layout = Layout.of(side, side, [cell for cell in range(side**2) if random.random() < density])
    shown = {cell for cell in range(side**2) if cell // side % 2 == cell % 2 == 0} - set(layout.mines)
    marks = "".join(str(layout.numbers[cell]) if cell in shown else "H" for cell in range(side**2))
    text = "\n".join([f"{side}x{side}x{layout.board.mines}", *layout.board.rows(marks)])
    with Server("--guests") as server:
        async with visitor() as guest:
            tab = await play(guest, server, "e", "Enter a position")
            await tab.send(f"\x1b[200~{text}\x1b[201~")
            await tab.wait_for("certain")
            status = Path(f"/proc/{server.games[0].pid}/status").read_text("utf-8")
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < 150_000
