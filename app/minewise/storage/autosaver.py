"""Saving for one running copy: off the input path, and never in the way of playing."""

from __future__ import annotations

import threading
from pathlib import Path
from traceback import format_exception

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage import settings
from minewise.storage.database import StorageError
from minewise.storage.error_log import log_error
from minewise.storage.games import Outline, Result
from minewise.storage.settings import Settings
from minewise.storage.store import SavedGame, Store
from minewise.storage.trouble import GamesUnsaved, NotSaving, Report, SavingAgain, SettingsReset, Trouble

DELAY_S = 0.2
"""From a move to its saving, so that the paint comes first and quick moves share one write."""
RETRY_S = 3.0
LOCK_TIMEOUT_S = 0.5


class Autosaver:
    """Collects a copy's changes, and writes them from a thread. What fails is kept and tried again."""

    def __init__(
        self, folder: Path, kind: str = "app", *, tab: str = "", max_games: int | None = None
    ) -> None:
        self.settings = Settings()
        self.store = Store(folder, self._report, kind=kind, tab=tab, lock_timeout_s=LOCK_TIMEOUT_S)
        """It may lack the latest moves: see `flushed_store`."""
        self.folder, self._max_games = folder, max_games
        self._failure: Exception | None = None
        self._played_last: str | None = None
        self._troubles: list[Trouble] = []
        self._listener: Report | None = None
        self._changed_games: dict[str, SavedGame | None] = {}
        self._changed_settings: set[str] = set()
        self._writing, self._queueing = threading.RLock(), threading.Lock()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._writer: threading.Thread | None = None

    def listen(self, listener: Report) -> None:
        """Have trouble reported, that from before too. The listener may be called from any thread."""
        self._listener = listener
        while self._troubles:
            listener(self._troubles.pop(0))

    def open(self) -> Record | None:
        """Load the settings, and claim the game that a copy of this kind left on screen."""
        try:
            return self.store.claim_latest() if self.load_settings() else None
        except StorageError as error:
            self._report_unsaved(error)
            return None

    def load_settings(self) -> bool:
        """Load the settings, and say whether that worked."""
        try:
            self.settings, rejected = self.store.load_settings()
        except StorageError as error:
            self._report_unsaved(error)
            return False
        if rejected:
            self._report(SettingsReset(rejected))
            self._changed_settings.update(rejected)
            self._write_soon()
        return True

    def flushed_store(self) -> Store:
        """The store, with every move in it. This blocks."""
        self.flush()
        return self.store

    def save(self, outline: Outline, record: Record, *, on_screen: bool, moved: bool = False) -> None:
        """Queue a game. One that was never started is dropped once it leaves the screen."""
        started = outline.brief.result != Result.READY
        with self._queueing:
            self._changed_games[record.id] = (
                SavedGame(outline, record, on_screen) if started or on_screen else None
            )
            if moved and started:
                self._played_last = record.id
        self._write_soon()

    def save_settings(self, new: Settings) -> None:
        with self._queueing:
            self._changed_settings.update(settings.differences(self.settings, new))
            self.settings = new
        self._write_soon()

    def flush(self) -> bool:
        """Write what is waiting. False if it has to wait longer."""
        with self._writing:
            with self._queueing:
                games, self._changed_games = self._changed_games, {}
                names, self._changed_settings = self._changed_settings, set()
                played_last, self._played_last = self._played_last, None
            if not games and not names:
                return True
            try:
                self.store.write(
                    games, self.settings, names, played_last=played_last, max_games=self._max_games
                )
            except BaseException as error:
                with self._queueing:
                    self._changed_games = games | self._changed_games
                    self._changed_settings |= names
                    self._played_last = self._played_last or played_last
                if not isinstance(error, Exception):
                    raise
                self._report_unsaved(error)
                return False
            if self._failure:
                self._failure = None
                self._report(SavingAgain())
            return True

    def close(self) -> None:
        """Write what is waiting. Games that the database refuses go elsewhere, and raise GamesUnsaved."""
        self._closing.set()
        self._wake.set()
        with self._writing:
            self.flush()
            self.store.close()
            waiting, self._changed_games = self._changed_games.values(), {}
        entries = [
            Entry(game.record, game.outline.brief.result == Result.ABANDONED)
            for game in waiting
            if game and game.outline.brief.result != Result.READY
        ]
        if entries and self._failure:
            from minewise.storage.emergency import write_elsewhere

            # A guest's games stay out of the operator's own folders.
            path = write_elsewhere(entries, self.folder, elsewhere=self._max_games is None)
            raise GamesUnsaved(len(entries), self._failure, path)

    def _write_soon(self) -> None:
        if self._writer is None:
            self._writer = threading.Thread(target=self._keep_writing, name="autosave", daemon=True)
            self._writer.start()
        self._wake.set()

    def _keep_writing(self) -> None:
        while self._wake.wait() and not self._closing.wait(DELAY_S):
            self._wake.clear()
            if not self.flush() and not self._closing.wait(RETRY_S):
                self._wake.set()

    def _report_unsaved(self, error: Exception) -> None:
        unexpected = not isinstance(error, StorageError)
        failure = (
            StorageError("an unexpected error, whose details are in errors.log") if unexpected else error
        )
        if str(failure) != str(self._failure):
            if unexpected:
                log_error("".join(format_exception(error)))
            self._failure = failure
            self._report(NotSaving(failure))

    def _report(self, trouble: Trouble) -> None:
        (self._listener or self._troubles.append)(trouble)
