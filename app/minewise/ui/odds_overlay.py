"""The odds on the board, kept up to date in the background."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Any

from textual.content import Content

from minewise.coach.words import percent, place
from minewise.engine.errors import MinewiseError
from minewise.engine.view import View, is_open

if TYPE_CHECKING:
    from minewise.solver.budget import Checkpoint
    from minewise.solver.odds import Odds
    from minewise.ui.screens.board_page import BoardPage

_STALE_AFTER = 0.15
"""Old odds stay this many seconds while new ones are worked out: clearing them at once would flicker."""


class OddsOverlay:
    def __init__(self, page: BoardPage[Any]) -> None:
        self._page = page
        self._odds: Odds | None = None
        self.on = False

    def switch(self, on: bool) -> None:
        self.on = on
        self.refresh()

    def refresh(self) -> None:
        if not self.on:
            self._page.jobs.cancel("odds")
            self._show(None)
            return
        view, stale = self._page.view, self._odds
        self._page.jobs.start(
            "odds", lambda checkpoint: _work_out(view, checkpoint), self._arrive, self._give_up
        )
        asyncio.get_running_loop().call_later(_STALE_AFTER, self._drop, stale)

    def legend(self, cell: int) -> Content:
        if self._odds is None:
            return Content.styled("Working out the odds...", "$faint")
        view = self._page.view
        chance, at = self._odds.chances[cell], place(view.board, cell)
        if chance is None or is_open(view.faces[cell]):
            figure = "Point at a covered cell"
        elif chance in (0, 1):
            figure = f"{at} is a mine" if chance else f"{at} is safe"
        else:
            figure = f"{at} has a risk of {percent(chance)}"
        title = "Odds  " if self._odds.exact else "Estimated odds  "
        return Content.assemble((title, "bold $accent"), figure.ljust(32), ("✓ safe  ✹ mine", "$faint"))

    def _arrive(self, odds: Odds) -> None:
        self._show(odds)
        self._page.update()

    def _give_up(self, error: MinewiseError) -> None:
        self.switch(False)
        self._page.update()

    def _drop(self, stale: Odds | None) -> None:
        if stale and self._odds is stale and self._page.is_attached and self._page.jobs.is_running("odds"):
            self._show(None)
            self._page.update()

    def _show(self, odds: Odds | None) -> None:
        if odds or self._odds:
            self._page.grid.show_odds(odds.chances if odds else (), exact=bool(odds and odds.exact))
        self._odds = odds


def _work_out(view: View, checkpoint: Checkpoint) -> Odds:
    from minewise.solver.odds import find_odds

    return find_odds(view, checkpoint)
