"""Rescuing what is readable in a damaged database."""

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
from minewise.storage.pages import SIGNATURE, Pages

_FIRST_GAME_COLUMNS = 20
_LATER_GAME_COLUMNS = (Guessing.CLASSIC, -1, 0)
"""The defaults of the columns that a row lacks if it was written before their migrations."""


def replace_damaged(folder: Path, identity: int | None) -> Rescued | None:
    """Put a database with all that can be read in the place of the damaged one, which is kept.

    Return None if another instance has done so since the file had this identity. The new file is complete
    before the old one is moved, so the next launch can finish a rescue that was interrupted.
    """
    with explained(), closing(InstanceLock.for_rescue(folder)):
        if database.identity(folder) != identity:
            return None
        with database_file.building(folder / database_file.RESCUED) as db:
            rescued = rescue(folder / DATABASE, db)
        kept_as = database_file.move_aside(folder)
        (folder / database_file.RESCUED).replace(folder / DATABASE)
    return rescued._replace(kept_as=kept_as)


def copy_into_memory(path: Path) -> sqlite3.Connection:
    """A database that can be read where SQLite may not write beside the file, not even its locks."""
    data = Pages(path).data
    db = database.connect_in_memory()
    if data.startswith(SIGNATURE) and hasattr(db, "deserialize"):
        data[18:20] = b"\1\1"  # No write-ahead log: it is already applied.
        db.deserialize(data)
    elif data:
        raise database.DamagedDatabase
    database.migrate(db)
    return db


def is_database(path: Path) -> bool:
    """Whether a file is one, by its signature or, if that is gone, by the name that it was kept under."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SIGNATURE)) == SIGNATURE or path.suffix == ".db"
    return False


def rescue(path: Path, db: sqlite3.Connection) -> Rescued:
    """Fill an empty database with the rows of a file. No page says its table, so rows go by their shape."""
    pages = Pages(path)
    if pages.data.startswith(SIGNATURE) and pages.data[68:72] == database.APPLICATION_ID.to_bytes(4):
        with suppress(database.DamagedDatabase):
            database.refuse_newer(int.from_bytes(pages.data[60:64]))
    database.migrate(db)
    records: dict[int, bytes] = {}
    listed: dict[int, bool] = {}
    """For each game's number, whether it was started."""
    with transaction(db):
        for number, values in pages.rows():
            with suppress(OverflowError):
                match values:
                    case (None, *rest) if (
                        0 <= (later := len(values) - _FIRST_GAME_COLUMNS) <= len(_LATER_GAME_COLUMNS)
                    ):
                        row = (number, *rest, *_LATER_GAME_COLUMNS[later:])
                        db.execute(f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * len(row))})", row)
                        listed[number] = Result.READY not in rest
                    case (None, bytes(data)):
                        records[number] = max(data, records.get(number, b""), key=len)
                    case (str(), str()):
                        db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", values)
                    case (str(), int()):
                        db.execute("INSERT OR IGNORE INTO scores VALUES (?, ?)", values)
                    case (str(),):
                        db.execute("REPLACE INTO documents (rowid, data) VALUES (?, ?)", (number, *values))
                    case (str(), str(), int(), int()) | (str(), str(), int(), int(), str()):
                        db.execute("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?, ?)", (*values, "")[:5])
                    case (str(topic), int(solved), int(spent), *rest) if len(rest) <= 2:
                        date = rest[1] if rest[1:] and isinstance(rest[1], int) else 0
                        db.execute(
                            "INSERT INTO answers VALUES (?, ?, ?, ?, ?)",
                            (topic, solved, spent, rest[:1] != [0], date),
                        )
        abandoned = {row[0] for row in db.execute("SELECT number FROM games WHERE result = 'abandoned'")}
        # Only its row says that a game was abandoned. Without one, any but the newest most likely was.
        abandoned |= records.keys() - listed.keys() - {max(records, default=0)}
        db.execute(f"DELETE FROM games WHERE NOT ({games.SOUND})")
        for number, data in records.items():
            with suppress(zlib.error, MinewiseError, sqlite3.IntegrityError, OverflowError):
                _add_record(db, number, data, abandoned=number in abandoned)
        db.execute("DELETE FROM games WHERE number NOT IN (SELECT number FROM records)")
        db.execute("UPDATE games SET play_order = date WHERE play_order = 0")
        for statement in database.MOVE_OUT_OF_SETTINGS:
            db.execute(statement)
        games.fill_in_no_flag(db)
    kept = {number for (number,) in db.execute("SELECT number FROM games")}
    lost = {number for number in {*records, *listed} - kept if listed.get(number, True)}
    tables = ("games WHERE result != 'ready'", "settings WHERE name != 'last_game'", "drills")
    saved, settings, drills = (db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)
    return Rescued(saved, len(lost), settings, drills, pages.cut_short)


def contents_of(path: Path) -> tuple[Iterator[Entry | Profile], Rescued]:
    """Return the readable profile and games of any database file, which is left unchanged."""
    db = database.connect_in_memory()
    rescued = rescue(path, db)
    found = profile.read(db)
    if not (rescued.games or rescued.games_lost or any(found)):
        raise MinewiseError("this database holds no game that can be read")
    return chain([found], game_list.entries(db, lambda message: None)), rescued


def _add_record(db: sqlite3.Connection, number: int, data: bytes, *, abandoned: bool) -> None:
    """Keep a record if its checksum holds, and work its summary out again if that was lost."""
    zlib.decompress(data)
    if not db.execute("SELECT 1 FROM games WHERE number = ?", (number,)).fetchone():
        summary = games.summarise(Game(games.unpack(data, "")), abandoned=abandoned)
        db.execute(f"INSERT INTO games (number, {COLUMNS}) VALUES (?, {PLACEHOLDERS})", (number, *summary))
    db.execute("INSERT INTO records VALUES (?, ?)", (number, data))
