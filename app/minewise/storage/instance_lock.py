"""The lock that each running copy holds. A game on screen names it, in the column `seat`."""

from __future__ import annotations

import re
import sqlite3
from itertools import count
from pathlib import Path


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
        locks = folder / "seats"
        locks.mkdir(exist_ok=True)
        path = locks / re.sub(r"[^\w-]", "_", name)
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
    def acquire_any(cls, folder: Path, kind: str) -> InstanceLock:
        """Take the first free lock for a kind of copy."""
        return next(lock for number in count(1) if (lock := cls.acquire(folder, f"{kind}-{number}")))

    def close(self) -> None:
        self._connection.close()
