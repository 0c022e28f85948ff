"""Detecting that the process was suspended from outside, and when."""

from __future__ import annotations

import signal
import sys
import threading
import time

POLL_INTERVAL_S = 0.1


class SuspendDetector:
    """Detects suspensions from SIGCONT and the gap between polls, since SIGSTOP cannot be caught.

    Create it in the main thread, and poll it at least every POLL_INTERVAL_S seconds.
    """

    def __init__(self) -> None:
        self._last_poll = time.monotonic()
        self._continued = threading.Event()
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, lambda number, frame: self._continued.set())

    def poll(self) -> float | None:
        """Return the time of the previous poll if the process has been suspended since, or else None.

        That time, on the monotonic clock, approximates when the suspension began.
        """
        before = self._last_poll
        self._last_poll = time.monotonic()
        # After a long gap, wait briefly: the main thread may not have handled the signal yet.
        after_gap = self._last_poll - before > 3 * POLL_INTERVAL_S
        if not self._continued.wait(POLL_INTERVAL_S if after_gap else 0):
            return None
        self._continued.clear()
        return before
