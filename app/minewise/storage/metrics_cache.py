"""Selects the games that count towards a player's progress, and caches the metrics of each.

The metrics are stored as JSON in the `analyses` table.
"""

from __future__ import annotations

import sqlite3
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.record import Guessing, Origin
from minewise.storage.database import DamagedDatabase
from minewise.storage.games import COLUMNS, VALID_ROW, Kind, Result, Summary
from minewise.storage.statistics import MATCHES_KIND, distinct_kinds

Source = tuple[Origin, str]
"""Where a game came from: its origin and its player's name, which is empty for games played here."""

OWN: list[Source] = [(Origin.DEALT, ""), (Origin.SEEDED, ""), (Origin.DAILY, "")]
"""The sources of the games that were played here, on a board that the player had not seen before."""
_ELIGIBLE = f"result NOT IN ('{Result.READY}', '{Result.UNFINISHED}') AND label NOT IN ('UPK', 'Cheat')"
"""An SQL condition: the game has ended, and is not an imported replay in a mode that allows cheating."""


class Row(NamedTuple):
    """A game's summary and its cached metrics, which are None if they are missing or out of date."""

    summary: Summary
    metrics_json: str | None


def kinds(db: sqlite3.Connection, sources: list[Source]) -> list[Kind]:
    """Return the kinds of board that have games from these sources, the most recently played first."""
    query = f"SELECT play_order FROM games WHERE {MATCHES_KIND} AND {_ELIGIBLE} ORDER BY 1 DESC LIMIT 1"
    last_played: dict[Kind, int] = {}
    for found in distinct_kinds(db):
        origin, player, width, height, mines, no_guess, guessing = found
        if (origin, player) not in sources:
            continue
        for (order,) in db.execute(query, found):
            kind = Kind(Board(width, height, mines), bool(no_guess), Guessing(guessing))
            last_played[kind] = max(order, last_played.get(kind, 0))
    return sorted(last_played, key=lambda kind: -last_played[kind])


def players(db: sqlite3.Connection) -> list[str]:
    """Return the player names that occur in imported replays."""
    return list(
        dict.fromkeys(player for origin, player, *_ in distinct_kinds(db) if origin == Origin.IMPORTED)
    )


def latest(db: sqlite3.Connection, kind: Kind, sources: list[Source], count: int, version: int) -> list[Row]:
    """Return the last `count` games of a kind, oldest first, with any metrics cached under `version`."""
    query = (
        f"SELECT play_order, number, {VALID_ROW}, (SELECT data FROM analyses "
        f"WHERE number = games.number AND version = {version}), "
        f"{COLUMNS} FROM games INDEXED BY games_by_board WHERE "
        f"{MATCHES_KIND} AND {_ELIGIBLE} ORDER BY play_order DESC LIMIT ?"
    )
    found = [row for source in sources for row in db.execute(query, (*source, *kind.columns, count))]
    if not all(is_valid for _, _, is_valid, *_ in found):
        raise DamagedDatabase
    return [Row(Summary._make(columns), data) for _, _, _, data, *columns in sorted(found)[-count:]]


def save(db: sqlite3.Connection, game_id: str, metrics_json: str, version: int) -> None:
    """Cache a game's metrics. Do nothing if the game is not stored or does not count towards progress."""
    query = f"REPLACE INTO analyses SELECT number, {version}, ? FROM games WHERE id = ? AND {_ELIGIBLE}"
    db.execute(query, (metrics_json, game_id))
