"""The typed face of the database."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage import database, drills, games, history, settings
from minewise.storage.claims import Claims
from minewise.storage.database import FILE_NAME, DamagedDatabase, StorageError, explained, transaction
from minewise.storage.games import DamagedGame, Kind, Outline, Summary
from minewise.storage.instance_lock import InstanceLock
from minewise.storage.settings import Settings
from minewise.storage.trouble import DatabaseReplaced, Report, SavedGameDamaged

if TYPE_CHECKING:
    from minewise.coach.analysis import Analysis
    from minewise.coach.drills import Drill
    from minewise.storage.analyses import Row, Source
    from minewise.storage.statistics import Records, Standing, Statistics, TopicStatistics

T = TypeVar("T")


class SavedGame(NamedTuple):
    """A game to be written. One that is on screen comes back at the next launch."""

    outline: Outline
    record: Record
    """It may go on past the outline, which stays at the first loss."""
    on_screen: bool


class Store:
    """All that a data folder holds. Every method blocks, may raise StorageError, and suits any thread.

    A method that meets damage rescues the database, reports that, and goes on with the new one.
    """

    def __init__(
        self,
        folder: Path,
        report: Report,
        *,
        kind: str = "app",
        tab: str = "",
        lock_timeout_s: float = 5.0,
        only_reads: bool = False,
    ) -> None:
        """One that `only_reads` makes do with a copy in memory where nothing can be written."""
        self._folder, self._report, self._lock_timeout_s = folder, report, lock_timeout_s
        self._claims, self._only_reads = Claims(folder, kind, tab), only_reads
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._in_use = threading.RLock()

    def close(self) -> None:
        with self._in_use:
            self._disconnect()
            self._claims.release()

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

    def write(
        self,
        changed_games: Mapping[str, SavedGame | None],
        current: Settings,
        changed_settings: Collection[str] = (),
        *,
        played_last: str | None = None,
        max_games: int | None = None,
    ) -> None:
        """Write games by id, and settings by name, all or none. None drops an unstarted game."""

        # Counted first, so that no other copy waits for that.
        summaries = {game_id: game.outline.summary for game_id, game in changed_games.items() if game}

        def write_all(db: sqlite3.Connection) -> None:
            lock_name = self._claims.lock_name
            with transaction(db):
                for game_id, game in changed_games.items():
                    if game is None:
                        games.drop_unstarted(db, game_id)
                    elif not games.is_outplayed(db, summaries[game_id], game.record):
                        holder = lock_name if game.on_screen else None
                        games.save(db, summaries[game_id], game.record, holder, self._claims.tab)
                settings.save(db, current, changed_settings)
                if played_last:
                    history.note_played_last(db, played_last)
                if max_games:
                    games.keep_newest(db, max_games)

        with self._in_use:
            self._run(write_all)
            # A rescue that is under way may have read the file before this was in it.
            with explained():
                InstanceLock.await_rescue(self._folder)
            if self._was_replaced():
                self._run(write_all)

    def claim_latest(self) -> Record | None:
        """Take over the game that a copy of this kind left on screen, if there is one."""

        def claim(db: sqlite3.Connection) -> Record | None:
            if (game_id := self._claims.claim_latest(db)) is None:
                return None
            try:
                return games.load(db, game_id)
            except DamagedGame:
                self._report(SavedGameDamaged(game_id))
                with suppress(sqlite3.Error):
                    games.set_holder(db, game_id, None)
                return None

        return self._run(claim)

    def claim(self, game_id: str) -> Record:
        """Take over a game, unless another running copy is playing it."""

        def claim(db: sqlite3.Connection) -> Record:
            with self._claims.holding(db, game_id):
                games.set_holder(db, game_id, self._claims.lock_name)
                return games.load(db, game_id)

        return self._run(claim)

    def was_in_this_tab(self, game_id: str) -> bool:
        with suppress(StorageError):
            return self._run(lambda db: games.tab_of(db, game_id)) == self._claims.tab != ""
        return False

    # The history

    def load(self, game_id: str) -> Record:
        return self._run(lambda db: games.load(db, game_id))

    def delete(self, game_id: str) -> None:
        """Delete a game, unless another running copy is playing it."""

        def delete(db: sqlite3.Connection) -> None:
            with self._claims.holding(db, game_id):
                games.delete(db, game_id)

        self._run(delete)

    def page(self, wanted: history.GameFilter, size: int, offset: int = 0) -> list[Summary]:
        return self._run(lambda db: history.page(db, wanted, size, offset))

    def ids_on_screen(self) -> set[str]:
        """The games that some copy is playing, or will resume."""
        return self._run(history.ids_on_screen)

    def daily_tries(self, day: str, mines: int) -> list[str]:
        """The ids of the tries at one daily board, the first one first."""
        return self._run(lambda db: history.daily_tries(db, day, mines))

    def summary(self, game_id: str) -> Summary | None:
        return self._run(lambda db: history.summary(db, game_id))

    def is_unused(self) -> bool:
        """Whether no game has been started here, and no drill answered."""
        return not self.page(history.GameFilter(), 1) and not self._run(drills.any_answered)

    def count(self) -> int:
        return self._run(history.count)

    def all_classic(self, only: str | None = None) -> bool:
        """Whether guessing is classic in all that `entries` gives."""
        return self._run(lambda db: history.all_classic(db, only))

    def last_id(self) -> str:
        return self._run(history.last_id)

    def entries(self, on_damage: Callable[[str], None], only: str | None = None) -> Iterator[Entry]:
        """Every started game, or the one with the id `only`, oldest first. Call `check` first."""
        with self._in_use, explained():
            yield from history.entries(self._connected(), on_damage, only)

    def add(self, entries: Iterable[Entry]) -> tuple[int, int]:
        """Import all of the games or none, and count the new and the known. Call `check` first."""
        with self._in_use, explained():
            return history.add(self._connected(), entries)

    def statistics(self, today: date) -> Statistics:
        from minewise.storage import statistics  # The launch does without it.

        return self._run(lambda db: statistics.gather(db, today))

    def standing(self, game: Summary, today: date) -> Standing:
        from minewise.storage import statistics

        return self._run(lambda db: statistics.standing(db, game, today))

    def daily_streak(self, today: date) -> int:
        from minewise.storage import statistics

        return self._run(lambda db: statistics.daily_streaks(db, today))[0]

    def records(self, kind: Kind) -> Records:
        from minewise.storage import statistics

        return self._run(lambda db: statistics.records(db, kind))

    # Progress

    def kinds_played(self, sources: list[Source]) -> list[Kind]:
        from minewise.storage import analyses

        return self._run(lambda db: analyses.kinds(db, sources))

    def imported_players(self) -> list[str]:
        from minewise.storage import analyses

        return self._run(analyses.players)

    def analysed_games(self, kind: Kind, sources: list[Source], count: int) -> list[Row]:
        from minewise.storage import analyses

        return self._run(lambda db: analyses.latest(db, kind, sources, count))

    def keep_analysis(self, game_id: str, analysis: Analysis) -> None:
        from minewise.storage import analyses

        self._run(lambda db: analyses.keep(db, game_id, analysis))

    def wins_of_unknown_style(self, kind: Kind) -> list[str]:
        from minewise.storage import analyses

        return self._run(lambda db: analyses.wins_of_unknown_style(db, kind))

    def note_styles(self, no_flag: dict[str, bool]) -> None:
        from minewise.storage import analyses

        def note(db: sqlite3.Connection) -> None:
            with transaction(db):
                analyses.note_styles(db, no_flag)

        self._run(note)

    # Drills

    def undrilled_games(self, limit: int, max_cells: int) -> list[Record]:
        return self._run(lambda db: drills.undrilled_games(db, limit, max_cells))

    def add_drills(self, game_id: str, found: list[Drill]) -> None:
        self._run(lambda db: drills.add(db, game_id, found))

    def due_drills(self, now_ms: int) -> list[Drill]:
        return self._run(lambda db: drills.due(db, now_ms))

    def add_answer(self, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
        self._run(lambda db: drills.add_answer(db, drill, solved=solved, time_ms=time_ms, lesson=lesson))

    def drilled_topics(self) -> list[TopicStatistics]:
        from minewise.storage import statistics

        return self._run(statistics.drilled_topics)

    def solved_lessons(self) -> set[str]:
        return self._run(drills.solved_lessons)

    # The connection

    def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        with self._in_use:
            with suppress(DamagedDatabase):
                return self._run_once(job)
            self._rescue()
            return self._run_once(job)

    def _run_once(self, job: Callable[[sqlite3.Connection], T]) -> T:
        with explained():
            db = self._connected()
            try:
                return job(db)
            except (TypeError, ValueError, OverflowError):
                if games.has_unsound_row(db):
                    raise DamagedDatabase from None
                raise

    def _was_replaced(self) -> bool:
        return self._connection is not None and database.identity(self._folder) != self._identity

    def _connected(self) -> sqlite3.Connection:
        if self._was_replaced():
            self._disconnect()
            self._report(DatabaseReplaced())
        if self._connection is None:
            self._identity = database.identity(self._folder)
            try:
                self._connection = database.connect(self._folder, self._lock_timeout_s)
                self._identity = self._identity or database.identity(self._folder)
            except StorageError as error:
                if isinstance(error, DamagedDatabase) or not self._only_reads or self._identity is None:
                    raise
                from minewise.storage import recovery

                self._connection = recovery.copy_into_memory(self._folder / FILE_NAME)
        return self._connection

    def _rescue(self) -> None:
        from minewise.storage import recovery

        self._disconnect()
        try:
            self._report(recovery.replace_damaged(self._folder, self._identity) or DatabaseReplaced())
        except StorageError:
            if not self._only_reads:
                raise
            with explained():
                self._connection = database.connect_in_memory()
                self._report(recovery.rescue(self._folder / FILE_NAME, self._connection))

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
