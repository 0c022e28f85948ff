"""Measuring the keys that lead up to a move."""

_MAX_GAP_MS = 400
"""The longest time between two keys that counts as travel. Whatever is beyond that was spent thinking."""


class TravelMeter:
    """Counts the key presses since the last move, and the time from the first of them to the last."""

    def __init__(self) -> None:
        self.presses = 0
        self.time_ms = 0
        self._last_press_ms = 0

    def press(self, clock_ms: int) -> None:
        """Count a key that was pressed at this time on the game's clock."""
        if self.presses:
            self.time_ms += min(clock_ms - self._last_press_ms, _MAX_GAP_MS)
        self.presses += 1
        self._last_press_ms = clock_ms

    def clear(self) -> None:
        self.presses = 0
        self.time_ms = 0
