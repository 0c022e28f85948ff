"""Adding imported games and profiles to the history."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from minewise.engine.game import Game, game_before
from minewise.engine.record import Origin, Record
from minewise.formats.export import Entry
from minewise.formats.profile import Profile
from minewise.storage import games, profile
from minewise.storage.database import transaction
from minewise.storage.games import COLUMNS, PLACEHOLDERS, DamagedGame, Result


class ImportCounts(NamedTuple):
    """The outcome of an import."""

    added: int
    """The number of games that were new, or had been played further than the stored copy."""
    known: int
    """The number of games that were skipped."""
    merged_profile: bool
    """True if the import also added settings or training progress."""


def add(db: sqlite3.Connection, contents: Iterable[Entry | Profile]) -> ImportCounts:
    """Import games and profiles. If reading `contents` fails, import nothing.

    Of two copies of the same game, the one that was played further is kept.
    """
    # Stage the games in a temporary table, so that the database is not locked while files are being read.
    db.execute(
        f"CREATE TEMP TABLE IF NOT EXISTS arriving ({COLUMNS}, play_order, data, progress, UNIQUE (id))"
    )
    db.execute("DELETE FROM arriving")
    profiles = []
    count = 0
    for item in contents:
        if isinstance(item, Profile):
            profiles.append(item)
        else:
            _stage(db, item)
            count += 1
    with transaction(db):
        added = _add_staged_games(db)
        changes_before = db.total_changes
        for imported in profiles:
            profile.merge(db, imported)
        merged_profile = db.total_changes > changes_before
    return ImportCounts(added, count - added, merged_profile)


def _stage(db: sqlite3.Connection, entry: Entry) -> None:
    """Put a game in the temporary table, unless a copy there was played at least as far."""
    summary = games.summarise(Game(entry.record), abandoned=entry.abandoned)
    progress = games.progress_key(summary.result, entry.record)
    play_order = summary.date if entry.play_order is None else entry.play_order
    db.execute("DELETE FROM arriving WHERE id = ? AND progress < ?", (summary.id, progress))
    values = (*summary, play_order, games.pack(entry.record), progress)
    db.execute(f"INSERT OR IGNORE INTO arriving VALUES ({PLACEHOLDERS}, ?, ?, ?)", values)


def _add_staged_games(db: sqlite3.Connection) -> int:
    """Move the games from the temporary table into the history, and return how many were added."""
    differing = db.execute(
        "SELECT id, progress, games.play_order FROM arriving JOIN games USING (id) "
        "LEFT JOIN records USING (number) "
        "WHERE arriving.data IS NOT records.data OR arriving.result != games.result"
    ).fetchall()
    for game_id, progress, play_order in differing:
        if progress > games.stored_progress_key(db, game_id):
            db.execute("UPDATE arriving SET play_order = ? WHERE id = ?", (play_order, game_id))
            games.delete(db, game_id)
    (last_number,) = db.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()
    db.execute(
        f"INSERT OR IGNORE INTO games ({COLUMNS}, play_order) "
        f"SELECT {COLUMNS}, play_order FROM arriving WHERE result != '{Result.READY}'"
    )
    db.execute("INSERT OR IGNORE INTO records SELECT number, data FROM arriving JOIN games USING (id)")
    _remove_replays_of_own_games(db, last_number)
    return int(db.execute("SELECT count(*) FROM games WHERE number > ?", (last_number,)).fetchone()[0])


def _remove_replays_of_own_games(db: sqlite3.Connection, last_number: int) -> None:
    """Delete each imported replay that duplicates a game played here, if either has just been added.

    The games that have just been added are those with a number above `last_number`.
    """
    own_origins = tuple(str(origin) for origin in Origin if origin is not Origin.IMPORTED)
    # Minewise exports its own games without a player name. Other programs may drop the date, so an
    # equal playing time also counts as a match.
    matches = (
        f"USING (player, width, height, mines) WHERE player = '' AND replay.origin = '{Origin.IMPORTED}' "
        f"AND own.origin IN {own_origins} AND (own.date = replay.date OR own.time = replay.time)"
    )
    # CROSS JOIN makes SQLite begin with the few new games.
    pairs = db.execute(
        f"SELECT replay.id, own.id FROM games AS replay NOT INDEXED CROSS JOIN games AS own {matches} "
        "AND replay.number > :last UNION "
        f"SELECT replay.id, own.id FROM games AS own NOT INDEXED CROSS JOIN games AS replay {matches} "
        "AND own.number > :last",
        {"last": last_number},
    ).fetchall()
    for replay_id, own_id in pairs:
        with suppress(DamagedGame):
            if games.exists(db, replay_id) and _is_replay_of(
                games.load(db, replay_id), games.load(db, own_id)
            ):
                games.delete(db, replay_id)


def _is_replay_of(replay: Record, own: Record) -> bool:
    """Return True if the replay opens the same cells at the same times. The own game may be longer."""
    if replay.layout != own.layout:
        return False
    openings = _openings(replay)
    return openings == _openings(own)[: len(openings)]


def _openings(record: Record) -> list[tuple[int, int | None]]:
    """Return the time and cell of each click that opened something. Replay formats alter other clicks."""
    game = game_before(record, 0)
    openings = []
    for event in record.events:
        if game.targets(event.action, event.cell):
            openings.append((event.time, event.cell))
        game.apply(event)
    return openings
