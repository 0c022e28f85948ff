"""Which running copy plays which stored game."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from minewise.engine.errors import MinewiseError
from minewise.storage.database import transaction
from minewise.storage.instance_lock import InstanceLock

_LEFT_ON_SCREEN = (
    "SELECT id, seat FROM games WHERE seat IS NOT NULL AND seat LIKE ? "
    "ORDER BY tab = ? AND tab != '' DESC, result != 'ready' DESC, tab = ? DESC, saved DESC"
)


class Claims:
    """One copy's hold on its games. Its `kind` keeps the app's games apart from plain mode's."""

    def __init__(self, folder: Path, kind: str, tab: str) -> None:
        self._folder, self._kind, self.tab = folder, kind, tab
        self._lock: InstanceLock | None = None

    @property
    def lock_name(self) -> str:
        """The name of this copy's lock, which is taken on first use."""
        self._lock = self._lock or InstanceLock.acquire_any(self._folder, self._kind)
        return self._lock.name

    def claim_latest(self, db: sqlite3.Connection) -> str | None:
        """Take over a game that a copy left on screen: this tab's, else a started one, else the latest."""
        arguments = f"{self._kind}-%", self.tab, self.tab
        for _, name in db.execute(_LEFT_ON_SCREEN, arguments).fetchall():
            if lock := InstanceLock.acquire(self._folder, name):
                # Look again: the lock's last holder may have moved on before it left.
                for game_id, holder in db.execute(_LEFT_ON_SCREEN, arguments).fetchall():
                    if holder == name:
                        self._lock = lock
                        return str(game_id)
                lock.close()
        return None

    @contextmanager
    def holding(self, db: sqlite3.Connection, game_id: str) -> Iterator[None]:
        """A transaction during which no other copy plays the game, or can begin to."""
        arguments = game_id, self.lock_name
        with ExitStack() as held, transaction(db):
            others = db.execute("SELECT seat FROM games WHERE id = ? AND seat != ?", arguments).fetchall()
            for (name,) in others:
                if (lock := InstanceLock.acquire(self._folder, name)) is None:
                    raise MinewiseError("that game is open in another window")
                held.callback(lock.close)
            yield

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
