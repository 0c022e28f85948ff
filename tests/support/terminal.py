"""A program on a real pty, with a terminal emulator to read its screen."""

import contextlib
import os
import re
import sys
import time
from pathlib import Path

import pexpect
import pyte
import pytest

from minewise.display.screen_layout import Extent, arrange
from minewise.engine.board import LEVELS, Board
from tests.support.system import WINDOWS

MINEWISE = str(Path(sys.executable).with_name("minewise.exe" if WINDOWS else "minewise"))
LEFT = 0
MIDDLE = 1
RIGHT = 2
CTRL = 16
WALL_OPTIONS = ("--board", "5x3n3:u2108")
"""The board of `games.WALL`, for the command line."""
F2 = "\x1bOQ"
ESCAPE = "\x1b"

# Queries and keyboard modes that pyte would print as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][\d;]*(?:u|\$p)")


def down(x, y, button=LEFT):
    return f"\x1b[<{button};{x + 1};{y + 1}M"


def up(x, y, button=LEFT):
    return f"\x1b[<{button};{x + 1};{y + 1}m"


def click(x, y, button=LEFT):
    return down(x, y, button) + up(x, y, button)


def spot(board, cell, size=(80, 24)):
    """Where a cell's glyph is on the game screen, if the board is not scrolled."""
    arrangement = arrange(board, Extent(*size), banner=True)
    row, column = divmod(cell, board.width)
    left = arrangement.grid.x + arrangement.geometry.left
    top = arrangement.grid.y
    width, height = arrangement.geometry.tile
    return left + column * width + (width - 1) // 2, top + row * height + height // 2


class Display:
    """What a terminal would show after some output."""

    def __init__(self, size=(80, 24), board=LEVELS["beginner"]):
        self.size = size
        self.board = board
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data):
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def shows(self, wanted):
        """`wanted` is text on the screen, or a function."""
        return wanted() if callable(wanted) else wanted in self.text

    def shows_started_game(self):
        """Return True if the footer offers a pause, or the tutorial is past its first step."""
        return bool(re.search(r"pause|  [23]/3", self.text))

    def at(self, cell):
        return spot(self.board, cell, self.size)

    def char(self, cell):
        x, y = self.at(cell)
        return self.screen.buffer[y][x]

    def glyph(self, cell):
        return self.char(cell).data

    def find(self, text):
        y = next(y for y, line in enumerate(self.screen.display) if text in line)
        return self.screen.display[y].index(text), y


class Terminal(Display):
    def __init__(self, *arguments, command=MINEWISE, cwd=None, variables=(), **display):
        if WINDOWS:
            pytest.skip("needs a Unix terminal")
        super().__init__(**display)
        self.output = b""
        environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        environment |= {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            **dict(variables),
        }
        self.began = time.perf_counter()
        self.process = pexpect.spawn(
            str(command), list(map(str, arguments)), env=environment, cwd=cwd, dimensions=self.size[::-1]
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.close(force=True)

    def send(self, text):
        self.process.send(text)

    def chunks(self, quiet):
        """The output with the times at which it came, until there has been none for `quiet` seconds."""
        chunks = []
        with contextlib.suppress(pexpect.TIMEOUT, pexpect.EOF):
            while len(chunks) < 1000:
                data = self.process.read_nonblocking(1 << 16, quiet)
                chunks.append((time.perf_counter(), data))
                self.output += data
        return chunks

    def read(self, quiet=0.05):
        for _, data in self.chunks(quiet):
            self.feed(data)

    def wait_for(self, wanted, seconds=30):
        deadline = time.monotonic() + seconds
        while not self.shows(wanted):
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            self.read(0.02)
        return self

    def resize(self, width, height):
        self.size = width, height
        self.screen.resize(height, width)
        self.process.setwinsize(height, width)

    def exit_code(self):
        self.wait_for(lambda: not self.process.isalive())
        self.read()
        return self.process.exitstatus


def on_the_wall(*arguments, **options):
    return Terminal(*arguments, board=Board(5, 3, 3), **options).wait_for("quit")
