"""The typed face of the database."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage import database, drills, games, history, settings, statistics
from minewise.storage.claims import Claims
from minewise.storage.database import DamagedDatabase, StorageError, explained, transaction
from minewise.storage.games import DamagedGame, Summary
from minewise.storage.settings import Settings
from minewise.storage.statistics import Best, Statistics
from minewise.storage.trouble import Report, SavedGameDamaged

if TYPE_CHECKING:
    from minewise.coach.drills import Drill

T = TypeVar("T")


class SavedGame(NamedTuple):
    """A game to be written. One that is on screen comes back at the next launch."""

    summary: Summary
    record: Record
    on_screen: bool


class Store:
    """All that a data folder holds. Every method blocks, may raise StorageError, and suits any thread."""

    def __init__(
        self, folder: Path, report: Report, *, kind: str = "app", tab: str = "", lock_timeout_s: float = 5.0
    ) -> None:
        self._folder, self._report, self._lock_timeout_s = folder, report, lock_timeout_s
        self._claims = Claims(folder, kind, tab)
        self._connection: sqlite3.Connection | None = None
        self._in_use = threading.RLock()

    def close(self) -> None:
        with self._in_use:
            self._disconnect()
            self._claims.release()

    # The running game

    def load_settings(self) -> tuple[Settings, list[str]]:
        """The settings, and the names of those that were out of range."""
        return self._despite_damage(settings.load)

    def write(
        self,
        changed_games: Mapping[str, SavedGame | None],
        current: Settings,
        changed_settings: Collection[str] = (),
        max_games: int | None = None,
    ) -> None:
        """Write games by id, and settings by name, all or none. A game of None is dropped."""

        def write_all(db: sqlite3.Connection) -> None:
            lock_name = self._claims.lock_name
            with transaction(db):
                for game_id, game in changed_games.items():
                    if game is None:
                        games.delete(db, game_id)
                    else:
                        holder = lock_name if game.on_screen else None
                        games.save(db, game.summary, game.record, holder, self._claims.tab)
                settings.save(db, current, changed_settings)
                if max_games:
                    games.keep_newest(db, max_games)

        self._despite_damage(write_all)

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

        return self._despite_damage(claim)

    def claim(self, game_id: str) -> Record:
        """Take over a game, unless another running copy is playing it."""
        with self._db() as db, self._claims.holding(db, game_id):
            games.set_holder(db, game_id, self._claims.lock_name)
            return games.load(db, game_id)

    def was_in_this_tab(self, game_id: str) -> bool:
        with suppress(StorageError), self._db() as db:
            return games.tab_of(db, game_id) == self._claims.tab != ""
        return False

    # The history

    def load(self, game_id: str) -> Record:
        with self._db() as db:
            return games.load(db, game_id)

    def delete(self, game_id: str) -> None:
        """Delete a game, unless another running copy is playing it."""
        with self._db() as db, self._claims.holding(db, game_id):
            games.delete(db, game_id)

    def page(self, wanted: history.GameFilter, size: int, offset: int = 0) -> list[Summary]:
        with self._db() as db:
            return history.page(db, wanted, size, offset)

    def ids_on_screen(self) -> set[str]:
        """The games that some copy is playing, or will resume."""
        with self._db() as db:
            return history.ids_on_screen(db)

    def daily_tries(self, day: str, mines: int) -> list[str]:
        """The ids of the tries at one daily board, the first one first."""
        with self._db() as db:
            return history.daily_tries(db, day, mines)

    def is_unused(self) -> bool:
        """Whether no game has been started here, and no drill answered."""
        with self._db() as db:
            return not history.page(db, history.GameFilter(), 1) and not drills.any_answered(db)

    def count(self) -> int:
        with self._db() as db:
            return history.count(db)

    def last_id(self) -> str:
        with self._db() as db:
            return history.last_id(db)

    def entries(self, on_damage: Callable[[str], None], only: str | None = None) -> Iterator[Entry]:
        """Every started game, or the one with the id `only`, oldest first."""
        with self._db() as db:
            yield from history.entries(db, on_damage, only)

    def add(self, entries: Iterable[Entry]) -> tuple[int, int]:
        """Import all of the games or none. Returns how many were new and how many known."""
        with self._db() as db:
            return history.add(db, entries)

    def statistics(self, today: date) -> Statistics:
        with self._db() as db:
            return statistics.gather(db, today)

    def new_bests(self, game: Summary) -> list[Best]:
        with self._db() as db:
            return statistics.new_bests(db, game)

    # Drills

    def undrilled_games(self, limit: int, max_cells: int) -> list[Record]:
        with self._db() as db:
            return drills.undrilled_games(db, limit, max_cells)

    def add_drills(self, game_id: str, found: list[Drill]) -> None:
        with self._db() as db:
            drills.add(db, game_id, found)

    def due_drills(self, now_ms: int) -> list[Drill]:
        with self._db() as db:
            return drills.due(db, now_ms)

    def add_answer(self, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
        with self._db() as db:
            drills.add_answer(db, drill, solved=solved, time_ms=time_ms, lesson=lesson)

    def solved_lessons(self) -> set[str]:
        with self._db() as db:
            return drills.solved_lessons(db)

    # The connection

    @contextmanager
    def _db(self) -> Iterator[sqlite3.Connection]:
        with self._in_use, explained():
            if self._connection is None:
                self._connection = database.connect(self._folder, self._report, self._lock_timeout_s)
            yield self._connection

    def _despite_damage(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run what playing depends on. If it meets damage, run it again on a new database."""
        with self._in_use:
            with suppress(DamagedDatabase), self._db() as db:
                return job(db)
            self._disconnect()
            database.set_aside(self._folder, self._report)
            with self._db() as db:
                return job(db)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
