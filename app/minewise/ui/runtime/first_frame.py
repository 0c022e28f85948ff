"""Sends the first screen once. Textual paints it three times or more, which is slow over ssh and on a phone.

On Windows, Textual writes a frame in pieces, so nothing is saved there.
"""

import asyncio
import re
from collections.abc import Callable

_MOVE = re.compile(r"\x1b\[\d+;\d+H")
_BEFORE_MOVE = re.compile(f"(?={_MOVE.pattern})")
_AROUND_A_FRAME = ("\x1b[?2026h", "\x1b[?2026l")
_SETTLE_S = 0.1


class FirstFrameFilter:
    """Briefly holds back what follows the first frame. Of the next full frame, it sends the changed rows."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._first = ""
        self._held: list[str] | None = None

    def write(self, data: str) -> None:
        if self._held is None or data in _AROUND_A_FRAME:
            if not self._first and _MOVE.match(data):
                self._first = data
                self._held = []
                asyncio.get_running_loop().call_later(_SETTLE_S, self._release)
            self._send(data)
        elif _MOVE.findall(data) == _MOVE.findall(self._first):
            # A full frame moves to the start of each row, and at last to the cursor.
            *rows, to_cursor = _BEFORE_MOVE.split(data)
            sent = set(_BEFORE_MOVE.split(self._first))
            self._held = None
            self._send("".join(row for row in rows if row not in sent) + to_cursor)
        else:
            self._held.append(data)
            if not _MOVE.match(data):
                self._release()

    def _release(self) -> None:
        held, self._held = self._held, None
        for data in held or ():
            self._send(data)
