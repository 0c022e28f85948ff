"""Rate limiting of a tab's input. The limit is far above what a person can produce."""

from __future__ import annotations

import re

PER_SECOND = 500
BURST = 4000
RESIZE_COST = 4
PICTURE_COST = 1000
_CHARS_PER_INPUT = 100
_SEQUENCE = re.compile(r"\A\x1b\[200~[^\x1b]*\x1b\[201~|\x1b\[[ -?]*[@-~]")


def cost_of(text: str) -> int:
    """Return the number of tokens that a message costs.

    Each key, mouse escape code or paste costs one, and long messages cost a little extra.
    """
    return max(1, len(_SEQUENCE.sub(" ", text)) + len(text) // _CHARS_PER_INPUT)


class RateLimit:
    """A token bucket. A message is accepted or dropped whole, so no escape code or paste is truncated."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._refilled_at = 0.0

    def try_take(self, cost: int, now: float) -> bool:
        """Take `cost` tokens and return True, or return False if there are too few. `now` is in seconds."""
        self._tokens = min(BURST, self._tokens + (now - self._refilled_at) * PER_SECOND)
        self._refilled_at = now
        if cost > self._tokens:
            return False
        self._tokens -= cost
        return True
