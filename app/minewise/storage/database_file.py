"""Creates and replaces the database file, so that a half-written file never appears under its name."""

from __future__ import annotations

import errno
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
"""The name of the file that a rescue builds. It is complete before the damaged one is moved aside."""
_NEW = f"{DATABASE}.new"
_PRE_UPGRADE_COPY = "minewise-before-upgrade.db"
_CREATED_MARKER = "created"


def exists(folder: Path) -> bool:
    """Return True if the folder has a database file that is not empty."""
    try:
        return (folder / DATABASE).stat().st_size > 0
    except FileNotFoundError:  # Any other error must not be mistaken for an empty history.
        if folder.is_file():  # Windows reports this as a missing path too.
            raise NotADirectoryError(errno.ENOTDIR, "it is a file") from None
        return False


def rescue_was_interrupted(folder: Path) -> bool:
    """Return True if a rescue moved the damaged database aside, and its replacement is not in place."""
    return not exists(folder) and (folder / RESCUED).exists()


def describe_loss(folder: Path) -> DatabaseMissing | None:
    """Return an event that describes a missing database, or None if the folder never had one."""
    is_empty = (folder / DATABASE).exists()
    # Any lock file shows that a database existed, except the one that is used while creating it.
    was_used = any(path.name != RESCUE_LOCK for path in folder.glob(f"{LOCKS}/*"))
    if not (is_empty or was_used):
        return None
    return DatabaseMissing(is_empty, sorted(path.name for path in folder.glob("minewise-damaged-*.db")))


def create(folder: Path) -> DatabaseMissing | None:
    """Create a new database, or finish an interrupted rescue.

    Return an event if an earlier database has been lost. The file is built under another name and then
    renamed, so an empty database file always means that another program has emptied it.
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
        if any(folder.glob(f"{DATABASE}-*")):  # Keep a leftover journal: it is all that remains of the games.
            move_aside(folder)
        (folder / _NEW).replace(folder / DATABASE)
        (folder / LOCKS / _CREATED_MARKER).touch()
        return loss


def keep_copy_if_log_is_doubtful(folder: Path) -> DoubtfulLog | None:
    """Copy the database before SQLite applies a write-ahead log that may belong to another file.

    Database versions 1 to 4 left such a log behind when the process was killed. The log does not say which
    file it belongs to, but a backup that was restored afterwards has changed more recently than the log.
    Return an event if a copy was made.
    """
    path = folder / DATABASE
    log = folder / f"{DATABASE}-wal"
    copy = folder / _PRE_UPGRADE_COPY
    with suppress(FileNotFoundError):
        if log.stat().st_size and path.stat().st_ctime > log.stat().st_mtime and not copy.exists():
            shutil.copyfile(path, copy)
            return DoubtfulLog(copy.name)
    return None


@contextmanager
def building(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a connection to a new, empty database file. Delete the file if the block raises."""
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
