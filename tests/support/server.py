"""`minewise serve` on a free loopback port, and a tab without a browser."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys

import aiohttp
import psutil

from tests.support.system import WINDOWS
from tests.support.terminal import MINEWISE, Display

_CTRL_C_IN_CONSOLE = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
system.SetConsoleCtrlHandler(None, True)
assert system.GenerateConsoleCtrlEvent(0, 0)
"""


class Server:
    def __init__(self, *arguments, opens_browser=False, **options):
        command = [MINEWISE, "serve", "--port", "0", *map(str, arguments)]
        if not opens_browser:
            command.append("--no-browser")
        options |= {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"start_new_session": True}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
        )
        self.link = self.process.stdout.readline().split()[-1]
        """The owner's address, with the secret."""
        self.url = self.link.partition("/?")[0]

    @contextlib.asynccontextmanager
    async def owner(self):
        """A browser that has opened the printed link."""
        async with visitor() as browser:
            await browser.get(self.link)
            yield browser

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if WINDOWS and self.process.poll() is None:
            self.press_ctrl_c()  # Windows has no other way to ask a process to end.
        else:
            self.process.terminate()
        self.process.communicate(timeout=20)

    @property
    def games(self):
        """The game processes. On Windows each runs below a shell and a launcher."""
        games = []
        for child in psutil.Process(self.process.pid).children(recursive=WINDOWS):
            with contextlib.suppress(psutil.NoSuchProcess):  # It may end at any moment.
                if "minewise.cli.served" in child.cmdline() and not child.children():
                    games.append(child)
        return games

    def press_ctrl_c(self):
        """Interrupt the server and its games, as Ctrl-C in their terminal does."""
        if WINDOWS:
            subprocess.run(
                [sys.executable, "-c", _CTRL_C_IN_CONSOLE, str(self.process.pid)],
                check=True,
            )
        else:
            os.killpg(self.process.pid, signal.SIGINT)


class Tab(Display):
    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    @classmethod
    async def open(cls, visitor, url, name="", **options):
        return cls(await visitor.ws_connect(f"{url}/ws?width=80&height=24&tab={name}", **options))

    async def send(self, text):
        await self.socket.send_json(["stdin", text])

    async def wait_for(self, wanted, seconds=60):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.shows(wanted) and not self.socket.closed:
                    message = await self.socket.receive()
                    if message.type is aiohttp.WSMsgType.BINARY:
                        self.feed(message.data)
        assert self.shows(wanted), f"never saw {wanted!r} on:\n{self.text}"
        return self

    async def close_code(self):
        await self.wait_for(lambda: self.socket.closed)
        return self.socket.close_code


def visitor():
    """A browser's cookie jar. `unsafe` only lets it keep cookies from a bare IP address."""
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
