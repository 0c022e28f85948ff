"""Saving for one running copy: off the input path, and never in the way of playing."""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from minewise.engine.errors import MinewiseError
from minewise.engine.record import Record
from minewise.storage import database, games, seats, settings
from minewise.storage.database import DamagedDatabase, Notify, StorageError, explained, transaction
from minewise.storage.games import DamagedGame, Result, Summary
from minewise.storage.settings import Settings

_DELAY = 0.2
"""Seconds from a move to its saving, so that the paint comes first and quick moves share one write."""
_RETRY = 3.0
LOCK_TIMEOUT_S = 0.5

T = TypeVar("T")


def now() -> int:
    return time.time_ns() // 1_000_000


class Keeper:
    """What cannot be written is kept and tried again. Each kind of trouble is told once."""

    def __init__(
        self, folder: Path, kind: str = "app", *, tab: str = "", max_games: int | None = None
    ) -> None:
        self.settings = Settings()
        self._folder, self._kind, self._tab, self._max_games = folder, kind, tab, max_games
        self._db: sqlite3.Connection | None = None
        self._seat: seats.Seat | None = None
        self._told: list[str] = []
        self._listener: Notify | None = None
        self._pending: dict[str, tuple[Summary, Record, bool] | None] = {}
        """By id: a game and whether it is on screen, or None for one to drop."""
        self._changed_settings: set[str] = set()
        self._using = threading.RLock()
        self._queueing = threading.Lock()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._writer: threading.Thread | None = None

    def listen(self, listener: Notify) -> None:
        """It hears of earlier trouble too, and may be called from any thread."""
        self._listener = listener
        for message in self._told:
            listener(message)

    def open(self) -> Record | None:
        """Load the settings, and claim a game that a copy of this kind left on screen.

        This tab's own comes first, then a started one, then the latest.
        """
        try:
            return self.use(self._claim_latest) if self.load_settings() else None
        except StorageError as error:
            self._tell_unsaved(error)
            return None

    def load_settings(self) -> bool:
        try:
            self.settings, rejected = self.use(settings.load)
        except StorageError as error:
            self._tell_unsaved(error)
            return False
        if rejected:
            self._tell(f"A saved setting was out of range and is back at its default: {', '.join(rejected)}.")
            self._changed_settings.update(rejected)
            self._write_soon()
        return True

    def use(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job on the database with every move in it. It blocks, so the app calls it from a thread."""
        with self._using:
            self.flush()
            return self._run(job)

    def save(self, summary: Summary, record: Record, *, on_screen: bool) -> None:
        dropped = summary.result == Result.READY and not on_screen
        with self._queueing:
            self._pending[summary.id] = None if dropped else (summary, record, on_screen)
        self._write_soon()

    def save_settings(self, new: Settings) -> None:
        with self._queueing:
            self._changed_settings.update(settings.differences(self.settings, new))
            self.settings = new
        self._write_soon()

    def claim(self, game_id: str) -> Record:
        """Move a stored game to this copy's seat, unless another running copy is playing it."""

        def move(db: sqlite3.Connection) -> Record:
            with self._holding(db, game_id):
                db.execute("UPDATE games SET seat = ? WHERE id = ?", (self._own_seat(), game_id))
                return games.load(db, game_id)

        return self.use(move)

    def delete(self, game_id: str) -> None:
        def remove(db: sqlite3.Connection) -> None:
            with self._holding(db, game_id):
                games.delete(db, game_id)

        self.use(remove)

    @contextmanager
    def _holding(self, db: sqlite3.Connection, game_id: str) -> Iterator[None]:
        """A transaction during which no other copy plays the game, or can begin to."""
        own = self._own_seat()
        with ExitStack() as held, transaction(db):
            for (name,) in db.execute(
                "SELECT seat FROM games WHERE id = ? AND seat != ?", (game_id, own)
            ).fetchall():
                if (seat := seats.take(self._folder, name)) is None:
                    raise MinewiseError("that game is open in another window")
                held.callback(seat.leave)
            yield

    def flush(self) -> bool:
        """Write what is waiting. False if it has to wait longer."""
        with self._using:
            with self._queueing:
                pending, self._pending = self._pending, {}
                names, self._changed_settings = self._changed_settings, set()
            try:
                if pending or names:
                    self._run(lambda db: self._write(db, pending, names))
            except BaseException as error:
                with self._queueing:
                    self._pending = pending | self._pending
                    self._changed_settings |= names
                if not isinstance(error, StorageError):
                    raise
                self._tell_unsaved(error)
                return False
            return True

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        with self._using:
            self.flush()
            self._disconnect()
            if self._seat:
                self._seat.leave()
                self._seat = None

    def _claim_latest(self, db: sqlite3.Connection) -> Record | None:
        latest = (
            "SELECT id, seat FROM games WHERE seat IS NOT NULL AND seat LIKE ? "
            "ORDER BY tab = ? AND tab != '' DESC, result != 'ready' DESC, tab = ? DESC, saved DESC"
        )
        arguments = f"{self._kind}-%", self._tab, self._tab
        for _, name in db.execute(latest, arguments).fetchall():
            if seat := seats.take(self._folder, name):
                # Look again: the seat's last holder may have moved on before it left.
                for game_id, seated in db.execute(latest, arguments).fetchall():
                    if seated == name:
                        self._seat = seat
                        return self._saved_game(db, game_id)
                seat.leave()
        return None

    def _saved_game(self, db: sqlite3.Connection, game_id: str) -> Record | None:
        try:
            return games.load(db, game_id)
        except DamagedGame:
            self._tell("The saved game is damaged and cannot be resumed. Your other games are not affected.")
            with suppress(sqlite3.Error):
                db.execute("UPDATE games SET seat = NULL WHERE id = ?", (game_id,))
            return None

    def was_in_this_tab(self, record: Record) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND tab = ? AND tab != ''"
        with suppress(StorageError):
            return self.use(lambda db: db.execute(query, (record.id, self._tab)).fetchone() is not None)
        return False

    def _write(
        self, db: sqlite3.Connection, pending: dict[str, tuple[Summary, Record, bool] | None], names: set[str]
    ) -> None:
        seat = self._own_seat()
        with transaction(db):
            for game_id, game in pending.items():
                if game is None:
                    games.delete(db, game_id)
                else:
                    summary, record, on_screen = game
                    games.save(db, summary, record, seat if on_screen else None, self._tab, now())
            settings.save(db, self.settings, names)
            if self._max_games:
                games.keep_newest(db, self._max_games)

    def _own_seat(self) -> str:
        self._seat = self._seat or seats.take_any(self._folder, self._kind)
        return self._seat.name

    def _run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with explained():
                return job(self._connection())
        except DamagedDatabase:
            self._disconnect()
            database.set_aside(self._folder, self._tell)
        with explained():
            return job(self._connection())

    def _connection(self) -> sqlite3.Connection:
        self._db = self._db or database.connect(self._folder, self._tell, LOCK_TIMEOUT_S)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _write_soon(self) -> None:
        if self._writer is None:
            self._writer = threading.Thread(target=self._keep_writing, name="autosave", daemon=True)
            self._writer.start()
        self._wake.set()

    def _keep_writing(self) -> None:
        while self._wake.wait() and not self._closing.wait(_DELAY):
            self._wake.clear()
            if not self.flush() and not self._closing.wait(_RETRY):
                self._wake.set()

    def _tell_unsaved(self, error: StorageError) -> None:
        if not any(message.startswith("Games and settings") for message in self._told):
            self._tell(f"Games and settings are not being saved: {error}.")

    def _tell(self, message: str) -> None:
        self._told.append(message)
        if self._listener:
            self._listener(message)
