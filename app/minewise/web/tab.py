"""One browser tab: its socket, and the process that plays its game."""

from __future__ import annotations

import asyncio
import json
import shlex
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import TypeVar

from aiohttp import WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

IDLE_MINUTES = 30
_MOST_COLUMNS, _MOST_ROWS = 500, 200

T = TypeVar("T")


class Goodbye(IntEnum):
    """Why a socket was closed. page.js has words for each, and reconnects after any other code."""

    QUIT = 4000
    FULL = 4001
    IDLE = 4002
    REPLACED = 4003
    STOPPED = 4004


class Tab:
    def __init__(self, socket: web.WebSocketResponse, visitor: str, name: str, folder: Path) -> None:
        self.visitor, self.name, self.folder = visitor, name, folder
        self.ended = asyncio.Event()
        """Set once its process is gone, and so its game is saved and free."""
        self._socket = socket
        self._goodbye: asyncio.Future[Goodbye | None] = asyncio.get_running_loop().create_future()

    @property
    def ending(self) -> bool:
        return self._goodbye.done()

    def end(self, reason: Goodbye | None) -> None:
        if not self.ending:
            self._goodbye.set_result(reason)

    async def play(self, command: list[str], size: tuple[object, object], downloads: DownloadManager) -> None:
        async def game_ended() -> None:
            self.end(Goodbye.QUIT)

        # With exec the game is the server's own child, and notices at once if the server dies.
        line = subprocess.list2cmdline(command) if sys.platform == "win32" else f"exec {shlex.join(command)}"
        game = AppService(
            line,
            write_bytes=self._while_open(self._socket.send_bytes),
            write_str=self._while_open(self._socket.send_str),
            close=game_ended,
            download_manager=downloads,
        )
        await game.start(*_within_limits(*size))
        relay = asyncio.create_task(self._relay(game))
        try:
            await self._goodbye
        finally:
            relay.cancel()
            await game.stop()

    async def close(self) -> None:
        if self.ending and (reason := self._goodbye.result()):
            await self._socket.close(code=reason)

    def _while_open(self, send: Callable[[T], Awaitable[None]]) -> Callable[[T], Awaitable[None]]:
        """An error here would stop the reading of the game's output before the game has ended."""

        async def write(data: T) -> None:
            if not self.ending:
                with suppress(ConnectionError):
                    await send(data)

        return write

    async def _relay(self, game: AppService) -> None:
        clock = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(IDLE_MINUTES * 60) as idle:
                async for message in self._socket:
                    if message.type is WSMsgType.TEXT and await _pass_on(message.data, game):
                        idle.reschedule(clock() + IDLE_MINUTES * 60)
        except TimeoutError:
            self.end(Goodbye.IDLE)
        finally:
            self.end(None)


async def _pass_on(message: str, game: AppService) -> bool:
    """Whether it was the player's input. What is not understood is dropped."""
    with suppress(ValueError, RecursionError):
        match json.loads(message):
            case ["stdin", str(text)]:
                await game.send_bytes(text.encode(errors="replace"))
                return True
            case ["resize", {"width": width, "height": height}]:
                await game.set_terminal_size(*_within_limits(width, height))
    return False


def _within_limits(columns: object, rows: object) -> tuple[int, int]:
    try:
        return max(1, min(int(str(columns)), _MOST_COLUMNS)), max(1, min(int(str(rows)), _MOST_ROWS))
    except ValueError:
        return 80, 24
