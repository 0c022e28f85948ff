"""Choosing which stored game to resume, at launch or when the daily board is requested."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from minewise.engine.record import Origin, Record
from minewise.storage.autosaver import Autosaver
from minewise.storage.claims import FreeGame, GameUnavailable
from minewise.storage.database import StorageError
from minewise.storage.events import SavedGameDamaged
from minewise.storage.games import DamagedGame, Kind, Result, Summary


class Resumer:
    """The games that could be resumed when this object was created, and methods to choose one.

    Creating it and claiming a game both block. A method that claims a game reserves it for this instance and
    returns its record, or returns None if no game matches.
    """

    def __init__(self, autosaver: Autosaver) -> None:
        self._autosaver = autosaver
        self._free: list[FreeGame] = []
        with suppress(StorageError):
            self._free = autosaver.flushed_store().free_games()

    @property
    def started(self) -> list[Summary]:
        """Return the started games, most recently played first."""
        return [game.summary for game in self._free if game.summary.result != Result.READY]

    def from_this_tab(self) -> Record | None:
        """Claim the game that this browser tab showed before it was reloaded."""
        return self._claim_first(game.summary for game in self._free if game.from_this_tab)

    def latest(self) -> Record | None:
        """Claim the most recently played game, or else the blank board that was left on screen.

        Games from plain mode are skipped.
        """
        own = [game.summary for game in self._free if not game.from_plain_mode]
        return self._claim_first(sorted(own, key=lambda game: game.result == Result.READY))

    def started_like(self, requested: Record) -> list[Summary]:
        """Return the started games of the same origin and kind. For a daily, the date must match too."""
        return [
            game
            for game in self.started
            if game.origin == requested.origin
            and game.kind == Kind.of(requested)
            and (requested.origin is not Origin.DAILY or game.label == requested.seed)
        ]

    def of_kind(self, requested: Record, *, any_daily: bool = False) -> Record | None:
        """Claim a started game of the requested kind. A supplied or seeded board is never resumed.

        With `any_daily`, the same day's daily board at another level also matches.
        """
        if requested.origin is Origin.DEALT:
            return self._claim_first(self.started_like(requested))
        if requested.origin is not Origin.DAILY:
            return None
        candidates = self.started_like(requested)[::-1]  # Only the first attempt counts, so prefer it.
        if any_daily:
            candidates += [
                game for game in self.started if game.origin == Origin.DAILY and game.label == requested.seed
            ]
        return self._claim_first(candidates)

    def on_same_board(self, requested: Record) -> Record | None:
        """Claim a started game that has the requested layout, or that comes from the same seed."""
        return self._claim_first(
            game for game in self.started_like(requested) if self._is_on_board(game, requested)
        )

    def _is_on_board(self, game: Summary, requested: Record) -> bool:
        try:
            record = self._autosaver.store.load(game.id)
        except (StorageError, DamagedGame):
            return False
        if requested.origin is Origin.SEEDED:
            return record.seed.partition("/")[0] == requested.seed.partition("/")[0]
        return record.layout == requested.layout

    def _claim_first(self, candidates: Iterable[Summary]) -> Record | None:
        for game in candidates:
            try:
                return self._autosaver.store.claim(game.id)
            except DamagedGame:
                self._autosaver.report(SavedGameDamaged(game.id))
            except (GameUnavailable, StorageError):
                continue
        return None
