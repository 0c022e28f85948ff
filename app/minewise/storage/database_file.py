"""Putting a database file in place: a new one, or the result of a rescue."""

from __future__ import annotations

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from minewise.storage import database
from minewise.storage.events import DatabaseMissing, DoubtfulLog
from minewise.storage.folder import DATABASE, LOCKS, make_private, make_private_folder
from minewise.storage.instance_lock import RESCUE_LOCK, InstanceLock

RESCUED = f"{DATABASE}.rescued"
"""The new database of a rescue. It is complete before the damaged one is moved aside."""
_NEW = f"{DATABASE}.new"
_BEFORE_LOG = "minewise-before-upgrade.db"
_CREATED_MARKER = "created"


def exists(folder: Path) -> bool:
    """Return True if the folder has a database file that is not empty."""
    try:
        return (folder / DATABASE).stat().st_size > 0
    except FileNotFoundError:  # Any other error must not pass for an empty history.
        return False


def rescue_was_interrupted(folder: Path) -> bool:
    """Return True if a rescue moved the damaged database aside, and its replacement is not in place."""
    return not exists(folder) and (folder / RESCUED).exists()


def describe_loss(folder: Path) -> DatabaseMissing | None:
    """Say what became of a database that does not exist. Return None if the folder never had one."""
    is_empty = (folder / DATABASE).exists()
    # Any lock but the one that is taken to create the database shows that there was one.
    was_used = any(path.name != RESCUE_LOCK for path in folder.glob(f"{LOCKS}/*"))
    if not (is_empty or was_used):
        return None
    return DatabaseMissing(is_empty, sorted(path.name for path in folder.glob("minewise-damaged-*.db")))


def create(folder: Path) -> DatabaseMissing | None:
    """Finish an interrupted rescue or create a new database, and return what was lost, if anything.

    The file appears complete, so an empty one always means that something else has emptied it.
    """
    make_private_folder(folder)
    with closing(InstanceLock.for_rescue(folder)):
        if exists(folder):
            return None
        if rescue_was_interrupted(folder):
            (folder / RESCUED).replace(folder / DATABASE)
            return None
        loss = describe_loss(folder)
        with building(folder / _NEW) as db:
            database.migrate(db)
        if any(folder.glob(f"{DATABASE}-*")):  # A journal is all that is left of the games.
            move_aside(folder)
        (folder / _NEW).replace(folder / DATABASE)
        (folder / LOCKS / _CREATED_MARKER).touch()
        return loss


def keep_copy_if_log_is_doubtful(folder: Path) -> DoubtfulLog | None:
    """Copy the database before SQLite applies a write-ahead log that may belong to another file.

    Versions 1 to 4 left such a log when they were killed. Nothing in it says which file it belongs to, but
    a backup that was copied in afterwards has changed more recently than the log.
    """
    path, log, copy = (folder / name for name in (DATABASE, f"{DATABASE}-wal", _BEFORE_LOG))
    with suppress(FileNotFoundError):
        if log.stat().st_size and path.stat().st_ctime > log.stat().st_mtime and not copy.exists():
            shutil.copyfile(path, copy)
            return DoubtfulLog(copy.name)
    return None


@contextmanager
def building(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a new database file to be filled. If filling it fails, no file is left."""
    path.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            make_private(path)
            db.execute("PRAGMA journal_mode = MEMORY")
            yield db
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def move_aside(folder: Path) -> str:
    """Rename the database and its journals, and return the new name."""
    name = f"minewise-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
    for suffix in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            (folder / f"{DATABASE}{suffix}").rename(folder / f"{name}{suffix}")
    return name
