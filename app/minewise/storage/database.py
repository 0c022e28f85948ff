"""Opening the SQLite file: its schema, its migrations and its errors."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from minewise.engine.errors import MinewiseError
from minewise.storage import games
from minewise.storage.folder import DATABASE, make_private, make_private_folder

APPLICATION_ID = 0x4D575345
OLDEST_SQLITE = (3, 24)
"""The first version of SQLite that supports upserts (ON CONFLICT ... DO UPDATE)."""
_SHARING_VIOLATION = 32
"""The error with which Windows refuses to rename a file that is open."""
_BAD_SCHEMA = ("unsupported file format", "no such column", "no such table", "no such index")
_IMPOSSIBLE_VERSION = 1000

MOVE_OUT_OF_SETTINGS = (
    """INSERT OR IGNORE INTO scores
        SELECT 'rush', CAST(value AS INTEGER) FROM settings WHERE name = 'rush_best'""",
    # The document is JSON within a JSON string. Some builds of SQLite lack the JSON functions.
    r"""INSERT INTO documents SELECT replace(substr(value, 2, length(value) - 2), '\"', '"')
        FROM settings WHERE name = 'draft' AND value LIKE '"%'""",
    "DELETE FROM settings WHERE name IN ('rush_best', 'draft')",
)
"""Statements that move the best rush score and the analysis document to their own tables.

Up to version 4, both were stored as settings. A rescue runs these statements too.
"""

MigrationStep = str | Callable[[sqlite3.Connection], None]
"""An SQL statement, or a function for a change that SQL cannot express."""

# Entry n takes a database from version n to n + 1. Released entries never change.
MIGRATIONS: list[tuple[MigrationStep, ...]] = [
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
        # Records have their own table, so that computing statistics never reads the moves.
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
    # Version 1 did not distinguish lessons from drills. The default of 1 keeps every solved lesson solved.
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
    (
        "DROP INDEX games_by_date",
        "DROP INDEX games_by_board",
        "ALTER TABLE games ADD COLUMN play_order INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET play_order = date",
        "CREATE INDEX games_by_play_order ON games (play_order)",
        """CREATE INDEX games_by_board ON games (
            origin, player, width, height, mines, no_guess, guessing,
            play_order, result, may_be_best, time, bbbv, clicks
        )""",
        "CREATE INDEX games_in_play ON games (saved) WHERE seat IS NOT NULL OR result = 'unfinished'",
        "ALTER TABLE drills ADD COLUMN game TEXT NOT NULL DEFAULT ''",
        "UPDATE games SET drilled = 0 WHERE drilled",
        "CREATE TABLE scores (name TEXT PRIMARY KEY, best INTEGER NOT NULL)",
        "CREATE TABLE documents (data TEXT NOT NULL)",
        *MOVE_OUT_OF_SETTINGS,
        games.fill_in_no_flag,
    ),
    (
        """CREATE TABLE races (
            board TEXT NOT NULL, name TEXT NOT NULL, game TEXT NOT NULL,
            time INTEGER NOT NULL, won INTEGER NOT NULL, PRIMARY KEY (board, name)
        )""",
    ),
]


class StorageError(MinewiseError):
    """The database cannot be used at the moment. The message tells the player why."""


class DamagedDatabase(StorageError):
    """The file is corrupt, or is not a Minewise database."""

    def __init__(self) -> None:
        super().__init__("the database is damaged")


class DatabaseLocked(StorageError):
    """Another process has held the database's lock for longer than the timeout."""

    def __init__(self) -> None:
        super().__init__("the database is locked by another program")


class DatabaseFull(StorageError):
    """The database cannot grow, because the disk is full or a size limit has been reached."""

    def __init__(self) -> None:
        super().__init__("the disk is full")


