"""Each running copy holds a seat, and a game in progress names the seat that plays it.

A seat is an empty file that is locked through SQLite: the same on every platform, and released by the
system the instant its holder dies. The files are never removed, so no two copies can lock different
files of one name.
"""

from __future__ import annotations

import re
import sqlite3
from itertools import count
from pathlib import Path


class Seat:
    def __init__(self, name: str, lock: sqlite3.Connection) -> None:
        self.name = name
        self._lock = lock

    def leave(self) -> None:
        self._lock.close()


def take(folder: Path, name: str) -> Seat | None:
    """None if a running copy holds it."""
    seats = folder / "seats"
    seats.mkdir(exist_ok=True)
    file_name = re.sub(r"[^\w-]", "_", name)
    lock = sqlite3.connect(seats / file_name, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return Seat(name, lock)


def take_any(folder: Path, kind: str) -> Seat:
    return next(seat for number in count(1) if (seat := take(folder, f"{kind}-{number}")))
