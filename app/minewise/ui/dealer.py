"""Dealing a no-guess board without holding up the app."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from textual.timer import Timer

from minewise.dealing.deal import deal
from minewise.engine.errors import MinewiseError
from minewise.engine.layout import Layout
from minewise.session import Session

if TYPE_CHECKING:
    from minewise.ui.screens.board_page import BoardPage

_QUIET = 0.25
"""Seconds before progress shows. Most boards are there long before."""


class Dealer:
    """Moves that come while it deals wait in line, and are played in order afterwards."""

    def __init__(self, page: BoardPage[Any]) -> None:
        self._page = page
        self._waiting: list[Callable[[], None]] = []
        self._ticker: Timer | None = None
        self._began = 0.0
        self.failure = ""

    @property
    def busy(self) -> bool:
        return self._ticker is not None

    @property
    def progress(self) -> str:
        spent = time.monotonic() - self._began
        return (
            f"Dealing a no-guess board... {spent:.1f} s   Esc cancels" if self.busy and spent > _QUIET else ""
        )

    def deal(self, session: Session, start: int, first_move: Callable[[], None]) -> None:
        def dealt(layout: Layout) -> None:
            session.lay(layout)
            self._play_waiting()

        record = session.game.header
        self._waiting, self._began, self.failure = [first_move], time.monotonic(), ""
        self._ticker = self._page.set_interval(_QUIET + 0.01, self._page.update)
        self._page.jobs.start("deal", lambda checkpoint: deal(record, start, checkpoint), dealt, self._failed)

    def when_dealt(self, move: Callable[[], None]) -> None:
        if self.busy:
            self._waiting.append(move)
        else:
            move()

    def settle_for_ordinary(self, session: Session) -> None:
        session.allow_guesses()
        self._play_waiting()

    def cancel(self) -> None:
        self._page.jobs.cancel("deal")
        self._stop()
        self._waiting, self.failure = [], ""

    def _play_waiting(self) -> None:
        waiting = self._waiting
        self.cancel()
        for move in waiting:
            move()
        self._page.update()

    def _failed(self, error: MinewiseError) -> None:
        self._stop()
        del self._waiting[1:]
        self.failure = f"Minewise {error}."
        self._page.update()

    def _stop(self) -> None:
        if self._ticker:
            self._ticker.stop()
            self._ticker = None
