"""Noticing that the process was stopped from outside, and when."""

from __future__ import annotations

import signal
import sys
import threading
import time

POLL_INTERVAL_S = 0.1


class StopDetector:
    """Finds stops by the gap that they leave between polls, since SIGSTOP cannot be caught.

    Make it in the main thread, and poll it at least every POLL_INTERVAL_S.
    """

    def __init__(self) -> None:
        self._last_poll = time.monotonic()
        self._continued = threading.Event()
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, lambda number, frame: self._continued.set())

    def poll(self) -> float | None:
        """The monotonic time at which a stop began, if there was one since the last poll."""
        before = self._last_poll
        self._last_poll = time.monotonic()
        # After a gap, the main thread may not have heard the signal yet.
        after_gap = self._last_poll - before > 3 * POLL_INTERVAL_S
        if not self._continued.wait(POLL_INTERVAL_S if after_gap else 0):
            return None
        self._continued.clear()
        return before
