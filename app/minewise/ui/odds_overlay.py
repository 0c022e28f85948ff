"""The odds on the board, kept up to date in the background."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from textual.content import Content

from minewise.engine.view import View

if TYPE_CHECKING:
    from minewise.solver.budget import Pulse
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
        self._page.jobs.start("odds", lambda pulse: _work_out(view, pulse), self._arrive)
        self._page.set_timer(_STALE_AFTER, lambda: self._drop(stale))

    def legend(self, cell: int) -> Content:
        from minewise.coach.words import percent, place

        if self._odds is None:
            return Content.styled("Working out the odds...", "$faint")
        chance, at = self._odds.chances[cell], place(self._odds.view.board, cell)
        if chance is None:
            figure = "is open"
        elif chance in (0, 1):
            figure = "is a mine" if chance else "is safe"
        else:
            figure = f"is a mine: {percent(chance)}"
        title = "Odds  " if self._odds.exact else "Estimated odds  "
        return Content.assemble(
            (title, "bold $accent"), f"{at} {figure}".ljust(30), ("✓ safe  ✹ mine", "$faint")
        )

    def _arrive(self, odds: Odds) -> None:
        self._show(odds)
        self._page.update()

    def _drop(self, stale: Odds | None) -> None:
        if stale and self._odds is stale and self._page.jobs.is_running("odds"):
            self._show(None)
            self._page.update()

    def _show(self, odds: Odds | None) -> None:
        if odds or self._odds:
            self._page.grid.show_odds(odds.chances if odds else (), exact=bool(odds and odds.exact))
        self._odds = odds


def _work_out(view: View, pulse: Pulse) -> Odds:
    from minewise.solver.odds import find_odds

    return find_odds(view, pulse)
