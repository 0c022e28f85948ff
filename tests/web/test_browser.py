"""Playing the served game in Chromium."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import sync_playwright

from minewise.coach.race import pace_of
from minewise.engine.board import Board
from minewise.formats import files, share
from tests.support.browser import CHROMIUM, GamePage
from tests.support.command import run
from tests.support.games import WALL, game_on
from tests.support.screenshots import window
from tests.support.server import Server
from tests.support.terminal import MINEWISE, WALL_OPTIONS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium is on PATH, and MINEWISE_CHROMIUM is not set"),
]

ROWS = ["*..*", "....", "*..*"]
BOARD = Board(4, 3, 4)
LOW_WINDOW = {"width": 1280, "height": 560}
"""Too low for large pictures of digits, which a test cannot read as text."""
KEEP_THE_SOCKET = (
    "WebSocket = class extends WebSocket { constructor(url) { super(url); window.latest = this; } }"
)


@pytest.fixture
def browser():
    Path("board.txt").write_text("\n".join(ROWS))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def test_a_game_can_be_won_with_the_mouse_then_shared_and_downloaded(browser):
    with Server("--board", "board.txt") as server:
        game = GamePage(
            browser.new_context(permissions=["clipboard-read", "clipboard-write"]), server.link, BOARD
        )
        page = game.page
        page.evaluate(
            "addEventListener('contextmenu', (event) => { window.menu ||= !event.defaultPrevented })"
        )
        game.click(1)
        game.click(0, "right")
        game.click(1, "middle")
        page.keyboard.down("Control")
        game.click(8)
        page.keyboard.up("Control")
        page.mouse.move(*game.pixel(game.at(5)))
        for act, button in (("down", "right"), ("down", "left"), ("up", "right"), ("up", "left")):
            getattr(page.mouse, act)(button=button)
        game.click(7)
        game.wait_for("You won")
        assert page.title() == "Minewise"
        assert page.evaluate("window.menu") is False

        page.keyboard.press("c")
        game.wait_for("Copy the code")
        page.keyboard.type("jjj\n")
        game.wait_for(lambda: page.evaluate("navigator.clipboard.readText()"))
        assert files.read(page.evaluate("navigator.clipboard.readText()")).layout.rows == ROWS
        page.keyboard.press("j")
        page.keyboard.press("Control+c")
        game.wait_for(
            lambda: page.evaluate("navigator.clipboard.readText()").startswith(f"{server.url}/#MW1")
        )
        assert page.url == f"{server.url}/"
        page.keyboard.press("j")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        review = run("review", download.value.path()).out
        assert "Clicks 6" in review
        assert "won" in review.lower()
        assert {url.split("/")[2] for url in game.requests} == {server.url.split("/")[2]}
    assert run("stats", "--json").objects[0]["won"] == 1


def test_two_tabs_each_resume_their_own_game(browser):
    with Server("--board", "board.txt") as server:
        context = browser.new_context(viewport=LOW_WINDOW)
        context.add_init_script(KEEP_THE_SOCKET)
        tabs = {cell: GamePage(context, server.link, BOARD) for cell in (1, 10)}
        for cell, tab in tabs.items():
            tab.click(cell)
            tab.wait_for(lambda: tab.glyph(cell) == "1")  # noqa: B023
        tabs[1].page.reload()
        tabs[10].page.evaluate("latest.close()")
        for cell, tab in tabs.items():
            tab.wait_for_resumed_game()
            assert tab.glyph(cell) == "1"
            assert tab.glyph(11 - cell) == " "


def test_a_guest_on_a_phone_resumes_a_game_that_other_guests_cannot_see(browser):
    with Server("--board", "board.txt", "--guests") as server:
        phone = browser.new_context(viewport={"width": 390, "height": 600}, has_touch=True, is_mobile=True)
        first = GamePage(phone, server.url, BOARD)
        for place in (first.at(1), first.find("open"), first.at(0), first.at(1)):
            first.tap(place)
        first.wait_for(lambda: first.glyph(0) + first.glyph(5) == "⚑2")
        first.page.close()
        assert GamePage(browser.new_context(viewport=LOW_WINDOW), server.url, BOARD).glyph(0) == " "
        again = GamePage(phone, server.url, BOARD)
        again.wait_for(lambda: again.glyph(0) == "⚑")
    assert run("stats", "--json").objects[0]["recent"] == []


def test_textual_serve_has_a_separate_history_and_deletes_nothing(browser, home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    textual = Path(MINEWISE).with_name("textual")
    command = [
        textual,
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "minewise --board board.txt",
    ]
    environment = os.environ | {"PATH": f"{textual.parent}{os.pathsep}{os.environ['PATH']}"}
    server = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    try:
        while server.poll() is None and not server.net_connections("tcp"):
            time.sleep(0.1)
        context = browser.new_context(viewport=LOW_WINDOW)
        # The stock page asks another host for a font.
        context.route(lambda url: "127.0.0.1" not in url, lambda route: route.abort())
        game = GamePage(context, f"http://127.0.0.1:{port}", BOARD).wait_for("separate history")
        for cell in (1, 2, 4, 5, 6, 7, 9, 10):
            game.click(cell)
        game.wait_for("You won")
        for key in ("m", "j", "j", "j", "j", "Enter"):
            game.page.keyboard.press(key)
        game.wait_for("games 1 to 1")
        for _ in range(2):
            game.page.keyboard.press("x")
        game.wait_for("Nothing can be deleted")
        assert run("stats", "--json").objects[0]["won"] == 0
        run("import", home / "textual-serve")
        assert run("stats", "--json").objects[0]["won"] == 1
    finally:
        for process in (*server.children(recursive=True), server):
            process.kill()
        server.wait()


def test_a_tab_reconnects_to_the_saved_game_when_its_process_dies(browser):
    with Server("--board", "board.txt", "--max-players", 1) as server:
        game = GamePage(browser.new_context(viewport=LOW_WINDOW), server.link, BOARD)
        game.click(1)
        game.wait_for(lambda: run("stats", "--json").objects[0]["recent"])
        server.games[0].kill()
        assert game.wait_for_resumed_game().glyph(1) == "1"
        game.page.locator("#notice").wait_for(state="hidden")


def test_pasting_and_reloading_are_left_to_the_browser(browser):
    with Server("--board", "board.txt") as server:
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        game = GamePage(context, server.link, BOARD)
        page = game.page
        page.keyboard.press("c")
        game.wait_for("Copy the code")
        page.keyboard.press("Escape")
        page.evaluate("navigator.clipboard.writeText('5x3n3:u2108')")
        page.keyboard.press("n")
        game.wait_for("Or play")
        page.keyboard.press("Control+v")
        game.wait_for("5x3n3:u2108")
        page.keyboard.press("Enter")
        game.wait_for("5x3/3")
        # A headless browser has no reload keys, so this checks that nothing would keep them from it.
        page.evaluate("free = []; addEventListener('keydown', (event) => free.push(event), true)")
        for key in ("F5", "Control+r", "Meta+r", "Meta+v", "Control+p"):
            page.keyboard.press(key)
        prevented = "free.filter((event) => event.defaultPrevented).map((event) => event.key)"
        assert page.evaluate(prevented) == ["p"]


def test_leaving_the_window_pauses_the_game(browser):
    with Server("--board", "board.txt") as server:
        game = GamePage(browser.new_context(viewport=LOW_WINDOW), server.link, BOARD)
        game.click(1)
        game.wait_for(game.shows_started_game).page.evaluate("dispatchEvent(new Event('blur'))")
        game.wait_for("Paused")


BUTTON_IS_CLEAR = """() => document.querySelector(".xterm-screen").getBoundingClientRect().bottom
    <= document.getElementById("pictures").getBoundingClientRect().top"""
HAND_OVER_A_FILE = """([kind, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
    const options = { bubbles: true, clipboardData: transfer, dataTransfer: transfer };
    document.activeElement.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


@pytest.mark.parametrize("way", ["paste", "drop", "choose"])
def test_a_guest_has_a_4k_screenshot_read_and_the_server_keeps_no_picture(browser, home, way):
    data = window(1, pitch=64, size=(3840, 2160)).file()
    with Server("--guests") as server:
        game = GamePage(browser.new_context(), server.url, BOARD)
        if way == "choose":
            game.page.keyboard.press("e")
            with game.page.expect_file_chooser() as chooser:
                game.page.get_by_text("Read a screenshot").click()
            chooser.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": data})
        else:
            game.page.evaluate(HAND_OVER_A_FILE, [way, list(data)])
        game.wait_for("9x9, ? mines, walls")
        game.page.wait_for_function(BUTTON_IS_CLEAR, timeout=5000)
    assert not [path for path in home.rglob("*") if path.is_file() and b"PNG" in path.read_bytes()]


def signed_link(game, name):
    """Return the link of the challenge or the reply that Share offers, after putting a name on it."""
    game.page.keyboard.type(f"c\n{name}\n")
    game.wait_for(f"{name} cleared")
    return re.search(r"http\S+?#MW3-[A-Z2-7]+", game.text)[0]


def test_two_guests_play_a_challenge_and_its_reply(browser):
    with Server("--guests", *WALL_OPTIONS) as server:
        ada = GamePage(browser.new_context(viewport=LOW_WINDOW), server.url, Board(5, 3, 3))
        ada.click(0)
        ada.wait_for("0:03").click(4)
        ada.wait_for("You won")
        bob = GamePage(browser.new_context(viewport=LOW_WINDOW), signed_link(ada, "Ada"), Board(5, 3, 3))
        bob.wait_for("Ada cleared").click(4)
        bob.wait_for("50%").click(4)
        bob.wait_for("You beat Ada")
        ada.page.goto(signed_link(bob, "Bob"))
        ada.wait_for("Bob beat you")


def test_text_that_the_browser_refuses_to_copy_is_offered_with_a_button(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.add_init_script(
        """
        navigator.clipboard.writeText = () => Promise.reject();
        const run = document.execCommand.bind(document);
        document.execCommand = (name) => window.event?.type === "click" && run(name);
        """
    )
    with Server("--board", "board.txt") as server:
        game = GamePage(context, server.link, BOARD)
        game.page.keyboard.type("c\n")
        game.page.click("#copy-now")
        assert files.read(game.page.evaluate("navigator.clipboard.readText()")).layout.rows == ROWS
        game.page.keyboard.press("Escape")
        game.wait_for(lambda: "Copy the code" not in game.text)


def test_a_new_guests_link_survives_a_reload_before_the_first_move(browser):
    win = game_on(WALL, "1 1", "1 5")
    code = share.write(win.layout, 0, pace=pace_of(win.record, "Ada"))
    with Server("--guests") as server:
        game = GamePage(browser.new_context(), f"{server.url}/#{code}", win.board).wait_for("Ada cleared")
        game.page.reload()
        game.wait_for(lambda: sum("/ws?" in url for url in game.requests) > 1 and "Ada cleared" in game.text)
        game.click(0)
        game.wait_for(lambda: "#" not in game.page.url)
