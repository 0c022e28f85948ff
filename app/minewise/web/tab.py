"""One browser tab: its WebSocket and the process that runs its game."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import WSMsgType, web
from textual_serve.download_manager import DownloadManager

from minewise.web.game_process import GameProcess
from minewise.web.rate_limit import PICTURE_COST, RESIZE_COST, RateLimit, cost_of

IDLE_MINUTES = 30
END_TIMEOUT_S = 10.0
"""Seconds to wait for a game to exit. It has its own shorter limit, so this only matters if it hangs."""
MAX_INPUT_CHARS = 1 << 17
"""The longest message accepted. Only a paste can exceed it. page.js defines the same constant."""
_PICTURE = re.compile(r'\["picture","([A-Za-z0-9+/]{4,4000000}+={0,2})"\]')
"""A message with a screenshot of up to 3 MB, in base 64. pictures.js keeps within that."""
_MAX_COLUMNS = 500
_MAX_ROWS = 200

T = TypeVar("T")
Delivery = Callable[[GameProcess], Awaitable[object]]
"""A queued call that passes one message from the page to the game."""


class CloseCode(IntEnum):
    """The reason for closing a socket. page.js shows a message for 4000 and up, and otherwise reconnects."""

    QUIT = 4000
    FULL = 4001
    IDLE = 4002
    REPLACED = 4003
    STOPPED = 4004
    DIED = 1011


class Tab:
    """A connected browser tab, with its queued input and the reason that it is closing."""

    def __init__(self, socket: web.WebSocketResponse, visitor: str, name: str, folder: Path) -> None:
        self.visitor = visitor
        self.name = name
        self.folder = folder
        self.ended = asyncio.Event()
        """Set once the process has exited, which means that its game is saved and unlocked."""
        self._socket = socket
        self._close_code: asyncio.Future[CloseCode | None] = asyncio.get_running_loop().create_future()
        self._inbox: asyncio.Queue[Delivery | None] = asyncio.Queue()
        self._rate_limit = RateLimit()
        self._has_input = False

    @property
    def ending(self) -> bool:
        """Return True once the tab has been told to close."""
        return self._close_code.done()

    def end(self, reason: CloseCode | None) -> None:
        """Start closing the tab, if it is not yet closing. `reason` is None if the page disconnected."""
        if not self.ending:
            self._close_code.set_result(reason)
            self._inbox.put_nowait(None)

    async def listen(self) -> None:
        """Read the socket until it closes. This never waits for the game, so a close is noticed at once."""
        clock = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(IDLE_MINUTES * 60) as idle:
                async for message in self._socket:
                    if message.type is WSMsgType.TEXT and self._enqueue(message.data, clock()):
                        idle.reschedule(clock() + IDLE_MINUTES * 60)
        except TimeoutError:
            self.end(CloseCode.IDLE)
        finally:
            self.end(None)

    async def play(self, command: list[str], size: tuple[object, object], downloads: DownloadManager) -> None:
        """Run the game until it or the socket ends. All input received before then is still delivered."""
        if self.ending and not self._has_input:
            return
        game = GameProcess(
            command,
            write_bytes=self._while_open(self._socket.send_bytes),
            write_str=self._while_open(self._socket.send_str),
            on_end=lambda player_quit: self.end(CloseCode.QUIT if player_quit else CloseCode.DIED),
            downloads=downloads,
        )
        await game.start(*_clamped_size(*size))
        delivering = asyncio.create_task(self._deliver(game))
        try:
            await asyncio.shield(self._close_code)
            await asyncio.wait([delivering], timeout=END_TIMEOUT_S)
        finally:
            game.kill()
            delivering.cancel()
            game.stdin.close()

    async def close(self) -> None:
        """Close the socket with the recorded reason, if there is one."""
        if self.ending and (reason := self._close_code.result()):
            await self._socket.close(code=reason)

    def _while_open(self, send: Callable[[T], Awaitable[None]]) -> Callable[[T], Awaitable[None]]:
        """Wrap `send` so that it does nothing once the tab is closing, and ignores connection errors.

        An exception would stop the game's output from being read before the game has exited.
        """

        async def write(data: T) -> None:
            if not self.ending:
                with suppress(ConnectionError):
                    await send(data)

        return write

    def _enqueue(self, message: str, now: float) -> bool:
        """Queue a message for the game, and return True if it was player input.

        Malformed messages and those over the rate limit are dropped.
        """
        if (picture := _PICTURE.fullmatch(message)) and len(picture[1]) % 4 == 0:
            if self._rate_limit.try_take(PICTURE_COST, now):
                self._inbox.put_nowait(partial(GameProcess.send_picture, encoded=picture[1]))
            return True
        if len(message) > MAX_INPUT_CHARS:
            if self._rate_limit.try_take(RESIZE_COST, now):
                self._inbox.put_nowait(GameProcess.refuse_paste)
            return False
        with suppress(ValueError, RecursionError):
            match json.loads(message):
                case ["stdin", str(text)] if self._rate_limit.try_take(cost_of(text), now):
                    self._inbox.put_nowait(
                        partial(GameProcess.send_bytes, data=text.encode(errors="replace"))
                    )
                    self._has_input = True
                    return True
                case ["focus_lost"] if self._rate_limit.try_take(RESIZE_COST, now):
                    self._inbox.put_nowait(GameProcess.blur)
                case ["resize", {"width": width, "height": height}] if self._rate_limit.try_take(
                    RESIZE_COST, now
                ):
                    width, height = _clamped_size(width, height)
                    self._inbox.put_nowait(partial(GameProcess.set_terminal_size, width=width, height=height))
                case ["page", {"address": str(address), "touch": bool(touch), "code": str(code)}] if (
                    self._rate_limit.try_take(RESIZE_COST, now)
                ):
                    self._inbox.put_nowait(
                        partial(GameProcess.greet, address=address, touch=touch, code=code)
                    )
        return False

    async def _deliver(self, game: GameProcess) -> None:
        """Pass queued messages to the game in order, and stop the game when the tab ends."""
        while delivery := await self._inbox.get():
            await delivery(game)
        await game.stop()


def _clamped_size(columns: object, rows: object) -> tuple[int, int]:
    """Return the terminal size clamped to the allowed range, or 80x24 if it is not numeric."""
    try:
        return max(1, min(int(str(columns)), _MAX_COLUMNS)), max(1, min(int(str(rows)), _MAX_ROWS))
    except ValueError:
        return 80, 24
