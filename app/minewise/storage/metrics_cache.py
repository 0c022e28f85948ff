"""Selects the games that count towards a player's progress, and caches the metrics of each.

The metrics are stored as JSON in the `analyses` table.
"""

from __future__ import annotations

import json
import sqlite3
from datetime import date
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.record import LAST_DATE, Guessing, Origin
from minewise.storage.database import DamagedDatabase
from minewise.storage.dates import local_time
from minewise.storage.games import COLUMNS, VALID_ROW, Kind, Result, Summary
from minewise.storage.statistics import MATCHES_KIND, distinct_kinds

Source = tuple[Origin, str]
"""Where a game came from: its origin and its player's name, which is empty for games played here."""

OWN: list[Source] = [(Origin.DEALT, ""), (Origin.SEEDED, ""), (Origin.DAILY, "")]
"""The sources of the games that were played here, on a board that the player had not seen before."""
_ELIGIBLE = f"result NOT IN ('{Result.READY}', '{Result.UNFINISHED}') AND label NOT IN ('UPK', 'Cheat')"
"""An SQL condition: the game has ended, and is not an imported replay in a mode that allows cheating."""
_QUARTER_HOUR_MS = 900_000


class Row(NamedTuple):
    """A game's summary and its cached metrics, which are None if they are missing or out of date."""

    summary: Summary
    metrics_json: str | None


class Period(NamedTuple):
    """The games of one day or one week, in the order of play."""

    start: date
    results: list[int | None]
    """The time of each game that was won without help, in milliseconds, and None for any other."""

    @property
    def times(self) -> list[int]:
        return [time for time in self.results if time is not None]


def days(db: sqlite3.Connection, kind: Kind, sources: list[Source]) -> list[Period]:
    """Return the results on each local day with games of a kind, oldest first. Undated games are left out."""
    # Every time zone is a whole number of quarter hours from UTC, so SQLite can do most of the grouping.
    query = (
        f"SELECT date / {_QUARTER_HOUR_MS}, "
        f"group_concat(CASE result WHEN '{Result.WON}' THEN time ELSE 'null' END) "
        f"FROM games INDEXED BY games_by_board WHERE {MATCHES_KIND} AND {_ELIGIBLE} "
        f"AND date BETWEEN 1 AND {LAST_DATE} AND typeof(time) = 'integer' GROUP BY 1"
    )
    by_day: dict[date, list[int | None]] = {}
    for quarter, results in sorted(
        row for source in sources for row in db.execute(query, (*source, *kind.columns))
    ):
        by_day.setdefault(local_time(quarter * _QUARTER_HOUR_MS).date(), []).extend(
            json.loads(f"[{results}]")
        )
    return [Period(*day) for day in sorted(by_day.items())]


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
