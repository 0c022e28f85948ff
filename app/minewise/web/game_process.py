"""The process that plays a tab's game."""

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
    """textual-serve's process, which also reports a death. Its `close` comes only with an orderly exit."""

    def __init__(
        self,
        command: list[str],
        *,
        write_bytes: Callable[[bytes], Awaitable[None]],
        write_str: Callable[[str], Awaitable[None]],
        on_end: Callable[[bool], None],
        downloads: DownloadManager,
    ) -> None:
        """`on_end` is told whether the player quit, and may be called again after that."""
        # With exec no shell stands between, holding the pipes open.
        line = subprocess.list2cmdline(command) if sys.platform == "win32" else f"exec {shlex.join(command)}"
        super().__init__(
            line, write_bytes=write_bytes, write_str=write_str, close=_ignore, download_manager=downloads
        )
        self._on_end = on_end
        self._process_id: int | None = None

    async def on_meta(self, data: bytes) -> None:
        meta = json.loads(data)
        if meta["type"] == "process":  # textual-serve keeps the process to itself, so the game names it.
            self._process_id = meta["id"]
            return
        if meta["type"] == "page":
            await self.remote_write_str(json.dumps(["page", meta["state"]]))
            return
        if meta["type"] == "exit":
            self._on_end(meta.get("quit", False))
        await super().on_meta(data)

    async def greet(self, *, address: str, touch: bool, code: str) -> None:
        """Hand on what the page says of itself. The address is shown, so it must be plain."""
        address = address if _ADDRESS.fullmatch(address) else ""
        await self.send_meta({"type": "page", "address": address, "touch": touch, "code": code})

    async def refuse_paste(self) -> None:
        await self.send_meta({"type": "paste_refused"})

    def kill(self) -> None:
        """End a process that hangs, which frees its game."""
        if self._process_id is not None:
            with suppress(OSError):
                os.kill(self._process_id, getattr(signal, "SIGKILL", signal.SIGTERM))

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._process_id = None
            self._on_end(False)


async def _ignore() -> None:
    pass
