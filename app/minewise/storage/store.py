"""The interface through which the rest of the program uses the database."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from minewise.engine.layout import Layout
from minewise.engine.pace import Pace
from minewise.engine.record import Origin, Record
from minewise.formats.export import Entry
from minewise.formats.profile import Profile
from minewise.storage import (
    database,
    database_file,
    documents,
    drills,
    game_list,
    games,
    importing,
    metrics_cache,
    profile,
    races,
    scores,
    settings,
    statistics,
)
from minewise.storage.changes import Changes, SavedGame
from minewise.storage.claims import Claims, FreeGame
from minewise.storage.connection import Connection
from minewise.storage.database import DamagedDatabase, explained, transaction
from minewise.storage.drills import Drill
from minewise.storage.events import Report
from minewise.storage.games import DamagedGame, Kind, Summary
from minewise.storage.importing import ImportCounts
from minewise.storage.metrics_cache import Row, Source
from minewise.storage.settings import Settings
from minewise.storage.statistics import BestGame, HistoryComparison, Records, Statistics, TopicStatistics


class Store:
    """Reads and writes the database in a data folder.

    Every method blocks, may raise StorageError, and can be called from any thread. A method that finds the
    database damaged rescues it, reports that, and continues with the new one. The exceptions are `entries`
    and `add`, which cannot be retried.
    """

    def __init__(
        self,
        folder: Path,
        report: Report,
        *,
        mode: str = "app",
        tab: str = "",
        lock_timeout_s: float = 30.0,
        read_only: bool = False,
        quota_bytes: int | None = None,
    ) -> None:
        """Set up the store. The database is not opened until it is needed.

        `report` receives storage events. `mode` is "app" or "plain", and `tab` identifies a browser tab. With
        `read_only`, an in-memory copy is used if the folder cannot be written. `quota_bytes` limits the size
        of the database.
        """
        self._folder = folder
        self._claims = Claims(folder, mode, tab)
        self._connection = Connection(
            folder, report, timeout_s=lock_timeout_s, read_only=read_only, quota_bytes=quota_bytes
        )
        self._run = self._connection.read

    def close(self) -> None:
        """Close the database and release this instance's game."""
        self._connection.close()
        self._claims.release()

    def exists(self) -> bool:
        """Return True if there is a database on disk."""
        with explained():
            return database_file.exists(self._folder)

    def check(self) -> None:
        """Check the whole file, and rescue it if it is damaged.

        Call this before work that cannot be retried.
        """

        def check_all(db: sqlite3.Connection) -> None:
            database.check(db)
            if games.has_invalid_row(db):
                raise DamagedDatabase

        self._run(check_all)

    # The running game

    def load_settings(self) -> tuple[Settings, list[str]]:
        """Return the settings, and the names of any that were out of range and have been reset."""
        return self._run(settings.load)

    def write(self, changes: Changes) -> None:
        """Write the changes in one transaction. A game that leaves the screen unstarted is deleted."""
        # Count the 3BV before the transaction, so that other instances do not have to wait for it.
        summaries = {game_id: game.lazy_summary.summary for game_id, game in changes.games.items()}

        def write_all(db: sqlite3.Connection) -> None:
            with transaction(db):
                for game_id, game in changes.games.items():
                    if not (game.is_started or game.on_screen):
                        games.drop_unstarted(db, game_id)
                    elif not games.is_superseded(db, summaries[game_id], game.record):
                        holder = self._claims.lock_name if game.on_screen else None
                        games.save(db, summaries[game_id], game.record, holder, self._claims.tab)
                        _add_race(db, game)
                    if game.on_screen:
                        self._claims.release_others(db, game_id)
                settings.save(db, changes.settings)
                for change in changes.documents:
                    documents.save(db, change)
                scores.record_rush(db, changes.rush_score)
                if changes.played_last:
                    game_list.set_last_played(db, changes.played_last)

        self._connection.write(write_all)

    def free_games(self) -> list[FreeGame]:
        """Return the games in play that no other instance has on screen, the most recently played first."""
        return self._run(self._claims.free_games)

    def claim(self, game_id: str) -> Record:
        """Take over a game in play and return its record.

        Raise GameUnavailable if another instance has it.
        """

        def claim(db: sqlite3.Connection) -> Record:
            self._claims.claim(db, game_id)
            try:
                return games.load(db, game_id)
            except DamagedGame:
                with suppress(sqlite3.Error):
                    self._claims.mark_damaged(db, game_id)
                raise

        return self._run(claim)

    def best_rush(self) -> int:
        """Return the best puzzle rush score, or 0 if there is none."""
        return self._run(scores.best_rush)

    def recent_documents(self) -> list[str]:
        """Return the analysis board's documents, the most recently changed first."""
        return self._run(documents.recent)

    # The history

    def load(self, game_id: str) -> Record:
        """Return a game's record. Raise MinewiseError if it is missing, or DamagedGame if it is corrupt."""
        return self._run(lambda db: games.load(db, game_id))

    def delete(self, game_id: str) -> None:
        """Delete a game and its drills. Raise GameUnavailable if another instance is playing it."""

        def delete(db: sqlite3.Connection) -> None:
            with transaction(db):
                self._claims.check_free(db, game_id)
                games.delete(db, game_id)
                drills.delete_of_game(db, game_id)
                races.delete_of_game(db, game_id)

        self._run(delete)

    def page(self, selection: game_list.GameFilter, size: int, offset: int = 0) -> list[Summary]:
        """Return up to `size` started games that match the filter, skipping the first `offset`."""
        return self._run(lambda db: game_list.page(db, selection, size, offset))

    def ids_on_screen(self) -> set[str]:
        """Return the ids of the games that an instance is playing or will resume."""
        return self._run(game_list.ids_on_screen)

    def daily_tries(self, day: str, mines: int) -> list[str]:
        """Return the ids of the attempts at one daily board, oldest first."""
        return self._run(lambda db: game_list.daily_tries(db, day, mines))

    def summary(self, game_id: str) -> Summary | None:
        """Return a game's summary, or None if the game is missing or its row is invalid."""
        return self._run(lambda db: game_list.summary(db, game_id))

    def is_unused(self) -> bool:
        """Return True if the history holds no started game and no answer to a drill."""
        return not self.page(game_list.GameFilter(), 1) and not self._run(drills.any_answered)

    def has_won(self) -> bool:
        """Return True if the player has won a game here, with or without help."""
        return self._run(game_list.any_won)

    def count(self) -> int:
        """Return the number of started games."""
        return self._run(game_list.count)

    def last_id(self) -> str:
        """Return the id of the game played last. Raise MinewiseError if the history is empty."""
        return self._run(game_list.last_id)

    def entries(self, on_damage: Callable[[str], None], only: str | None = None) -> Iterator[Entry]:
        """Yield every started game, oldest first, or only the one with the id `only`.

        Call `check` first. A damaged game is skipped, and `on_damage` is called with a message about it.
        """
        with self._connection.opened() as db:
            yield from game_list.entries(db, on_damage, only)

    def profile(self) -> Profile:
        """Return everything stored besides games, for an export."""
        return self._run(profile.read)

    def add(self, contents: Iterable[Entry | Profile]) -> ImportCounts:
        """Import the games and profiles in one transaction. Call `check` first."""
        with self._connection.opened(create=True) as db:
            return importing.add(db, contents)

    def statistics(self, today: date) -> Statistics:
        return self._run(lambda db: statistics.gather(db, today))

    def history_comparison(self, game: Summary, today: date) -> HistoryComparison:
        """Compare a finished game with the player's other games on the same kind of board."""
        return self._run(lambda db: statistics.history_comparison(db, game, today))

    def daily_streak(self, today: date) -> int:
        """Return the number of consecutive days on which a daily board was won at the first attempt."""
        return self._run(lambda db: statistics.daily_streaks(db, today))[0]

    def records(self, kind: Kind) -> Records:
        """Return the player's best 100 games and no-flag records on one kind of board."""
        return self._run(lambda db: statistics.records(db, kind))

    def best_games(self, kind: Kind) -> list[BestGame]:
        """Return the games with the ten best times on one kind of board, the quickest first."""
        return self._run(lambda db: statistics.best_games(db, kind))

    def record_history(self, kind: Kind) -> list[BestGame]:
        """Return the games that were each the best time on one kind of board when played, oldest first."""
        return self._run(lambda db: statistics.record_history(db, kind))

    # Challenges

    def first_try(self, layout: Layout, own_name: str | None = None) -> races.FirstTry | None:
        """Return the first game that the player started on a layout, or imported under `own_name`."""
        return self._run(lambda db: races.first_try(db, layout, own_name))

    def add_race(self, rival: Pace, layout: Layout, game_id: str) -> None:
        """Store a race between a rival and a game that was played before their challenge came."""
        self._connection.write(lambda db: races.add(db, [races.race_with(rival, layout, game_id)]))

    def race_results(self) -> list[races.RaceResult]:
        """Return the result of each finished race, oldest first."""
        return self._run(races.results)

    # Progress

    def days_played(self, kind: Kind, sources: list[Source]) -> list[metrics_cache.Period]:
        """Return the results on each day on which games of a kind were played, oldest first."""
        return self._run(lambda db: metrics_cache.days(db, kind, sources))

    def kinds_played(self, sources: list[Source]) -> list[Kind]:
        """Return the kinds of board that have games from these sources, the most recently played first."""
        return self._run(lambda db: metrics_cache.kinds(db, sources))

    def imported_players(self) -> list[str]:
        """Return the player names that occur in imported replays."""
        return self._run(metrics_cache.players)

    def games_with_metrics(self, kind: Kind, sources: list[Source], count: int, version: int) -> list[Row]:
        """Return the last `count` games of a kind, oldest first, with any metrics cached under `version`."""
        return self._run(lambda db: metrics_cache.latest(db, kind, sources, count, version))

    def save_metrics(self, game_id: str, metrics_json: str, version: int) -> None:
        """Cache a game's metrics, if it is stored and counts towards progress."""
        self._run(lambda db: metrics_cache.save(db, game_id, metrics_json, version))

    # Drills

    def undrilled_games(self, limit: int, max_cells: int, own_name: str | None = None) -> list[Record]:
        """Return the player's newest games that have not been searched for drills yet.

        Replays that were imported under `own_name` count as the player's games.
        """
        return self._run(lambda db: drills.undrilled_games(db, limit, max_cells, own_name))

    def add_drills(self, game_id: str, found: list[Drill]) -> None:
        """Store the drills found in a game, and mark the game as searched."""
        self._run(lambda db: drills.add(db, game_id, found))

    def due_drills(self, now_ms: int, own_name: str | None = None) -> list[Drill]:
        """Return the drills from the player's games that are due: repeats first, then new ones."""
        return self._run(lambda db: drills.due(db, now_ms, own_name))

    def add_answer(self, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
        """Store an answer and reschedule its drill. `lesson` says that the answer completes a lesson."""
        self._connection.write(
            lambda db: drills.add_answer(db, drill, solved=solved, time_ms=time_ms, lesson=lesson)
        )

    def drilled_topics(self) -> list[TopicStatistics]:
        """Return the statistics of each topic that has been drilled."""
        return self._run(statistics.drilled_topics)

    def solved_lessons(self) -> set[str]:
        """Return the topics of the lessons that the player has completed."""
        return self._run(drills.solved_lessons)


def _add_race(db: sqlite3.Connection, game: SavedGame) -> None:
    """Store the race that a game is, if it is a started first try at a challenge."""
    record = game.record
    if record.rival and record.layout and record.origin is not Origin.RETRIED and game.is_started:
        races.add(db, [races.race_with(record.rival, record.layout, record.id)])
