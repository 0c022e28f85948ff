"""A helper that fills a session's store with games."""

from minewise.formats.export import Entry
from tests.support.games import WALL, game_on


def store_games(session, *games, **header):
    """Store one game on WALL for each comma-separated list of moves, and return the records."""
    records = [
        game_on(WALL, *moves.split(","), id=f"g{n}", date=n + 1, **header).record
        for n, moves in enumerate(games)
    ]
    session.autosaver.flushed_store().add(map(Entry, records))
    return records
