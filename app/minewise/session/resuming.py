"""Choosing the stored game that a launch, or a request for the daily board, goes back to."""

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
    """The games that could be resumed when this was made, and the ways to pick one. Every method blocks."""

    def __init__(self, autosaver: Autosaver) -> None:
        self._autosaver = autosaver
        self._free: list[FreeGame] = []
        with suppress(StorageError):
            self._free = autosaver.flushed_store().free_games()

    @property
    def started(self) -> list[Summary]:
        """The started games, the most recently played first."""
        return [game.summary for game in self._free if game.summary.result != Result.READY]

    def from_this_tab(self) -> Record | None:
        """Claim the game that this browser tab showed before it was reloaded."""
        return self._claim_first(game.summary for game in self._free if game.from_this_tab)

    def latest(self) -> Record | None:
        """Claim the started game that was played last, or else the blank board that was left on screen."""
        own = [game.summary for game in self._free if not game.from_plain_mode]
        return self._claim_first(sorted(own, key=lambda game: game.result == Result.READY))

    def started_like(self, asked: Record) -> list[Summary]:
        """Return the started games of the same origin and kind. For a daily, the date must match too."""
        return [
            game
            for game in self.started
            if game.origin == asked.origin
            and game.kind == Kind.of(asked)
            and (asked.origin is not Origin.DAILY or game.label == asked.seed)
        ]

    def of_kind(self, asked: Record, *, any_daily: bool = False) -> Record | None:
        """Claim a started game of the kind that is asked for. A given board or seed is always a new game."""
        if asked.origin is not Origin.DAILY:
            return self._claim_first(self.started_like(asked)) if asked.origin is Origin.DEALT else None
        candidates = self.started_like(asked)[::-1]  # The oldest is the try that counts.
        if any_daily:
            candidates += [
                one for one in self.started if one.origin == Origin.DAILY and one.label == asked.seed
            ]
        return self._claim_first(candidates)

    def on_same_board(self, asked: Record) -> Record | None:
        """Claim a started game on the given board, or from the same seeded run."""
        return self._claim_first(game for game in self.started_like(asked) if self._is_on_board(game, asked))

    def _is_on_board(self, game: Summary, asked: Record) -> bool:
        try:
            record = self._autosaver.store.load(game.id)
        except (StorageError, DamagedGame):
            return False
        if asked.origin is Origin.SEEDED:
            return record.seed.partition("/")[0] == asked.seed.partition("/")[0]
        return record.layout == asked.layout

    def _claim_first(self, candidates: Iterable[Summary]) -> Record | None:
        for game in candidates:
            try:
                return self._autosaver.store.claim(game.id)
            except DamagedGame:
                self._autosaver.report(SavedGameDamaged(game.id))
            except (GameUnavailable, StorageError):
                continue
        return None
