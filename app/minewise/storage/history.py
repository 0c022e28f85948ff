"""Listing, exporting and importing the history."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.formats.export import Entry
from minewise.storage.database import transaction
from minewise.storage.games import (
    COLUMNS,
    PLACEHOLDERS,
    DamagedGame,
    Result,
    Summary,
    pack,
    summarise,
    unpack,
)

_STARTED = f"result != '{Result.READY}'"


class Order(Enum):
    """What the history can be sorted by, each with its SQL."""

    DATE = "date"
    BOARD = "width * height"
    RESULT = "result"
    TIME = "time"
    BBBV = "bbbv"
    SPEED = "1.0 * bbbv / time"
    IOE = "1.0 * bbbv / clicks"


@dataclass(frozen=True)
class GameFilter:
    """Which games to list, and in what order."""

    board: Board | None = None
    result: str | None = None
    origin: str | None = None
    order: Order = Order.DATE
    descending: bool = True


def page(db: sqlite3.Connection, selection: GameFilter, size: int, offset: int = 0) -> list[Summary]:
    wanted: dict[str, object] = {"result": selection.result, "origin": selection.origin}
    if board := selection.board:
        wanted |= {"width": board.width, "height": board.height, "mines": board.mines}
    wanted = {name: value for name, value in wanted.items() if value is not None}
    where = " AND ".join([_STARTED, *(f"{name} = ?" for name in wanted)])
    way = "DESC" if selection.descending else "ASC"
    rows = db.execute(
        f"SELECT {COLUMNS} FROM games WHERE {where} "
        f"ORDER BY {selection.order.value} {way}, number {way} LIMIT ? OFFSET ?",
        (*wanted.values(), size, offset),
    )
    return list(map(Summary._make, rows))


def ids_on_screen(db: sqlite3.Connection) -> set[str]:
    return {game_id for (game_id,) in db.execute("SELECT id FROM games WHERE seat IS NOT NULL")}


def daily_tries(db: sqlite3.Connection, day: str, mines: int) -> list[str]:
    query = f"SELECT id FROM games WHERE origin = 'daily' AND label = ? AND mines = ? AND {_STARTED}"
    return [game_id for (game_id,) in db.execute(f"{query} ORDER BY +date", (day, mines))]


def count(db: sqlite3.Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM games WHERE {_STARTED}").fetchone()[0])


def last_id(db: sqlite3.Connection) -> str:
    """The id of the game played last; an imported one only if there is no other."""
    query = (
        f"SELECT id FROM games WHERE {_STARTED} ORDER BY origin = 'imported', date DESC, number DESC LIMIT 1"
    )
    for (game_id,) in db.execute(query):
        return str(game_id)
    raise MinewiseError("no game has been played yet")


def entries(
    db: sqlite3.Connection, on_damage: Callable[[str], None], only: str | None = None
) -> Iterator[Entry]:
    """The started games, oldest first and one at a time."""
    rows = db.execute(
        f"SELECT id, result, data FROM games LEFT JOIN records USING (number) "
        f"WHERE {_STARTED} AND id = coalesce(?, id) ORDER BY date, number",
        (only,),
    )
    for game_id, result, data in rows:
        try:
            yield Entry(unpack(data, game_id), result == Result.ABANDONED)
        except DamagedGame as error:
            on_damage(str(error))


def add(db: sqlite3.Connection, new: Iterable[Entry]) -> tuple[int, int]:
    """Add all of the games or, if reading them fails, none. Returns how many were new and how many known."""
    # They wait in a temporary table, so that a running game is not locked out while a long file is read.
    db.execute(f"CREATE TEMP TABLE IF NOT EXISTS arriving ({COLUMNS}, data)")
    db.execute("DELETE FROM arriving")
    for entry in new:
        summary = summarise(Game(entry.record), abandoned=entry.abandoned)
        db.execute(f"INSERT INTO arriving VALUES ({PLACEHOLDERS}, ?)", (*summary, pack(entry.record)))
    with transaction(db):
        # A game that was left unfinished here gives way to the same game, played on elsewhere.
        db.execute(
            f"DELETE FROM games WHERE number IN (SELECT number FROM arriving JOIN games USING (id) WHERE "
            f"games.result = '{Result.UNFINISHED}' AND arriving.clicks > games.clicks)"
        )
        added = db.execute(
            f"INSERT OR IGNORE INTO games ({COLUMNS}) SELECT {COLUMNS} FROM arriving WHERE {_STARTED}"
        ).rowcount
        db.execute("INSERT OR IGNORE INTO records SELECT number, data FROM arriving JOIN games USING (id)")
    return added, db.execute("SELECT count(*) FROM arriving").fetchone()[0] - added
