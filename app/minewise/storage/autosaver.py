"""Saving for one running copy: off the input path, and never in the way of playing."""

from __future__ import annotations

import threading
from dataclasses import replace
from pathlib import Path
from traceback import format_exception
from typing import Any

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage import settings
from minewise.storage.changes import Changes, SavedGame
from minewise.storage.database import StorageError
from minewise.storage.documents import DocumentChange
from minewise.storage.emergency import write_elsewhere
from minewise.storage.error_log import log_error
from minewise.storage.events import GamesUnsaved, NotSaving, Report, SavingAgain, SettingsReset, StorageEvent
from minewise.storage.games import LazySummary
from minewise.storage.settings import Settings
from minewise.storage.store import Store

DELAY_S = 0.2
"""From a move to its saving, so that the paint comes first and quick moves share one write."""
RETRY_S = 1.0
LOCK_TIMEOUT_S = 2.0


class Autosaver:
    """Collects an instance's changes, and writes them from a thread. What fails is kept and tried again."""

    def __init__(
        self, folder: Path, mode: str = "app", *, tab: str = "", guest_quota_bytes: int | None = None
    ) -> None:
        """With a quota it saves for a guest, who gets no folder until there is some play to keep."""
        self.settings = Settings()
        self.store = Store(
            folder,
            self.report,
            mode=mode,
            tab=tab,
            lock_timeout_s=LOCK_TIMEOUT_S,
            quota_bytes=guest_quota_bytes,
        )
        """It may lack the latest moves: see `flushed_store`."""
        self.folder = folder
        self._is_guest = guest_quota_bytes is not None
        self._failure: Exception | None = None
        self._troubles: list[StorageEvent] = []
        self._listener: Report | None = None
        self._changes = Changes()
        self._writing = threading.RLock()
        self._queueing = threading.Lock()
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._writer: threading.Thread | None = None

    def listen(self, listener: Report) -> None:
        """Have trouble reported, that from before too. The listener may be called from any thread."""
        self._listener = listener
        while self._troubles:
            listener(self._troubles.pop(0))

    def report(self, storage_event: StorageEvent) -> None:
        (self._listener or self._troubles.append)(storage_event)

    def load_settings(self) -> bool:
        """Load the settings, and say whether that worked."""
        try:
            self.settings, rejected = self.store.load_settings()
        except StorageError as error:
            self._report_unsaved(error)
            return False
        if rejected:
            self.report(SettingsReset(rejected))
        return True

    def flushed_store(self) -> Store:
        """The store, with every move in it. This blocks."""
        self.flush()
        return self.store

    def save(self, outline: LazySummary, record: Record, *, on_screen: bool, moved: bool = False) -> None:
        """Queue a game. One that was never started is dropped once it leaves the screen."""
        game = SavedGame(outline, record, on_screen)
        self._queue(Changes({record.id: game}, played_last=record.id if moved and game.is_started else None))

    def save_settings(self, new: Settings) -> None:
        """Queue those settings that differ from the current ones."""
        self.set_settings(settings.differences(self.settings, new))

    def set_settings(self, values: dict[str, Any]) -> None:
        """Queue some settings by name, even those that seem unchanged: another instance may have set them."""
        self.settings = replace(self.settings, **values)
        self._queue(Changes(settings=values))

    def save_document(self, change: DocumentChange) -> None:
        self._queue(Changes(documents=[change]))

    def save_rush_score(self, score: int) -> None:
        self._queue(Changes(rush_score=score))

    def unsaved_games(self) -> list[Entry]:
        """Try to write what is waiting, and return the started games that are still not stored."""
        with self._writing:
            if self.flush():
                return []
            with self._queueing:
                return self._changes.started_games

    def flush(self) -> bool:
        """Write what is waiting. False if it has to wait longer."""
        with self._writing:
            with self._queueing:
                changes = self._changes
                self._changes = Changes()
            if changes.is_empty:
                return True
            try:
                if self._is_guest and not changes.holds_play and not self.store.exists():
                    self._put_back(Changes(settings=changes.settings))
                    return True
                self.store.write(changes)
            except BaseException as error:
                self._put_back(changes)
                if not isinstance(error, Exception):
                    raise
                self._report_unsaved(error)
                return False
            if self._failure:
                self._failure = None
                self.report(SavingAgain())
            return True

    def close(self) -> None:
        """Write what is waiting. Games that the database refuses go elsewhere, and raise GamesUnsaved."""
        self._closing.set()
        self._wake.set()
        with self._writing:
            entries = self.unsaved_games()
            self._changes = Changes()
            self.store.close()
        # A guest has been told, and a file elsewhere would get round the quota.
        if entries and self._failure and not self._is_guest:
            raise GamesUnsaved(len(entries), self._failure, write_elsewhere(entries, self.folder))

    def _put_back(self, older: Changes) -> None:
        with self._queueing:
            older.add(self._changes)
            self._changes = older

    def _queue(self, changes: Changes) -> None:
        with self._queueing:
            self._changes.add(changes)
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
            self.report(NotSaving(failure))
