"""Sends the first screen once. Textual paints it three times, which is slow over ssh and on a phone.

On Windows, Textual writes a frame in pieces, so nothing is dropped there.
"""

import asyncio
import re
from collections.abc import Callable

_FRAME = re.compile(r"\x1b\[\d+;\d+H")
_AROUND_A_FRAME = ("\x1b[?2026h", "\x1b[?2026l")
_SETTLE_S = 0.1


class FirstFrameFilter:
    """Briefly holds back what is painted after the first frame, and drops it if it ends in the same frame."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._first = ""
        self._held: list[str] | None = None

    def write(self, data: str) -> None:
        if self._held is None or data in _AROUND_A_FRAME:
            if not self._first and _FRAME.match(data):
                self._first = data
                self._held = []
                asyncio.get_running_loop().call_later(_SETTLE_S, self._release)
            self._send(data)
        elif data == self._first:
            self._held = None
        else:
            self._held.append(data)
            if not _FRAME.match(data):
                self._release()

    def _release(self) -> None:
        held, self._held = self._held, None
        for data in held or ():
            self._send(data)
