"""The bound on a tab's input, far above what hands can do."""

from __future__ import annotations

import re

PER_SECOND = 500
BURST = 4000
RESIZE_COST = 4
_CHARS_PER_INPUT = 100
_SEQUENCE = re.compile(r"\A\x1b\[200~[^\x1b]*\x1b\[201~|\x1b\[[ -?]*[@-~]")


def cost_of(text: str) -> int:
    """How many inputs a message holds. A key, a mouse report or a paste is one, and length adds a little."""
    return max(1, len(_SEQUENCE.sub(" ", text)) + len(text) // _CHARS_PER_INPUT)


class RateLimit:
    """A token bucket. It admits a message whole or not at all, so that no sequence or paste is cut."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._counted_at = 0.0

    def admits(self, cost: int, now: float) -> bool:
        self._tokens = min(BURST, self._tokens + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        if cost > self._tokens:
            return False
        self._tokens -= cost
        return True
