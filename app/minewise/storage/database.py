"""Opening the one SQLite file: its place, its schema and what to do when it is not what it should be."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minewise.engine.errors import MinewiseError
from minewise.storage import journal

FILE_NAME = "minewise.db"
APPLICATION_ID = 0x4D575345
OLDEST_SQLITE = (3, 24)
"""The first with upserts."""
_BAD_SCHEMA = ("unsupported file format", "no such column", "no such table", "no such index")
_IMPOSSIBLE_VERSION = 1000

# Entry n takes a database from version n to n + 1. Released entries never change.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, date INTEGER NOT NULL,
            width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
            no_guess INTEGER NOT NULL, origin TEXT NOT NULL, result TEXT NOT NULL,
            paused INTEGER NOT NULL, may_be_best INTEGER NOT NULL,
            time INTEGER NOT NULL, bbbv INTEGER NOT NULL, clicks INTEGER NOT NULL,
            player TEXT NOT NULL, label TEXT NOT NULL,
            seat TEXT, tab TEXT, saved INTEGER, drilled INTEGER NOT NULL DEFAULT 0
        )""",
        # Apart from the summaries, so that statistics never page through the moves.
        """CREATE TABLE records (
            number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, data BLOB NOT NULL
        )""",
        "CREATE INDEX games_by_date ON games (date)",
        "CREATE INDEX games_seated ON games (saved) WHERE seat IS NOT NULL",
        """CREATE INDEX games_by_board ON games (
            origin, player, width, height, mines, no_guess, date, result, may_be_best, time, bbbv, clicks
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE drills (
            position TEXT PRIMARY KEY, topic TEXT NOT NULL, streak INTEGER NOT NULL, due INTEGER NOT NULL
        )""",
        "CREATE TABLE answers (topic TEXT NOT NULL, solved INTEGER NOT NULL, time INTEGER NOT NULL)",
    ),
    # Version 1 did not tell a lesson's answer from a drill's. No solved lesson is taken away.
    ("ALTER TABLE answers ADD COLUMN lesson INTEGER NOT NULL DEFAULT 1",),
    (
        "ALTER TABLE games ADD COLUMN guessing TEXT NOT NULL DEFAULT 'classic'",
        "DROP INDEX games_by_board",
        """CREATE INDEX games_by_board ON games (
            origin, player, width, height, mines, no_guess, guessing,
            date, result, may_be_best, time, bbbv, clicks
        )""",
    ),
    (
        "ALTER TABLE games ADD COLUMN no_flag INTEGER NOT NULL DEFAULT -1",
        "ALTER TABLE answers ADD COLUMN date INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE analyses (
            number INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            version INTEGER NOT NULL, data TEXT NOT NULL
        )""",
    ),
]


class StorageError(MinewiseError):
    """The database cannot be used just now."""


class DamagedDatabase(StorageError):
    """The file is no sound database of ours."""

    def __init__(self) -> None:
        super().__init__("the database is damaged")


def data_folder() -> Path:
    if home := os.environ.get("MINEWISE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("minewise", appauthor=False)


@contextmanager
def explained() -> Iterator[None]:
    """Turn what SQLite and the system raise into a cause that a player can act on."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"the data folder cannot be used ({error.strerror})") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(_BAD_SCHEMA):
            raise DamagedDatabase from error
        if "_SHM" in getattr(error, "sqlite_errorname", ""):
            raise StorageError(
                "the disk is full, or the data folder is on a network: set MINEWISE_HOME to a local folder"
            ) from error
        causes = {
            sqlite3.SQLITE_BUSY: "the database is locked by another program",
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_READONLY: "the data folder cannot be written",
            sqlite3.SQLITE_CANTOPEN: "the data folder cannot be written",
        }
        raise StorageError(causes.get(code, f"the database failed ({error})")) from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def identity(folder: Path) -> int | None:
    """What tells the database's file from another one of the same name. None if there is none."""
    try:
        return (folder / FILE_NAME).stat().st_ino
    except OSError:
        return None


def connect(folder: Path, timeout: float = 5.0) -> sqlite3.Connection:
    """Open the database, waiting so many seconds for a lock."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and {needed} or newer is needed"
        )
    with explained():
        folder.mkdir(parents=True, exist_ok=True)
        on_network = journal.on_network(folder)
        db = _open(folder / FILE_NAME, timeout)
        try:
            if on_network:
                journal.use_rollback_journal(db)
            version = _version(db)
            if not on_network:
                journal.use_write_ahead_log(db, timeout)
            if version < len(MIGRATIONS):
                migrate(db)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA cache_size = -128")  # In kB. The default grows by 0.3 MB over 500 games.
            db.execute("PRAGMA secure_delete = ON")  # Or a rescue could bring deleted games back.
        except BaseException:
            db.close()
            raise
    return db


def connect_in_memory() -> sqlite3.Connection:
    db = _open(":memory:", 0)
    db.execute("PRAGMA temp_store = MEMORY")
    return db


def check(db: sqlite3.Connection) -> None:
    """Have SQLite look at every page, and compare each index with its table."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedDatabase
    db.execute("SELECT number, data FROM records LIMIT 0")  # A wrong letter in the schema passes that check.


def refuse_newer(version: int) -> None:
    if not 0 <= version < _IMPOSSIBLE_VERSION:
        raise DamagedDatabase
    if version > len(MIGRATIONS):
        raise StorageError("the database is from a newer version of Minewise and is left untouched")


def migrate(db: sqlite3.Connection) -> None:
    with transaction(db):
        # Read again under the lock: another copy may have got there first.
        for statements in MIGRATIONS[_version(db) :]:
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _open(path: Path | str, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def _version(db: sqlite3.Connection) -> int:
    version, owner, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    refuse_newer(version)
    if tables and owner != APPLICATION_ID:
        raise DamagedDatabase
    return int(version)
