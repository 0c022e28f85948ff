"""`minewise serve` on a free loopback port, and a tab without a browser."""

import asyncio
import contextlib
import subprocess

import aiohttp
import psutil

from tests.support.terminal import MINEWISE, Display


class Server:
    def __init__(self, *arguments, opens_browser=False, **options):
        command = [MINEWISE, "serve", "--port", "0", *map(str, arguments)]
        if not opens_browser:
            command.append("--no-browser")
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
        self.process.terminate()
        self.process.communicate(timeout=20)

    @property
    def games(self):
        return psutil.Process(self.process.pid).children()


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
