"""The lock that each running copy holds. A game on screen names it, in the column `seat`."""

from __future__ import annotations

import re
import sqlite3
import time
from itertools import count
from pathlib import Path

from minewise.storage.database import StorageError
from minewise.storage.folder import LOCKS

RESCUE_TIMEOUT_S = 120.0
RESCUE_LOCK = "recovery"


class InstanceLock:
    """An empty file that is locked through SQLite.

    That works alike on every platform, and the system releases it the instant its holder dies. The files
    are never removed, so no two copies can lock different files of one name.
    """

    def __init__(self, name: str, connection: sqlite3.Connection) -> None:
        self.name = name
        self._connection = connection

    @classmethod
    def acquire(cls, folder: Path, name: str) -> InstanceLock | None:
        """Take the lock with this name. None if a running copy holds it."""
        path = _path_of(folder, name)
        path.parent.mkdir(exist_ok=True)
        connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
        return cls(name, connection)

    @classmethod
    def is_held(cls, folder: Path, name: str) -> bool:
        """Return True if a running instance holds the lock with this name."""
        if not _path_of(folder, name).exists():
            return False
        if lock := cls.acquire(folder, name):
            lock.close()
        return lock is None

    @classmethod
    def acquire_any(cls, folder: Path, kind: str) -> InstanceLock:
        """Take the first free lock for a kind of copy."""
        return next(lock for number in count(1) if (lock := cls.acquire(folder, f"{kind}-{number}")))

    @classmethod
    def for_rescue(cls, folder: Path) -> InstanceLock:
        """Wait for the lock that is held while the database file is being created or replaced."""
        deadline = time.monotonic() + RESCUE_TIMEOUT_S
        while (lock := cls.acquire(folder, RESCUE_LOCK)) is None:
            if time.monotonic() > deadline:
                raise StorageError("another copy is still mending the damaged database")
            time.sleep(0.02)
        return lock

    @classmethod
    def await_rescue(cls, folder: Path) -> None:
        """Wait until no rescue is under way."""
        if (folder / LOCKS / RESCUE_LOCK).exists():
            cls.for_rescue(folder).close()

    def close(self) -> None:
        self._connection.close()


def _path_of(folder: Path, name: str) -> Path:
    return folder / LOCKS / re.sub(r"[^\w-]", "_", name)
