"""Which running instance plays which stored game.

A game in play names a lock in its `seat` column. It is free unless a running instance holds that lock.
"""

from __future__ import annotations

import sqlite3
from pathlib import Path
from typing import NamedTuple

from minewise.engine.errors import MinewiseError
from minewise.storage.database import DamagedDatabase, transaction
from minewise.storage.games import COLUMNS, IN_PLAY, SOUND, Result, Summary
from minewise.storage.instance_lock import InstanceLock

_DAMAGED = "damaged"


class GameUnavailable(MinewiseError):
    """Another instance is playing the game, or has finished it."""


class FreeGame(NamedTuple):
    """A game in play that no other running instance has on screen."""

    summary: Summary
    from_this_tab: bool
    from_plain_mode: bool


class Claims:
    """One instance's hold on its game. `mode` is "app" or "plain", and `tab` names a browser tab."""

    def __init__(self, folder: Path, mode: str, tab: str) -> None:
        self._folder = folder
        self._mode = mode
        self.tab = tab
        self._lock: InstanceLock | None = None

    @property
    def lock_name(self) -> str:
        """The name of this instance's lock, which is taken on first use."""
        self._lock = self._lock or InstanceLock.acquire_any(self._folder, self._mode)
        return self._lock.name

    def free_games(self, db: sqlite3.Connection) -> list[FreeGame]:
        """Return the games that this instance could take over, the most recently played first."""
        query = f"SELECT {SOUND}, seat, tab, {COLUMNS} FROM games WHERE {IN_PLAY} ORDER BY saved DESC"
        # Testing a lock takes it for a moment. The transaction keeps others from testing it just then.
        with transaction(db):
            rows = db.execute(query).fetchall()
            if not all(sound for sound, *_ in rows):
                raise DamagedDatabase
            taken = set(filter(self._is_held_by_another, {seat for _, seat, *_ in rows}))
        return [
            FreeGame(Summary._make(columns), tab == self.tab != "", str(seat).startswith("plain-"))
            for _, seat, tab, *columns in rows
            if seat not in taken and seat != _DAMAGED
        ]

    def check_free(self, db: sqlite3.Connection, game_id: str) -> None:
        """Raise GameUnavailable if another instance plays the game. Call it within a transaction."""
        for (seat,) in db.execute("SELECT seat FROM games WHERE id = ?", (game_id,)).fetchall():
            if self._is_held_by_another(seat):
                raise GameUnavailable("that game is open in another window")

    def claim(self, db: sqlite3.Connection, game_id: str) -> None:
        """Take over a free game that is still in play."""
        with transaction(db):
            self.check_free(db, game_id)
            if not db.execute(f"SELECT 1 FROM games WHERE id = ? AND {IN_PLAY}", (game_id,)).fetchall():
                raise GameUnavailable("that game has been finished or deleted in another window")
            if self._lock is None:
                # A game that the lock's last holder left would otherwise seem to be played by this instance.
                self.release_others(db, game_id)
            # Usually the seat is unchanged, so a game comes back even when the disk is full.
            update = "UPDATE games SET seat = :seat WHERE id = :id AND seat IS NOT :seat"
            db.execute(update, {"seat": self.lock_name, "id": game_id})

    def mark_damaged(self, db: sqlite3.Connection, game_id: str) -> None:
        """Keep a game that cannot be read from being offered again."""
        db.execute("UPDATE games SET seat = ? WHERE id = ?", (_DAMAGED, game_id))

    def release_others(self, db: sqlite3.Connection, game_id: str) -> None:
        """Free every other game that names this instance's lock. One that was never started is dropped."""
        others = "seat = ? AND id != ?"
        arguments = (self.lock_name, game_id)
        db.execute(f"DELETE FROM games WHERE {others} AND result = '{Result.READY}'", arguments)
        db.execute(f"UPDATE games SET seat = ? WHERE {others}", (f"{self._mode}-waiting", *arguments))

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _is_held_by_another(self, seat: str | None) -> bool:
        is_own = self._lock is not None and seat == self._lock.name
        return seat is not None and not is_own and InstanceLock.is_held(self._folder, seat)
