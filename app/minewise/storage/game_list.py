"""Queries that list the games in the history, or read them for an export."""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import astuple
from enum import Enum
from typing import NamedTuple

from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import Origin
from minewise.formats.export import Entry
from minewise.storage.database import DamagedDatabase
from minewise.storage.games import (
    COLUMNS,
    VALID_ROW,
    DamagedGame,
    Result,
    Summary,
    unpack,
)

LAST_GAME = "last_game"
"""The key under which the settings table holds the id of the game played last. It is not a setting."""
_BATCH_SIZE = 50
_STARTED = f"result != '{Result.READY}'"
_CUSTOM = " AND ".join(f"(width, height, mines) != {astuple(level)}" for level in LEVELS.values())


class Order(Enum):
    """The sort orders of the history. Each value is the SQL expression to sort by."""

    DATE = "play_order"
    BOARD = "width * height"
    RESULT = "result"
    TIME = "time"
    BBBV = "bbbv"
    SPEED = "1.0 * bbbv / time"
    IOE = "1.0 * bbbv / clicks"


class GameFilter(NamedTuple):
    """Which games to list, and in what order."""

    board: Board | None = None
    result: str | None = None
    origin: str | None = None
    order: Order = Order.DATE
    descending: bool = True
    custom: bool = False
    """If True, list only custom boards and leave out the standard levels."""


def page(db: sqlite3.Connection, selection: GameFilter, size: int, offset: int = 0) -> list[Summary]:
    """Return up to `size` started games that match the filter, skipping the first `offset`."""
    wanted: dict[str, object] = {"result": selection.result, "origin": selection.origin}
    if board := selection.board:
        wanted |= {"width": board.width, "height": board.height, "mines": board.mines}
    wanted = {name: value for name, value in wanted.items() if value is not None}
    conditions = [_STARTED, *(f"{name} = ?" for name in wanted)]
    if selection.custom:
        conditions.append(_CUSTOM)
    where = " AND ".join(conditions)
    direction = "DESC" if selection.descending else "ASC"
    # A quick loss is no good time.
    wins_first = f"result != '{Result.WON}', " if selection.order is Order.TIME else ""
    rows = db.execute(
        f"SELECT {COLUMNS}, {VALID_ROW} FROM games WHERE {where} "
        f"ORDER BY {wins_first}{selection.order.value} {direction}, number {direction} LIMIT ? OFFSET ?",
        (*wanted.values(), size, offset),
    ).fetchall()
    if not all(row[-1] for row in rows):
        raise DamagedDatabase
    return [Summary._make(row[:-1]) for row in rows]


def summary(db: sqlite3.Connection, game_id: str) -> Summary | None:
    """Return a game's summary, or None if the game is missing or its row is invalid."""
    row = db.execute(f"SELECT {COLUMNS} FROM games WHERE id = ? AND {VALID_ROW}", (game_id,)).fetchone()
    return Summary._make(row) if row else None


def ids_on_screen(db: sqlite3.Connection) -> set[str]:
    """Return the ids of the games that an instance is playing or will resume."""
    return {game_id for (game_id,) in db.execute("SELECT id FROM games WHERE seat IS NOT NULL")}


def daily_tries(db: sqlite3.Connection, day: str, mines: int) -> list[str]:
    """Return the ids of the attempts at one daily board, oldest first."""
    query = f"SELECT id FROM games WHERE origin = 'daily' AND label = ? AND mines = ? AND {_STARTED}"
    return [game_id for (game_id,) in db.execute(f"{query} ORDER BY +play_order, number", (day, mines))]


def any_won(db: sqlite3.Connection) -> bool:
    """Return True if a game that was not imported was won.

    Naming the origins lets SQLite read the index alone, and skip the imported games.
    """
    origins = ", ".join(f"'{origin}'" for origin in Origin if origin is not Origin.IMPORTED)
    wins = f"'{Result.WON}', '{Result.ASSISTED}'"
    query = f"SELECT 1 FROM games WHERE origin IN ({origins}) AND result IN ({wins}) LIMIT 1"
    return db.execute(query).fetchone() is not None


def count(db: sqlite3.Connection) -> int:
    """Return the number of started games."""
    return int(db.execute(f"SELECT count(*) FROM games WHERE {_STARTED}").fetchone()[0])


def set_last_played(db: sqlite3.Connection, game_id: str) -> None:
    """Remember which game was played last. Dates cannot tell, because the clock can be set back."""
    db.execute("REPLACE INTO settings VALUES (?, ?)", (LAST_GAME, game_id))


def last_id(db: sqlite3.Connection) -> str:
    """Return the id of the game played last. Raise MinewiseError if the history is empty.

    If that game is unknown, fall back to the one started last, and then to the latest import.
    """
    last_played_first = f"id IS (SELECT value FROM settings WHERE name = '{LAST_GAME}') DESC"
    fallback_order = "origin = 'imported', saved IS NULL, play_order DESC, number DESC"
    query = f"SELECT id FROM games WHERE {_STARTED} ORDER BY {last_played_first}, {fallback_order} LIMIT 1"
    for (game_id,) in db.execute(query):
        return str(game_id)
    raise MinewiseError("no game has been played yet")


def entries(
    db: sqlite3.Connection, on_damage: Callable[[str], None], only: str | None = None
) -> Iterator[Entry]:
    """Yield the started games in the order of play, or only the one with the id `only`.

    They are read in small batches, so that no lock is held while the caller writes them out. A damaged game
    is skipped, and `on_damage` is called with a message about it.
    """
    query = f"SELECT number FROM games WHERE {_STARTED} AND id = coalesce(?, id) ORDER BY play_order, number"
    numbers = [number for (number,) in db.execute(query, (only,))]
    for start in range(0, len(numbers), _BATCH_SIZE):
        batch = numbers[start : start + _BATCH_SIZE]
        rows = db.execute(
            "SELECT id, result, play_order, data FROM games LEFT JOIN records USING (number) "
            f"WHERE number IN ({', '.join(map(str, batch))}) AND {_STARTED} ORDER BY play_order, number"
        ).fetchall()
        for game_id, result, play_order, data in rows:
            try:
                yield Entry(unpack(data, game_id), result == Result.ABANDONED, play_order)
            except DamagedGame as error:
                on_damage(str(error))
