"""The driver for a served game, whose stdin and stdout carry textual-serve's packets."""

import base64
import json
import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from textual.drivers.web_driver import WebDriver

from minewise.suspend import POLL_INTERVAL_S, SuspendDetector
from minewise.ui.runtime.drivers import InputEnded, PageConnected, PictureUploaded, RelayingDriver
from minewise.ui.runtime.input_parser import PasteRefused

END_TIMEOUT_S = 5.0
"""How long to wait for queued input to be handled once the connection has ended."""
_FOCUS_OUT = b"\x1b[O"
"""What a terminal sends when it loses the focus. As input, it stays in order with the keys around it."""


class _ServedApp(Protocol):
    player_quit: bool
    send_to_page: Callable[[dict[str, object]], None]

    def hang_up(self) -> None: ...


class BrowserDriver(RelayingDriver, WebDriver):
    """Textual's web driver with our input loop, which exits in order when the tab or the server is gone.

    In Textual's own driver a quit can overtake the moves before it, and the app runs for ever once stdin has
    closed.
    """

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self.app: _ServedApp = app
        self.app.send_to_page = lambda state: self.write_meta({"type": "page", "state": state})
        self._stops = SuspendDetector()
        self._arrived: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

    def write(self, data: str) -> None:
        with suppress(OSError):  # The server is gone. The input thread will notice that too.
            super().write(data)

    def write_meta(self, data: dict[str, object]) -> None:
        """Send a control packet to the server. An exit packet also says whether the player chose to quit."""
        with suppress(OSError):
            super().write_meta(data | {"quit": self.app.player_quit} if data["type"] == "exit" else data)

    def run_input_thread(self) -> None:
        self.write_meta({"type": "process", "id": os.getpid()})
        # Windows cannot wait on a pipe with a time limit, so a daemon thread does the reading.
        threading.Thread(target=self._read_packets, name="packets", daemon=True).start()
        self.relay_input(self._read, "utf-8", self._stops)
        if not self.exit_event.is_set():
            self.relay([InputEnded()])
        if not self.exit_event.wait(END_TIMEOUT_S):
            self.app.hang_up()

    def _read(self) -> bytes | None:
        try:
            return None if self.exit_event.is_set() else self._arrived.get(timeout=POLL_INTERVAL_S)
        except queue.Empty:
            return b""

    def _read_packets(self) -> None:
        with suppress(OSError, EOFError):
            while True:
                head = _read_exactly(5)
                payload = _read_exactly(int.from_bytes(head[1:], "big"))
                if head.startswith(b"D"):
                    self._arrived.put(payload)
                elif (meta := json.loads(payload))["type"] in ("quit", "exit"):
                    break
                elif meta["type"] == "page":
                    self.relay([PageConnected(meta["address"], meta["touch"], meta["code"])])
                elif meta["type"] == "picture":
                    self.relay([PictureUploaded(base64.b64decode(meta["base64"]))])
                elif meta["type"] == "blur":
                    self._arrived.put(_FOCUS_OUT)
                elif meta["type"] == "paste_refused":
                    self.relay([PasteRefused()])
                else:
                    self.on_meta(meta["type"], meta)
        self._arrived.put(None)


def _read_exactly(count: int) -> bytes:
    """Read `count` bytes from stdin.

    The read is unbuffered, because Python aborts on exit if a thread holds the buffer's lock.
    """
    data = b""
    while len(data) < count:
        if not (more := os.read(0, count - len(data))):
            raise EOFError
        data += more
    return data
