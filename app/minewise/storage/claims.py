"""Tracks which running instance is playing which stored game.

The `seat` column of a game in play holds the name of an `InstanceLock`. Any instance may take the game over,
unless another one currently holds that lock.
"""

from __future__ import annotations

import sqlite3
from pathlib import Path
from typing import NamedTuple

from minewise.engine.errors import MinewiseError
from minewise.storage.database import DamagedDatabase, transaction
from minewise.storage.games import COLUMNS, IN_PLAY, VALID_ROW, Result, Summary
from minewise.storage.instance_lock import InstanceLock

_DAMAGED = "damaged"


class GameUnavailable(MinewiseError):
    """Another instance is playing the game, or has finished it."""


class FreeGame(NamedTuple):
    """A game that can be resumed, because no other running instance has it on screen."""

    summary: Summary
    from_this_tab: bool
    from_plain_mode: bool


class Claims:
    """Claims and releases games for one instance.

    `mode` is "app" or "plain", and `tab` identifies a browser tab.
    """

    def __init__(self, folder: Path, mode: str, tab: str) -> None:
        self._folder = folder
        self._mode = mode
        self.tab = tab
        self._lock: InstanceLock | None = None

    @property
    def lock_name(self) -> str:
        """The name of this instance's lock, which is acquired on first use."""
        self._lock = self._lock or InstanceLock.acquire_any(self._folder, self._mode)
        return self._lock.name

    def free_games(self, db: sqlite3.Connection) -> list[FreeGame]:
        """Return the games that this instance could take over, the most recently played first."""
        query = f"SELECT {VALID_ROW}, seat, tab, {COLUMNS} FROM games WHERE {IN_PLAY} ORDER BY saved DESC"
        # Testing a lock acquires it briefly. The transaction stops others from testing it at the same time.
        with transaction(db):
            rows = db.execute(query).fetchall()
            if not all(is_valid for is_valid, *_ in rows):
                raise DamagedDatabase
            lock_names = {lock_name for _, lock_name, *_ in rows}
            taken = set(filter(self._is_held_by_another, lock_names))
        return [
            FreeGame(
                Summary._make(columns),
                from_this_tab=self.tab != "" and tab == self.tab,
                from_plain_mode=str(lock_name).startswith("plain-"),
            )
            for _, lock_name, tab, *columns in rows
            if lock_name not in taken and lock_name != _DAMAGED
        ]

    def check_free(self, db: sqlite3.Connection, game_id: str) -> None:
        """Raise GameUnavailable if another instance is playing the game. Call this within a transaction."""
        for (lock_name,) in db.execute("SELECT seat FROM games WHERE id = ?", (game_id,)).fetchall():
            if self._is_held_by_another(lock_name):
                raise GameUnavailable("that game is open in another window")

    def claim(self, db: sqlite3.Connection, game_id: str) -> None:
        """Take over a game. Raise GameUnavailable if another instance has it, or it is no longer in play."""
        with transaction(db):
            self.check_free(db, game_id)
            if not db.execute(f"SELECT 1 FROM games WHERE id = ? AND {IN_PLAY}", (game_id,)).fetchall():
                raise GameUnavailable("that game has been finished or deleted in another window")
            if self._lock is None:
                # Otherwise a game left by the lock's previous holder would appear to belong to this instance.
                self.release_others(db, game_id)
            # Skip the write if the lock name is unchanged, so that a game can be resumed on a full disk.
            update = "UPDATE games SET seat = :seat WHERE id = :id AND seat IS NOT :seat"
            db.execute(update, {"seat": self.lock_name, "id": game_id})

    def mark_damaged(self, db: sqlite3.Connection, game_id: str) -> None:
        """Mark an unreadable game, so that it is not offered for resuming again."""
        db.execute("UPDATE games SET seat = ? WHERE id = ?", (_DAMAGED, game_id))

    def release_others(self, db: sqlite3.Connection, game_id: str) -> None:
        """Release every game that names this instance's lock, except `game_id`. Delete unstarted ones."""
        others = "seat = ? AND id != ?"
        arguments = (self.lock_name, game_id)
        db.execute(f"DELETE FROM games WHERE {others} AND result = '{Result.READY}'", arguments)
        db.execute(f"UPDATE games SET seat = ? WHERE {others}", (f"{self._mode}-waiting", *arguments))

    def release(self) -> None:
        """Release this instance's lock, so that other instances can take over its game."""
        if self._lock:
            self._lock.close()
            self._lock = None

    def _is_held_by_another(self, lock_name: str | None) -> bool:
        is_own = self._lock is not None and lock_name == self._lock.name
        return lock_name is not None and not is_own and InstanceLock.is_held(self._folder, lock_name)