@contextmanager
def explained() -> Iterator[None]:
    """Convert SQLite and OS errors into a StorageError with a message that a player can act on."""
    try:
        yield
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            raise StorageError(
                "the damaged history cannot be repaired while it is open elsewhere: "
                "close every other Minewise window and tab, and try again"
            ) from error
        raise StorageError(f"the data folder cannot be used ({error.strerror})") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(error).startswith(_BAD_SCHEMA):
            raise DamagedDatabase from error
        if code == sqlite3.SQLITE_BUSY:
            raise DatabaseLocked from error
        if code == sqlite3.SQLITE_FULL:
            raise DatabaseFull from error
        causes = {
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_READONLY: "the data folder cannot be written",
            sqlite3.SQLITE_CANTOPEN: "the data folder cannot be written",
        }
        raise StorageError(causes.get(code, f"the database failed ({error})")) from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Run the block in a write transaction. Commit if it succeeds, and roll back if it raises."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def identity(folder: Path) -> int | None:
    """Return the database file's inode, which changes if the file is replaced, or None if it is missing."""
    try:
        return (folder / DATABASE).stat().st_ino
    except OSError:
        return None


def check_sqlite_version() -> None:
    """Raise StorageError if Python's SQLite library is too old."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and {needed} or newer is needed"
        )


def connect(folder: Path, timeout: float = 5.0) -> sqlite3.Connection:
    """Open the database and migrate it, waiting up to `timeout` seconds for a lock."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            with explained():
                return _connect_once(folder, timeout)
        except DatabaseLocked:
            # SQLite ignores its timeout when changing the journal mode, so retry here.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _connect_once(folder: Path, timeout: float) -> sqlite3.Connection:
    path = folder / DATABASE
    make_private_folder(folder)
    db = _open(path, timeout)
    try:
        make_private(path)
        version = _version(db)
        # With a rollback journal, an idle database is a single file, so copying it is a safe backup.
        db.execute("PRAGMA journal_mode = DELETE").fetchall()
        if version < len(MIGRATIONS):
            migrate(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")  # Otherwise a rescue could restore deleted games.
    except BaseException:
        db.close()
        raise
    return db


def is_current(db: sqlite3.Connection) -> bool:
    """Return False if the open file has been emptied, or overwritten with one of another version."""
    return bool(db.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS))


def limit_size(db: sqlite3.Connection, max_bytes: int) -> None:
    """Make a write fail with DatabaseFull if the file would grow past `max_bytes`."""
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    db.execute(f"PRAGMA max_page_count = {max(1, max_bytes // page_size)}").fetchall()


def connect_in_memory() -> sqlite3.Connection:
    """Return an empty database without a schema, which never touches the disk."""
    db = _open(":memory:", 0)
    db.execute("PRAGMA temp_store = MEMORY")
    return db


def check(db: sqlite3.Connection) -> None:
    """Raise DamagedDatabase unless every page is intact and each index agrees with its table."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedDatabase
    # The integrity check does not notice a corrupted column name in the schema.
    db.execute("SELECT number, data FROM records LIMIT 0")


def refuse_newer(version: int) -> None:
    """Raise StorageError for a schema version from a later release, or DamagedDatabase for an absurd one."""
    if not 0 <= version < _IMPOSSIBLE_VERSION:
        raise DamagedDatabase
    if version > len(MIGRATIONS):
        raise StorageError("the database is from a newer version of Minewise and is left untouched")


def migrate(db: sqlite3.Connection) -> None:
    """Bring the schema up to the current version, in one transaction."""
    with transaction(db):
        # Read the version inside the transaction: another instance may have just migrated the file.
        for steps in MIGRATIONS[_version(db) :]:
            for step in steps:
                if isinstance(step, str):
                    db.execute(step)
                else:
                    step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _open(path: Path | str, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def _version(db: sqlite3.Connection) -> int:
    """Return the schema version. Raise if the database is too new or belongs to another program."""
    version, owner, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    refuse_newer(version)
    if tables and owner != APPLICATION_ID:
        raise DamagedDatabase
    return int(version)
