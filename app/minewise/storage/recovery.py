"""Rescues the readable contents of a damaged database."""

from __future__ import annotations

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Guessing
from minewise.formats.export import Entry
from minewise.formats.profile import Profile
from minewise.storage import database, database_file, game_list, games, profile
from minewise.storage.database import explained, transaction
from minewise.storage.events import Rescued
from minewise.storage.folder import DATABASE
from minewise.storage.games import COLUMNS, PLACEHOLDERS, Result
from minewise.storage.instance_lock import InstanceLock
from minewise.storage.pages import SIGNATURE, Pages, Values

_FIRST_GAME_COLUMNS = 20
"""The number of columns that the `games` table had in version 1."""
_LATER_GAME_COLUMNS = (Guessing.CLASSIC, -1, 0)
"""The defaults of `guessing`, `no_flag` and `play_order`, which rows from older versions lack."""
_GAME_ROW_LENGTHS = range(_FIRST_GAME_COLUMNS, _FIRST_GAME_COLUMNS + len(_LATER_GAME_COLUMNS) + 1)


def replace_damaged(folder: Path, identity: int | None) -> Rescued | None:
    """Replace the damaged database with a new one that holds all its readable rows. Keep the old file.

    Return None if the file no longer has this `identity`, because another instance has already replaced it.
    The new file is complete before the old one is moved, so the next launch can finish an interrupted rescue.
    """
    with explained(), closing(InstanceLock.for_rescue(folder)):
        if database.identity(folder) != identity:
            return None
        (folder / DATABASE).rename(folder / DATABASE)  # On Windows, fail now if another process has it open.
        with database_file.building(folder / database_file.RESCUED) as db:
            rescued = rescue(folder / DATABASE, db)
        kept_as = database_file.move_aside(folder)
        (folder / database_file.RESCUED).replace(folder / DATABASE)
    return rescued._replace(kept_as=kept_as)


def copy_into_memory(path: Path) -> sqlite3.Connection:
    """Return an in-memory copy of a database, for a folder in which SQLite cannot write anything."""
    data = Pages(path).data
    db = database.connect_in_memory()
    if data.startswith(SIGNATURE) and hasattr(db, "deserialize"):
        data[18:20] = b"\1\1"  # Turn off write-ahead logging: `Pages` has already applied the log.
        db.deserialize(data)
    elif data:
        raise database.DamagedDatabase
    database.migrate(db)
    return db


def is_database(path: Path) -> bool:
    """Return True if a file starts with SQLite's signature or, as that may be damaged, is named *.db."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SIGNATURE)) == SIGNATURE or path.suffix == ".db"
    return False


def rescue(path: Path, db: sqlite3.Connection) -> Rescued:
    """Fill an empty database with the readable rows of a file, and return what was recovered.

    A page does not say which table it belongs to, so each row is recognised by the types of its values.
    """
    pages = Pages(path)
    if pages.data.startswith(SIGNATURE) and pages.data[68:72] == database.APPLICATION_ID.to_bytes(4):
        with suppress(database.DamagedDatabase):
            database.refuse_newer(int.from_bytes(pages.data[60:64]))
    database.migrate(db)
    # Both are keyed by the game's number.
    records: dict[int, bytes] = {}
    was_started: dict[int, bool] = {}
    with transaction(db):
        for number, values in pages.rows():
            with suppress(OverflowError):
                match values:
                    case (None, *rest) if len(values) in _GAME_ROW_LENGTHS:
                        defaults = _LATER_GAME_COLUMNS[len(values) - _FIRST_GAME_COLUMNS :]
                        row = (number, *rest, *defaults)
                        db.execute(f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * len(row))})", row)
                        was_started[number] = Result.READY not in rest
                    case (None, bytes(data)):
                        records[number] = max(data, records.get(number, b""), key=len)
                    case _:
                        _add_profile_row(db, number, values)
        abandoned = {row[0] for row in db.execute("SELECT number FROM games WHERE result = 'abandoned'")}
        # Only the summary row says that a game was abandoned. If that row is lost, assume that every
        # unfinished game except the newest was.
        abandoned |= records.keys() - was_started.keys() - {max(records, default=0)}
        db.execute(f"DELETE FROM games WHERE NOT ({games.VALID_ROW})")
        for number, data in records.items():
            with suppress(zlib.error, MinewiseError, sqlite3.IntegrityError, OverflowError):
                _add_record(db, number, data, abandoned=number in abandoned)
        db.execute("DELETE FROM games WHERE number NOT IN (SELECT number FROM records)")
        # The rows may come from an older version, so repeat the data changes of the migrations.
        db.execute("UPDATE games SET play_order = date WHERE play_order = 0")
        for statement in database.MOVE_OUT_OF_SETTINGS:
            db.execute(statement)
        games.fill_in_no_flag(db)
    kept = {number for (number,) in db.execute("SELECT number FROM games")}
    lost = {number for number in {*records, *was_started} - kept if was_started.get(number, True)}
    return Rescued(
        games=game_list.count(db),
        games_lost=len(lost),
        settings=db.execute("SELECT count(*) FROM settings WHERE name != 'last_game'").fetchone()[0],
        drills=db.execute("SELECT count(*) FROM drills").fetchone()[0],
        is_truncated=pages.is_truncated,
    )


def _add_profile_row(db: sqlite3.Connection, row_id: int, values: Values) -> None:
    """Insert a row if it looks like a setting, a score, a document, a drill, a race or an answer."""
    match values:
        case (str(), str()):
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", values)
        case (str(), int()):
            db.execute("INSERT OR IGNORE INTO scores VALUES (?, ?)", values)
        case (str(),):
            db.execute("REPLACE INTO documents (rowid, data) VALUES (?, ?)", (row_id, *values))
        case (str(), str(), int(), int()):  # Before version 5, a drill did not name its game.
            db.execute("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, '')", values)
        case (str(), str(), int(), int(), str()):
            db.execute("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, ?)", values)
        case (str(), str(), str(), int(), int()):
            db.execute("INSERT OR IGNORE INTO races VALUES (?, ?, ?, ?, ?)", values)
        case (str(topic), int(solved), int(time), *rest) if len(rest) <= 2:
            # Version 2 added the `lesson` column, and version 4 the date.
            lesson = not rest or rest[0] != 0
            date = rest[1] if len(rest) == 2 and isinstance(rest[1], int) else 0
            db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", (topic, solved, time, lesson, date))


def contents_of(path: Path) -> tuple[Iterator[Entry | Profile], Rescued]:
    """Return the readable profile and games of any database file, which is left unchanged."""
    db = database.connect_in_memory()
    rescued = rescue(path, db)
    found = profile.read(db)
    if not (rescued.games or rescued.games_lost or any(found)):
        raise MinewiseError("this database holds no game that can be read")
    return chain([found], game_list.entries(db, lambda message: None)), rescued


def _add_record(db: sqlite3.Connection, number: int, data: bytes, *, abandoned: bool) -> None:
    """Insert a record, and rebuild its summary if that was lost. Raise zlib.error if it is corrupt."""
    zlib.decompress(data)
    if not db.execute("SELECT 1 FROM games WHERE number = ?", (number,)).fetchone():
        summary = games.summarise(Game(games.unpack(data, "")), abandoned=abandoned)
        db.execute(f"INSERT INTO games (number, {COLUMNS}) VALUES (?, {PLACEHOLDERS})", (number, *summary))
    db.execute("INSERT INTO records VALUES (?, ?)", (number, data))
