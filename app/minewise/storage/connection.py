"""An instance's connection to the database, which reconnects when the file is replaced or rescued."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from minewise.storage import database, database_file, games, journal, recovery
from minewise.storage.database import DamagedDatabase, DatabaseFull, StorageError, explained
from minewise.storage.events import DatabaseReplaced, Report
from minewise.storage.folder import DATABASE
from minewise.storage.instance_lock import InstanceLock

MIN_QUOTA_BYTES = 100_000
"""The size of a new database with a few games. With a smaller quota, no database is created."""

T = TypeVar("T")


class QuotaExceeded(StorageError):
    """A guest's history has reached the size that the server allows."""

    def __init__(self) -> None:
        super().__init__("this server has no more room for your games; export them to keep them")


class Connection:
    """Runs jobs on the database, one at a time and from any thread.

    Until something is written, a folder without a database reads as an empty history and stays untouched.
    """

    def __init__(
        self, folder: Path, report: Report, *, timeout_s: float, read_only: bool, quota_bytes: int | None
    ) -> None:
        self._folder = folder
        self._report = report
        self._timeout_s = timeout_s
        self._read_only = read_only
        self._quota_bytes = quota_bytes
        self._db: sqlite3.Connection | None = None
        self._identity: int | None = None
        """The inode of the open file, or None while an empty in-memory database replaces a missing one."""
        self._loss_reported = False
        self._lock = threading.RLock()

    def read(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job without creating a missing database.

        The job may still change an existing one. If the file is damaged, rescue it and run the job again.
        """
        return self._run(job, create=False)

    def write(self, job: Callable[[sqlite3.Connection], object]) -> None:
        """Run a job that stores something, creating the database if necessary.

        If the file is replaced in the meantime, run the job on the new one too.
        """
        with self._lock:
            self._run(job, create=True)
            # A rescue in progress may have read the old file before this write reached it.
            with explained():
                InstanceLock.await_rescue(self._folder)
            if database.identity(self._folder) != self._identity:
                self._run(job, create=True)

    @contextmanager
    def opened(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        """Yield the database for work that cannot be retried. Raise DamagedDatabase instead of rescuing."""
        with self._lock:
            try:
                with explained():
                    yield self._connect(create)
            except DatabaseFull:
                if self._quota_bytes is None:
                    raise
                raise QuotaExceeded from None

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
                self._db = None

    def _run(self, job: Callable[[sqlite3.Connection], T], *, create: bool) -> T:
        with self._lock:
            with suppress(DamagedDatabase):
                return self._run_once(job, create=create)
            self._rescue()
            return self._run_once(job, create=create)

    def _run_once(self, job: Callable[[sqlite3.Connection], T], *, create: bool) -> T:
        """Run a job. Raise DamagedDatabase if it fails in a way that an invalid stored value explains."""
        with self.opened(create=create) as db:
            try:
                return job(db)
            except (TypeError, ValueError, OverflowError):
                if games.has_invalid_row(db):
                    raise DamagedDatabase from None
                raise

    def _connect(self, create: bool) -> sqlite3.Connection:
        """Return the open database, reopening it if the file has appeared or been replaced."""
        if self._db and self._identity is None:
            if create or database_file.exists(self._folder):
                self.close()
        elif self._db and not (
            database.identity(self._folder) == self._identity and database.is_current(self._db)
        ):
            self.close()
            self._report(DatabaseReplaced())
            self._loss_reported = True
        self._db = self._db or self._open(create)
        return self._db

    def _open(self, create: bool) -> sqlite3.Connection:
        """Open the database. If it is missing, create it or use an empty one in memory."""
        database.check_sqlite_version()
        if not database_file.exists(self._folder):
            if create and self._quota_bytes is not None and self._quota_bytes < MIN_QUOTA_BYTES:
                raise QuotaExceeded
            on_disk = create or database_file.rescue_was_interrupted(self._folder)
            loss = (
                database_file.create(self._folder) if on_disk else database_file.describe_loss(self._folder)
            )
            # Check again: the lock files that suggest a loss may belong to an instance that just created it.
            if not on_disk and database_file.exists(self._folder):
                return self._open_file()
            if loss and not self._loss_reported:
                self._loss_reported = True
                self._report(loss)
            if not on_disk:
                self._identity = None
                db = database.connect_in_memory()
                database.migrate(db)
                return db
        return self._open_file()

    def _open_file(self) -> sqlite3.Connection:
        """Open the existing file. If that fails and this connection only reads, use a copy in memory."""
        self._identity = database.identity(self._folder)
        try:
            with explained():
                journal.remove_foreign_journals(self._folder / DATABASE)
                if warning := database_file.keep_copy_if_log_is_doubtful(self._folder):
                    self._report(warning)
            db = database.connect(self._folder, self._timeout_s)
        except StorageError as error:
            if isinstance(error, DamagedDatabase | database.DatabaseLocked) or not self._read_only:
                raise
            return recovery.copy_into_memory(self._folder / DATABASE)
        if self._quota_bytes is not None:
            database.limit_size(db, self._quota_bytes)
        return db

    def _rescue(self) -> None:
        """Replace the damaged file. If that fails and this connection only reads, rescue it into memory."""
        self.close()
        try:
            self._report(recovery.replace_damaged(self._folder, self._identity) or DatabaseReplaced())
        except StorageError:
            if not self._read_only:
                raise
            with explained():
                self._db = database.connect_in_memory()
                self._report(recovery.rescue(self._folder / DATABASE, self._db))
