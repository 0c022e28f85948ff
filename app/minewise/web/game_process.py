"""The child process that runs the game for one browser tab."""

from __future__ import annotations

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

_ADDRESS = re.compile(r"https?://[!-~]{1,300}")


class GameProcess(AppService):
    """A textual-serve app process that also reports crashes.

    textual-serve calls its own `close` callback only after a clean exit.
    """

    def __init__(
        self,
        command: list[str],
        *,
        write_bytes: Callable[[bytes], Awaitable[None]],
        write_str: Callable[[str], Awaitable[None]],
        on_end: Callable[[bool], None],
        downloads: DownloadManager,
    ) -> None:
        """Prepare the process.

        `on_end` is called with True if the player quit, and False otherwise. It may be called more than once.
        """
        line = _shell_line(command)
        super().__init__(
            line, write_bytes=write_bytes, write_str=write_str, close=_ignore, download_manager=downloads
        )
        self._on_end = on_end
        self._process_id: int | None = None

    async def on_meta(self, data: bytes) -> None:
        """Handle a metadata message from the game: its process id, the page state, or its exit."""
        meta = json.loads(data)
        if meta["type"] == "process":  # textual-serve does not expose the process id, so the game sends it.
            self._process_id = meta["id"]
            return
        if meta["type"] == "page":
            await self.remote_write_str(json.dumps(["page", meta["state"]]))
            return
        if meta["type"] == "exit":
            self._on_end(meta.get("quit", False))
        await super().on_meta(data)

    async def greet(self, *, address: str, touch: bool, code: str) -> None:
        """Forward the page's URL, input type and share code to the game.

        The URL is displayed, so it is dropped unless it is printable ASCII.
        """
        address = address if _ADDRESS.fullmatch(address) else ""
        await self.send_meta({"type": "page", "address": address, "touch": touch, "code": code})

    async def send_picture(self, encoded: str) -> None:
        """Pass a screenshot, in base 64, to the game. It is never written to disk."""
        await self.send_meta({"type": "picture", "base64": encoded})

    async def refuse_paste(self) -> None:
        """Tell the game that a paste was dropped for being too long."""
        await self.send_meta({"type": "paste_refused"})

    def kill(self) -> None:
        """Kill the process if it is still running, which releases the lock on its game."""
        if self._process_id is not None:
            with suppress(OSError):
                os.kill(self._process_id, getattr(signal, "SIGKILL", signal.SIGTERM))

    async def run(self) -> None:
        """Relay the process's output until it exits, then report that it has ended."""
        try:
            await super().run()
        finally:
            self._process_id = None
            self._on_end(False)


def _shell_line(command: list[str]) -> str:
    """Return a command as a line for the system's shell, through which textual-serve runs it."""
    if sys.platform == "win32":
        # list2cmdline quotes for the program only. A caret hides a character from cmd.exe.
        arguments = re.sub(r'[()%!^"<>&|]', r"^\g<0>", subprocess.list2cmdline(command[1:]))
        return f'"{command[0]}" {arguments}'
    return f"exec {shlex.join(command)}"  # With exec, no intermediate shell keeps the pipes open.


async def _ignore() -> None:
    pass
