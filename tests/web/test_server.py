"""The web server: allowed hosts and origins, limits, and the lifetime of each tab's game process."""

import asyncio
import signal
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest
from aiohttp.test_utils import TestServer as Loopback

from minewise.engine.board import Board
from minewise.formats import share
from minewise.web import tab
from minewise.web.access_policy import AccessPolicy
from minewise.web.rate_limit import BURST, PER_SECOND, RateLimit, cost_of
from minewise.web.site import Site
from minewise.web.tab import CloseCode
from tests.support.command import last_events, run
from tests.support.games import WALL, game_on
from tests.support.server import Server, Tab, visitor
from tests.support.system import unix_only
from tests.support.terminal import RIGHT, WALL_OPTIONS, click, on_the_wall


async def test_foreign_origins_and_hosts_are_refused():
    with Server() as server:
        async with server.owner() as browser:
            for origin in ("https://example.org", "http://localhost:1", "null"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await Tab.open(browser, server.url, origin=origin)
            for host, status in (("example.org", 403), ("localhost.example.org", 403), ("localhost", 200)):
                assert (await browser.get(server.url, headers={"Host": host})).status == status
            assert server.games == []


def test_a_public_url_is_accepted_and_opens_the_server_to_others():
    access = AccessPolicy("127.0.0.1", "https://mines.example.org/play/")
    assert access.admits_host("mines.example.org")
    assert access.admits_origin("https://mines.example.org", "127.0.0.1:8000", 8000)
    assert not access.admits_origin("https://example.org", "mines.example.org", 8000)
    assert access.open_to_others
    assert AccessPolicy("0.0.0.0").open_to_others
    assert not AccessPolicy("::1").open_to_others
    assert not AccessPolicy("localhost").open_to_others


async def test_a_full_server_refuses_visitors_until_a_tab_closes():
    with Server("--max-players", 1, "--guests") as server:
        async with visitor() as first, visitor() as second:
            playing = await (await Tab.open(first, server.url)).wait_for("quit")
            page = await second.get(server.url)
            assert page.status == 503
            assert "Sorry" in await page.text()
            assert await (await Tab.open(second, server.url)).close_code() == CloseCode.FULL
            assert (await first.get(server.url)).status == 200
            await playing.socket.close()
            await (await Tab.open(second, server.url)).wait_for("quit")
            assert len(server.games) == 1


async def test_a_guest_cannot_open_a_file_or_start_a_huge_board():
    Path("board.txt").write_text("*.\n..\n")
    with Server("--guests") as server:
        async with visitor() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            for nonsense in ("{", "[]", '["resize", {"width": "x", "height": null}]', '["stdin", 5]'):
                await game.socket.send_str(nonsense)
            await game.send("n" + "\x1b[D" * 2 + "\t101")
            await game.wait_for("from 1 to 100")
            await game.send("\t" * 5 + "board.txt\r")
            await game.wait_for("line 1")


@pytest.mark.parametrize(
    ("stop_signal", "code"),
    [pytest.param(signal.SIGTERM, 0, marks=unix_only("SIGTERM")), (signal.SIGINT, 130)],
)
async def test_stopping_ends_and_saves_every_game(stop_signal, code):
    with Server("--level", "expert") as server:
        async with server.owner() as browser:
            tabs = [await (await Tab.open(browser, server.url, name)).wait_for("quit") for name in "ab"]
            for game in tabs:
                await game.send(" i")
                await game.wait_for("again")
            games = server.games
            server.press_ctrl_c() if stop_signal is signal.SIGINT else server.process.terminate()
            assert CloseCode(await tabs[0].close_code())
            assert await asyncio.to_thread(server.process.wait, 30) == code
            assert not any(game.is_running() for game in games)
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["unfinished"] * 2


async def test_ctrl_c_keeps_the_last_move():
    with Server(*WALL_OPTIONS) as server:
        async with server.owner() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            game.board = Board(5, 3, 3)
            await game.send(click(*game.at(0)))
            await game.wait_for("0:01")
            unflagged = game.glyph(2)
            await game.send(click(*game.at(2), RIGHT))
            await game.wait_for(lambda: game.glyph(2) != unflagged)
            server.press_ctrl_c()
            assert await game.close_code() == CloseCode.STOPPED
    assert last_events() == [["open", 1, 1], ["flag", 1, 3], ["pause"]]


async def test_a_data_folder_whose_name_means_something_to_a_shell(tmp_path, monkeypatch):
    home = tmp_path / "R&D (50%PATH%) ^a! 雷"
    monkeypatch.setenv("MINEWISE_HOME", str(home))
    with Server() as server:
        async with server.owner() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            await game.send(" q")
            assert await game.close_code() == CloseCode.QUIT
    assert last_events()[0][0] == "open"


async def test_an_idle_tab_is_closed(home, monkeypatch):
    monkeypatch.setattr(tab, "IDLE_MINUTES", 0.005)
    site = Site(
        AccessPolicy("127.0.0.1"),
        home,
        lambda *_: [sys.executable, "-m", "minewise"],
        guests=None,
        max_players=1,
    )
    async with Loopback(site.application()) as server, visitor() as browser:
        await browser.get(site.secret.add_to_url(str(server.make_url(""))))
        assert await (await Tab.open(browser, str(server.make_url("")))).close_code() == CloseCode.IDLE
        assert site.tabs == []


def test_a_port_in_use_is_reported():
    with Server() as server:
        port = server.url.rpartition(":")[2]
        result = run("serve", "--port", port)
        assert result.code == 1
        assert result.out == ""
        assert result.err == f"minewise: port {port} is in use: choose another with --port\n"


@pytest.mark.parametrize("stop", [psutil.Process.kill, psutil.Process.terminate])
async def test_a_game_process_that_dies_frees_its_player_slot(stop):
    with Server("--max-players", 1, "--guests") as server:
        async with visitor() as first, visitor() as second:
            game = await (await Tab.open(first, server.url)).wait_for("quit")
            stop(server.games[0])
            assert await game.close_code() == CloseCode.DIED
            assert (await second.get(server.url)).status == 200
            game = await (await Tab.open(second, server.url)).wait_for("quit")
            await game.send("q")
            assert await game.close_code() == CloseCode.QUIT


async def test_a_closing_tab_that_hangs_does_not_block_other_visitors():
    with Server("--max-players", 1, "--guests") as server:
        async with visitor() as first, visitor() as second:
            game = await (await Tab.open(first, server.url)).wait_for("quit")
            (stuck,) = server.games
            stuck.suspend()
            try:
                await game.send("l" * 100_000)
                await game.socket.close()
                await (await Tab.open(second, server.url)).wait_for("quit", tab.END_TIMEOUT_S - 1)
            finally:
                stuck.resume()


@pytest.mark.slow
async def test_a_game_that_hangs_is_killed_and_resumed():
    with Server("--level", "expert") as server:
        async with server.owner() as browser:
            game = await (await Tab.open(browser, server.url, "tab")).wait_for("quit")
            await game.send(" ")
            await game.wait_for("0:01")
            (stuck,) = server.games
            stuck.suspend()
            again = await Tab.open(browser, server.url, "tab")
            await again.wait_for(again.shows_started_game, 30)
            assert not stuck.is_running()


def test_input_is_rate_limited():
    limit = RateLimit()
    assert not limit.try_take(cost_of("l" * 100_000), 100)
    assert sum(limit.try_take(cost_of("l"), 100) for _ in range(100_000)) == BURST
    assert sum(limit.try_take(cost_of(click(1, 1)), 101) for _ in range(1000)) == PER_SECOND // 2
    assert limit.try_take(cost_of(f"\x1b[200~{'.' * 66_000}\x1b[201~"), 103)


@pytest.mark.parametrize("options", [(), ("--no-guess",)])
@pytest.mark.parametrize("drawn", [True, False])
async def test_moves_just_before_a_close_are_stored(drawn, options):
    with Server("--level", "expert", *options) as server:
        async with server.owner() as browser:
            game = await Tab.open(browser, server.url)
            if drawn:
                await game.wait_for("quit")
            for key in " " + "f" * 200:
                await game.send(key)
            await game.socket.close()
            again = await Tab.open(browser, server.url)
            await again.wait_for(again.shows_started_game)
    assert [event[0] for event in last_events()][:201] == ["open"] + ["flag"] * 200


async def test_a_started_game_is_resumed_in_preference_to_an_unstarted_one():
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + "q")
        terminal.exit_code()
    with Server() as server:
        async with server.owner() as browser:
            started = await (await Tab.open(browser, server.url, "a")).wait_for("5x3/3")
            blank = await (await Tab.open(browser, server.url, "b")).wait_for("Beginner")
            for game in (started, blank):
                await game.send("f" * (game is blank) + "q")
                await game.close_code()
            await (await Tab.open(browser, server.url, "c")).wait_for("5x3/3")
    assert run("stats", "--json").objects[0]["abandoned"] == 0


async def test_a_game_ends_when_its_server_is_killed():
    with Server("--level", "expert") as server:
        async with server.owner() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            await game.send(" i")
            await game.wait_for("again")
            (process,) = server.games
            server.process.kill()
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.05)
    assert [event[0] for event in last_events()] == ["open", "pause"]


async def test_a_served_puzzle_has_its_open_cells():
    with Server("--board", share.write(game_on(WALL).layout, None, {6})) as server:
        async with server.owner() as browser:
            game = await (await Tab.open(browser, server.url)).wait_for("quit")
            game.board = Board(5, 3, 3)
            assert game.glyph(6) == "3"
