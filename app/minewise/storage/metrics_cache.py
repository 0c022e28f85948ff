"""The games that a player's progress is drawn from, and the analysis that is kept of each."""

from __future__ import annotations

import sqlite3
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.record import Guessing, Origin
from minewise.storage.database import DamagedDatabase
from minewise.storage.games import COLUMNS, SOUND, Kind, Result, Summary
from minewise.storage.statistics import OF_A_KIND, each_kind

Source = tuple[Origin, str]
"""An origin, and a player's name."""

OWN: list[Source] = [(Origin.DEALT, ""), (Origin.SEEDED, ""), (Origin.DAILY, "")]
"""The games played here on a board that the player had not been shown."""
_COUNTS = f"result NOT IN ('{Result.READY}', '{Result.UNFINISHED}') AND label NOT IN ('UPK', 'Cheat')"


class Row(NamedTuple):
    """A game, with its analysis unless that is missing, out of date or damaged."""

    summary: Summary
    metrics_json: str | None


def kinds(db: sqlite3.Connection, sources: list[Source]) -> list[Kind]:
    """Those of which there are games, the one played last first."""
    latest: dict[Kind, int] = {}
    for found in each_kind(db):
        origin, player, width, height, mines, no_guess, guessing = found
        query = f"SELECT play_order FROM games WHERE {OF_A_KIND} AND {_COUNTS} ORDER BY 1 DESC LIMIT 1"
        for (order,) in db.execute(query, found) if (origin, player) in sources else ():
            kind = Kind(Board(width, height, mines), bool(no_guess), Guessing(guessing))
            latest[kind] = max(order, latest.get(kind, 0))
    return sorted(latest, key=lambda kind: -latest[kind])


def players(db: sqlite3.Connection) -> list[str]:
    """The names in imported replays."""
    return list(dict.fromkeys(player for origin, player, *_ in each_kind(db) if origin == Origin.IMPORTED))


def latest(db: sqlite3.Connection, kind: Kind, sources: list[Source], count: int, version: int) -> list[Row]:
    """The last so many games of a kind, oldest first."""
    query = (
        f"SELECT play_order, number, {SOUND}, (SELECT data FROM analyses "
        f"WHERE number = games.number AND version = {version}), "
        f"{COLUMNS} FROM games INDEXED BY games_by_board WHERE "
        f"{OF_A_KIND} AND {_COUNTS} ORDER BY play_order DESC LIMIT ?"
    )
    found = [row for source in sources for row in db.execute(query, (*source, *kind.columns, count))]
    if not all(sound for _, _, sound, *_ in found):
        raise DamagedDatabase
    return [Row(Summary._make(columns), data) for _, _, _, data, *columns in sorted(found)[-count:]]


def keep(db: sqlite3.Connection, game_id: str, metrics_json: str, version: int) -> None:
    query = f"REPLACE INTO analyses SELECT number, {version}, ? FROM games WHERE id = ? AND {_COUNTS}"
    db.execute(query, (metrics_json, game_id))
