"""Playing the served game with real touch events in Chromium, at a device scale factor of 2."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from minewise.engine.board import LEVELS, Board
from minewise.formats import share
from tests.support.browser import CHROMIUM, GamePage
from tests.support.games import game_on
from tests.support.server import Server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium is on PATH, and MINEWISE_CHROMIUM is not set"),
]

BOARD = Board(4, 3, 4)
LINK = "#" + share.write(game_on("*..* .... *..*").layout, None)


@pytest.fixture
def phone():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--force-device-scale-factor=2"])
        size = {"width": 390, "height": 664}
        yield browser.new_context(viewport=size, device_scale_factor=2, has_touch=True, is_mobile=True)


def test_a_linked_board_is_played_by_touch_and_a_stray_tap_does_not_discard_it(phone):
    with Server() as server:
        game = GamePage(phone, server.link + LINK, BOARD).wait_for("practice").wait_for("Tap a cell")
        game.tap(game.find("open"))
        game.tap(game.at(1))
        game.wait_for(lambda: game.glyph(1) == "1")
        game.tap(game.find("flag"))
        game.touch(game.at(0), seconds=0.6)
        game.tap(game.at(1))
        game.wait_for(lambda: game.glyph(0) + game.glyph(5) == "⚑2")
        for _ in range(2):
            game.tap(game.find("•‿•"))
        game.tap_on(" No ")
        game.wait_for(lambda: game.glyph(0) == "⚑")
        game.page.reload()
        assert game.wait_for_resumed_game().glyph(0) == "⚑"
        game.page.goto(server.url + LINK)
        game.tap_on(" Yes ")
        game.wait_for(lambda: "Are you sure" not in game.text and game.glyph(0) == " ")
        Path("board.txt").write_text("*.")
        game.page.goto(f"{server.url}#board.txt")
        game.wait_for("no share code")


def test_swipes_scroll_and_the_page_follows_the_keyboard_mode_and_theme(phone):
    with Server("--level", "expert") as server:
        game = GamePage(phone, server.link, LEVELS["expert"]).wait_for("Tap a cell")
        page = game.page
        assert page.locator(".xterm-screen").bounding_box()["width"] / game.size[0] * 2 >= 22

        def scrollbar():
            return [
                char.bg if not char.reverse else char.fg
                for char in game.screen.buffer[game.at(479)[1] + 2].values()
            ]

        before = scrollbar()
        game.touch(*((x, 8) for x in range(30, 8, -2)))
        game.wait_for(lambda: scrollbar() != before)
        assert "Tap a cell" in game.text
        game.tap_on("new")
        game.tap_on("a code or link")
        game.wait_for(lambda: page.evaluate("document.activeElement.inputMode") == "url")
        game.tap_on("Cancel")
        game.wait_for(lambda: page.evaluate("document.activeElement.inputMode") == "none")
        game.tap_on(" menu ")
        assert "All commands" not in game.wait_for("Your games").text
        game.touch(*((10, y) for y in range(22, 2, -2)))
        game.wait_for("All commands").tap_on("Settings")
        game.tap_on(" dark ▸")
        light = "getComputedStyle(document.body).backgroundColor == 'rgb(251, 250, 246)'"
        game.wait_for(lambda: page.evaluate(light))


def test_cells_stay_large_enough_to_tap_in_landscape(phone):
    size = {"width": 844, "height": 340}
    landscape = phone.browser.new_context(
        viewport=size, screen=size | {"height": 390}, device_scale_factor=2, has_touch=True, is_mobile=True
    )
    with Server("--level", "intermediate") as server:
        game = GamePage(landscape, server.link, LEVELS["intermediate"])
        assert game.page.locator(".xterm-screen").bounding_box()["width"] / game.size[0] * 2 >= 22


def test_the_palette_brings_up_the_keyboard_and_closes_on_a_tap(phone):
    with Server() as server:
        game = GamePage(phone, server.link + LINK, BOARD).wait_for("Tap a cell")
        game.tap_on("menu")
        game.wait_for("Your games")
        game.touch(*((20, y) for y in range(22, 2, -1)))
        game.tap_on("All commands")
        game.wait_for(lambda: game.page.evaluate("document.activeElement.inputMode") == "text")
        game.page.keyboard.insert_text("histo")
        game.wait_for(lambda: "histo" in game.text and "Settings" not in game.text)
        game.tap_on("close")
        game.wait_for(lambda: "Commands" not in game.text)
        game.wait_for(lambda: game.page.evaluate("document.activeElement.inputMode") == "none")
