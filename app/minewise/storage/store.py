"""The typed face of the database."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from minewise.engine.record import Record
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
    scores,
    settings,
    statistics,
)
from minewise.storage.changes import Changes
from minewise.storage.claims import Claims, FreeGame
from minewise.storage.connection import Connection
from minewise.storage.database import DamagedDatabase, explained, transaction
from minewise.storage.drills import Drill
from minewise.storage.events import Report
from minewise.storage.games import DamagedGame, Kind, Summary
from minewise.storage.importing import ImportCounts
from minewise.storage.metrics_cache import Row, Source
from minewise.storage.settings import Settings
from minewise.storage.statistics import BestComparison, Records, Statistics, TopicStatistics


class Store:
    """All that a data folder holds. Every method blocks, may raise StorageError, and suits any thread.

    A method that meets damage rescues the database, reports that, and goes on with the new one.
    """

    def __init__(
        self,
        folder: Path,
        report: Report,
        *,
        mode: str = "app",
        tab: str = "",
        lock_timeout_s: float = 30.0,
        only_reads: bool = False,
        quota_bytes: int | None = None,
    ) -> None:
        """With `only_reads`, a copy in memory is used where nothing can be written."""
        self._folder = folder
        self._claims = Claims(folder, mode, tab)
        self._connection = Connection(
            folder, report, timeout_s=lock_timeout_s, only_reads=only_reads, quota_bytes=quota_bytes
        )
        self._run = self._connection.read

    def close(self) -> None:
        self._connection.close()
        self._claims.release()

    def exists(self) -> bool:
        """Return True if there is a database on disk."""
        with explained():
            return database_file.exists(self._folder)

    def check(self) -> None:
        """Look for damage in the whole file, before work that cannot begin again."""

        def check_all(db: sqlite3.Connection) -> None:
            database.check(db)
            if games.has_unsound_row(db):
                raise DamagedDatabase

        self._run(check_all)

    # The running game

    def load_settings(self) -> tuple[Settings, list[str]]:
        """The settings, and the names of those that were out of range."""
        return self._run(settings.load)

    def write(self, changes: Changes) -> None:
        """Write all of the changes or none. A game that leaves the screen unstarted is dropped."""
        # Counted first, so that no other instance waits for that.
        summaries = {game_id: game.outline.summary for game_id, game in changes.games.items()}

        def write_all(db: sqlite3.Connection) -> None:
            with transaction(db):
                for game_id, game in changes.games.items():
                    if not (game.is_started or game.on_screen):
                        games.drop_unstarted(db, game_id)
                    elif not games.is_outplayed(db, summaries[game_id], game.record):
                        holder = self._claims.lock_name if game.on_screen else None
                        games.save(db, summaries[game_id], game.record, holder, self._claims.tab)
                    if game.on_screen:
                        self._claims.release_others(db, game_id)
                settings.save(db, changes.settings)
                for change in changes.documents:
                    documents.save(db, change)
                scores.record_rush(db, changes.rush_score)
                if changes.played_last:
                    game_list.note_played_last(db, changes.played_last)

        self._connection.write(write_all)

    def free_games(self) -> list[FreeGame]:
        """Return the games in play that no other instance has on screen, the most recently played first."""
        return self._run(self._claims.free_games)

    def claim(self, game_id: str) -> Record:
        """Take over a game in play. Raises GameUnavailable if another instance has it."""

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
        return self._run(scores.best_rush)

    def recent_documents(self) -> list[str]:
        """Return the analysis board's documents, the most recently changed first."""
        return self._run(documents.recent)

    # The history

    def load(self, game_id: str) -> Record:
        return self._run(lambda db: games.load(db, game_id))

    def delete(self, game_id: str) -> None:
        """Delete a game, unless another instance is playing it."""

        def delete(db: sqlite3.Connection) -> None:
            with transaction(db):
                self._claims.check_free(db, game_id)
                games.delete(db, game_id)
                drills.delete_of_game(db, game_id)

        self._run(delete)

    def page(self, wanted: game_list.GameFilter, size: int, offset: int = 0) -> list[Summary]:
        return self._run(lambda db: game_list.page(db, wanted, size, offset))

    def ids_on_screen(self) -> set[str]:
        """The games that some copy is playing, or will resume."""
        return self._run(game_list.ids_on_screen)

    def daily_tries(self, day: str, mines: int) -> list[str]:
        """The ids of the tries at one daily board, the first one first."""
        return self._run(lambda db: game_list.daily_tries(db, day, mines))

    def summary(self, game_id: str) -> Summary | None:
        return self._run(lambda db: game_list.summary(db, game_id))

    def is_unused(self) -> bool:
        """Whether no game has been started here, and no drill answered."""
        return not self.page(game_list.GameFilter(), 1) and not self._run(drills.any_answered)

    def count(self) -> int:
        return self._run(game_list.count)

    def last_id(self) -> str:
        return self._run(game_list.last_id)

    def entries(self, on_damage: Callable[[str], None], only: str | None = None) -> Iterator[Entry]:
        """Every started game, or the one with the id `only`, oldest first. Call `check` first."""
        with self._connection.opened() as db:
            yield from game_list.entries(db, on_damage, only)

    def profile(self) -> Profile:
        return self._run(profile.read)

    def add(self, contents: Iterable[Entry | Profile]) -> ImportCounts:
        """Import all of the games and profiles, or none. Call `check` first."""
        with self._connection.opened(create=True) as db:
            return importing.add(db, contents)

    def statistics(self, today: date) -> Statistics:
        return self._run(lambda db: statistics.gather(db, today))

    def best_comparison(self, game: Summary, today: date) -> BestComparison:
        return self._run(lambda db: statistics.best_comparison(db, game, today))

    def daily_streak(self, today: date) -> int:
        return self._run(lambda db: statistics.daily_streaks(db, today))[0]

    def records(self, kind: Kind) -> Records:
        return self._run(lambda db: statistics.records(db, kind))

    # Progress

    def kinds_played(self, sources: list[Source]) -> list[Kind]:
        return self._run(lambda db: metrics_cache.kinds(db, sources))

    def imported_players(self) -> list[str]:
        return self._run(metrics_cache.players)

    def games_with_metrics(self, kind: Kind, sources: list[Source], count: int, version: int) -> list[Row]:
        return self._run(lambda db: metrics_cache.latest(db, kind, sources, count, version))

    def save_metrics(self, game_id: str, metrics_json: str, version: int) -> None:
        self._run(lambda db: metrics_cache.keep(db, game_id, metrics_json, version))

    # Drills

    def undrilled_games(self, limit: int, max_cells: int, own_name: str | None = None) -> list[Record]:
        return self._run(lambda db: drills.undrilled_games(db, limit, max_cells, own_name))

    def add_drills(self, game_id: str, found: list[Drill]) -> None:
        self._run(lambda db: drills.add(db, game_id, found))

    def due_drills(self, now_ms: int, own_name: str | None = None) -> list[Drill]:
        return self._run(lambda db: drills.due(db, now_ms, own_name))

    def add_answer(self, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
        self._connection.write(
            lambda db: drills.add_answer(db, drill, solved=solved, time_ms=time_ms, lesson=lesson)
        )

    def drilled_topics(self) -> list[TopicStatistics]:
        return self._run(statistics.drilled_topics)

    def solved_lessons(self) -> set[str]:
        return self._run(drills.solved_lessons)
