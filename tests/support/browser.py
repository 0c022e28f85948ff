"""A real Chromium on the game's page. The page draws on a canvas, so its screen is read from the socket."""

import os
import shutil
import time

from minewise.ui.runtime.double_click import DOUBLE_CLICK_S
from tests.support.terminal import Display

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("MINEWISE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


class GamePage(Display):
    def __init__(self, context, url, board):
        super().__init__(board=board)
        self.page = context.new_page()
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", self._listen)
        self.page.goto(url)
        self.wait_for("help")

    def _listen(self, socket):
        self.requests.append(socket.url)
        query = dict(pair.split("=") for pair in socket.url.partition("?")[2].split("&"))
        super().__init__((int(query["width"]), int(query["height"])), self.board)
        socket.on("framereceived", lambda data: isinstance(data, bytes) and self.feed(data))

    def wait_for(self, wanted):
        deadline = time.monotonic() + 40
        while not self.shows(wanted):
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            self.page.wait_for_timeout(30)
        return self

    def wait_for_resumed_game(self):
        """Wait until the page has connected again, and shows a started game."""
        return self.wait_for(
            lambda: sum("/ws?" in url for url in self.requests) > 1 and self.shows_started_game()
        )

    def pixel(self, place):
        box = self.page.locator(".xterm-screen").bounding_box()
        (x, y) = place
        (columns, rows) = self.size
        return box["x"] + (x + 0.5) * box["width"] / columns, box["y"] + (y + 0.5) * box["height"] / rows

    def click(self, cell, button="left"):
        self.page.mouse.click(*self.pixel(self.at(cell)), button=button)

    def tap(self, place):
        self.page.touchscreen.tap(*self.pixel(place))

    def tap_on(self, words):
        self.wait_for(words).page.wait_for_timeout(DOUBLE_CLICK_S * 1000)
        self.tap([(line.index(words), y) for y, line in enumerate(self.screen.display) if words in line][-1])

    def touch(self, *places, seconds=0):
        """Put a finger on the first place, move it over the others, and lift it."""
        devtools = self.page.context.new_cdp_session(self.page)
        for number, place in enumerate(places):
            point = dict(zip("xy", self.pixel(place), strict=True))
            kind = "touchMove" if number else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self.page.wait_for_timeout(seconds * 1000)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
