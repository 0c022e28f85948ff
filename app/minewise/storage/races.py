"""The races against other players' challenges, and the score against each name."""

from __future__ import annotations

import hashlib
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from minewise.coach.race import Score
from minewise.engine.layout import Layout
from minewise.engine.pace import Pace
from minewise.engine.record import Origin
from minewise.formats import bitmap
from minewise.formats.profile import SavedRace
from minewise.storage.games import Result

_VALID = (
    "typeof(board) = 'text' AND typeof(name) = 'text' AND typeof(game) = 'text' "
    "AND typeof(races.time) = 'integer' AND races.time >= 0 AND won IN (0, 1)"
)
_BATCH = 2000
_BEFORE_LAYOUT = 2000
"""More characters than come before the layout in a stored record."""


class RaceResult(NamedTuple):
    """How one finished race went."""

    game: str
    name: str
    standing: int
    """1 if the player won, -1 if the rival did, and 0 for a draw."""


class FirstTry(NamedTuple):
    """The first game that the player started on a layout."""

    id: str
    has_ended: bool


def race_with(rival: Pace, layout: Layout, game_id: str) -> SavedRace:
    """Return the row for a race between a rival and the player's first try at a board.

    The key includes the rival's time, because two friends can have the same name, or none.
    """
    digest = hashlib.blake2s(f"{layout.board.width} {layout.bits} {rival.time}".encode(), digest_size=8)
    return SavedRace(digest.hexdigest(), rival.name, game_id, rival.time, int(rival.won))


def add(db: sqlite3.Connection, races: Iterable[SavedRace]) -> None:
    """Store races, except those that are stored already."""
    db.executemany("INSERT OR IGNORE INTO races VALUES (?, ?, ?, ?, ?)", races)


def saved(db: sqlite3.Connection) -> list[SavedRace]:
    return list(map(SavedRace._make, db.execute(f"SELECT * FROM races WHERE {_VALID} ORDER BY rowid")))


def delete_of_game(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM races WHERE game = ?", (game_id,))


def results(db: sqlite3.Connection) -> list[RaceResult]:
    """Return the result of each race in which the player's try has ended, oldest first."""
    standing = (
        f"CASE WHEN result != '{Result.WON}' THEN -won WHEN NOT won THEN 1 "
        "ELSE (races.time > games.time) - (races.time < games.time) END"
    )
    query = (
        f"SELECT game, name, {standing} FROM races JOIN games ON id = game WHERE {_VALID} "
        f"AND result NOT IN ('{Result.READY}', '{Result.UNFINISHED}') ORDER BY races.rowid"
    )
    return list(map(RaceResult._make, db.execute(query)))


def scores(races: list[RaceResult]) -> dict[str, Score]:
    """Return the score against each name."""
    counts = Counter((race.name, race.standing) for race in races)
    return {name: Score(name, counts[name, 1], counts[name, -1], counts[name, 0]) for name, _ in counts}


def first_try(db: sqlite3.Connection, layout: Layout, own_name: str | None) -> FirstTry | None:
    """Return the first game that the player started on a layout, or None.

    Replays that were imported under `own_name` count as the player's games.
    Only the start of each record is decompressed, so this takes a second for 100,000 games of one size.
    """
    board = layout.board
    wanted = f'"layout":"{bitmap.to_hex(layout)}"'.encode()
    query = (
        "SELECT number, id, play_order, result, data FROM games JOIN records USING (number) "
        f"WHERE number > ? AND +width = ? AND +height = ? AND +mines = ? "
        f"AND (+origin != '{Origin.IMPORTED}' OR +player IS ?) "
        f"AND result != '{Result.READY}' ORDER BY number LIMIT {_BATCH}"
    )
    tries = []
    number = -1
    while rows := db.execute(query, (number, board.width, board.height, board.mines, own_name)).fetchall():
        number = rows[-1][0]
        for _, game_id, play_order, result, data in rows:
            with suppress(zlib.error, TypeError):
                if wanted in zlib.decompressobj().decompress(data, _BEFORE_LAYOUT + len(wanted)):
                    tries.append((play_order, FirstTry(game_id, result != Result.UNFINISHED)))
    return min(tries)[1] if tries else None
