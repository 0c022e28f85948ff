"""The stopwatch that times a game."""

from __future__ import annotations


class Clock:
    """A stopwatch that counts milliseconds. Its `now` arguments are seconds on any monotonic clock."""

    def __init__(self, elapsed_ms: int = 0) -> None:
        self._elapsed_ms = elapsed_ms
        self._running_since: float | None = None

    def read(self, now: float) -> int:
        """Return the elapsed time in milliseconds."""
        if self._running_since is None:
            return self._elapsed_ms
        return self._elapsed_ms + round((now - self._running_since) * 1000)

    def start(self, now: float) -> None:
        """Start the clock, unless it is already running."""
        if self._running_since is None:
            self._running_since = now

    def stop_at(self, elapsed_ms: int) -> None:
        """Stop the clock and set its elapsed time."""
        self._elapsed_ms = elapsed_ms
        self._running_since = None
