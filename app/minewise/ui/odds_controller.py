"""Computes the odds in the background, for any screen that shows them on a board."""

from __future__ import annotations

import asyncio

from minewise.engine.view import COVERED, FLAG, QUESTION, View
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import Odds, find_odds
from minewise.ui.messages import OddsReady, Post, latest_only
from minewise.ui.runtime.jobs import Jobs

STALE_AFTER_S = 0.15
"""How long old odds stay on screen while new ones are computed. Hiding them at once would flicker."""
_NO_MARKS = bytes.maketrans(bytes([FLAG, QUESTION]), bytes([COVERED, COVERED]))


class OddsController:
    """Posts `OddsReady` for the position that it was last given."""

    def __init__(self, jobs: Jobs, post: Post) -> None:
        self._jobs = jobs
        self._post = latest_only(post)
        self._numbers: bytes | None = None
        self._odds: Odds | None = None

    def follow(self, view: View | None) -> None:
        """Start computing the odds of a position, or hide them if `view` is None.

        Flags do not affect the odds, so a change of flags alone starts nothing.
        """
        numbers = view.faces.translate(_NO_MARKS) if view else None
        if numbers == self._numbers:
            return
        self._numbers = numbers
        self._jobs.cancel("odds")
        if view is None or self._odds is None:
            self._show(None, wanted=view is not None)
        if view is None:
            return

        def compute(checkpoint: Checkpoint) -> Odds:
            return find_odds(view, checkpoint)

        self._jobs.start("odds", compute, self._show, lambda error: self._show(None, wanted=False))
        asyncio.get_running_loop().call_later(STALE_AFTER_S, self._drop, self._odds)

    def _drop(self, stale: Odds | None) -> None:
        """Hide out-of-date odds, if their replacement is still being computed."""
        if stale and self._odds is stale and self._jobs.is_running("odds"):
            self._show(None)

    def _show(self, odds: Odds | None, *, wanted: bool = True) -> None:
        self._odds = odds
        self._post(OddsReady(odds, wanted))
