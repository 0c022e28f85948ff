"""The lock that each running instance holds. A game on screen names it in the `seat` column."""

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
    """A lock between processes, in the form of an empty file that is locked through SQLite.

    This works the same way on every platform, and the system releases the lock as soon as its holder dies.
    The files are never removed, so two instances can never lock different files with the same name.
    """

    def __init__(self, name: str, connection: sqlite3.Connection) -> None:
        self.name = name
        self._connection = connection

    @classmethod
    def acquire(cls, folder: Path, name: str) -> InstanceLock | None:
        """Acquire the lock with this name without waiting. Return None if a running instance holds it."""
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
    def acquire_any(cls, folder: Path, mode: str) -> InstanceLock:
        """Acquire the first free lock for a mode, such as "app-1" or "app-2"."""
        attempts = (cls.acquire(folder, f"{mode}-{number}") for number in count(1))
        return next(lock for lock in attempts if lock is not None)

    @classmethod
    def for_rescue(cls, folder: Path) -> InstanceLock:
        """Wait for and acquire the lock that is held while the database file is created or replaced."""
        deadline = time.monotonic() + RESCUE_TIMEOUT_S
        while (lock := cls.acquire(folder, RESCUE_LOCK)) is None:
            if time.monotonic() > deadline:
                raise StorageError("another instance of Minewise is still repairing the damaged database")
            time.sleep(0.02)
        return lock

    @classmethod
    def await_rescue(cls, folder: Path) -> None:
        """Wait until no rescue is under way."""
        if (folder / LOCKS / RESCUE_LOCK).exists():
            cls.for_rescue(folder).close()

    def close(self) -> None:
        """Release the lock."""
        self._connection.close()


def _path_of(folder: Path, name: str) -> Path:
    return folder / LOCKS / re.sub(r"[^\w-]", "_", name)
