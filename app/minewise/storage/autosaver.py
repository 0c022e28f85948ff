"""Background saving for one running instance, so that neither a slow nor a failed write interrupts play."""

from __future__ import annotations

import threading
from pathlib import Path
from traceback import format_exception
from typing import Any

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage import settings
from minewise.storage.changes import Changes, SavedGame
from minewise.storage.database import StorageError
from minewise.storage.documents import DocumentChange
from minewise.storage.emergency import write_emergency_export
from minewise.storage.error_log import log_error
from minewise.storage.events import GamesUnsaved, NotSaving, Report, SavingAgain, SettingsReset, StorageEvent
from minewise.storage.games import LazySummary
from minewise.storage.settings import Settings
from minewise.storage.store import Store

DELAY_S = 0.2
"""The delay between a move and saving it. The screen is painted first, and quick moves share one write."""
RETRY_S = 1.0
"""The delay before a failed write is retried."""
LOCK_TIMEOUT_S = 2.0


class Autosaver:
    """Queues an instance's changes and writes them from a thread. Failed writes are kept and retried."""

    def __init__(
        self, folder: Path, mode: str = "app", *, tab: str = "", guest_quota_bytes: int | None = None
    ) -> None:
        """Set up saving to a data folder.

        `mode` is "app" or "plain", and `tab` identifies a browser tab. Passing `guest_quota_bytes` marks the
        player as a guest, whose folder is not created until there is more than settings to save.
        """
        self.settings = Settings()
        self.store = Store(
            folder,
            self.report,
            mode=mode,
            tab=tab,
            lock_timeout_s=LOCK_TIMEOUT_S,
            quota_bytes=guest_quota_bytes,
        )
        """The store, which may lack the latest moves. Use `flushed_store` to include them."""
        self.folder = folder
        self._is_guest = guest_quota_bytes is not None
        self._failure: Exception | None = None
        self._pending_events: list[StorageEvent] = []
        self._listener: Report | None = None
        self._changes = Changes()
        self._write_lock = threading.RLock()
        self._queue_lock = threading.Lock()
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._writer: threading.Thread | None = None

    def listen(self, listener: Report) -> None:
        """Send storage events to `listener`, starting with any that occurred earlier.

        The listener may be called from any thread.
        """
        self._listener = listener
        while self._pending_events:
            listener(self._pending_events.pop(0))

    def report(self, event: StorageEvent) -> None:
        """Pass an event to the listener, or keep it until there is one."""
        if self._listener:
            self._listener(event)
        else:
            self._pending_events.append(event)

    def load_settings(self) -> bool:
        """Load the stored settings into `self.settings`. Return False if they could not be read."""
        try:
            self.settings, rejected = self.store.load_settings()
        except StorageError as error:
            self._report_unsaved(error)
            return False
        if rejected:
            self.report(SettingsReset(rejected))
        return True

    def flushed_store(self) -> Store:
        """Try to write all queued changes, and return the store. This blocks."""
        self.flush()
        return self.store

    def save(self, summary: LazySummary, record: Record, *, on_screen: bool, moved: bool = False) -> None:
        """Queue a game to be saved.

        A game that was never started is deleted once it leaves the screen. Pass `moved` after a move, so that
        the game is remembered as the one played last.
        """
        game = SavedGame(summary, record, on_screen)
        played_last = record.id if moved and game.is_started else None
        self._queue(Changes({record.id: game}, played_last=played_last))

    def save_settings(self, new: Settings) -> None:
        """Queue those settings that differ from the current ones."""
        self.set_settings(settings.differences(self.settings, new))

    def set_settings(self, values: dict[str, Any]) -> None:
        """Queue settings by name, even those that look unchanged: another instance may have changed them."""
        self.settings = settings.updated(self.settings, values)
        self._queue(Changes(settings=values))

    def save_document(self, change: DocumentChange) -> None:
        """Queue a change to one of the analysis board's documents."""
        self._queue(Changes(documents=[change]))

    def save_rush_score(self, score: int) -> None:
        """Queue a puzzle rush score, which is stored only if it beats the best one."""
        self._queue(Changes(rush_score=score))

    def unsaved_games(self) -> list[Entry]:
        """Try to write the queued changes, and return the started games that are still not stored."""
        with self._write_lock:
            if self.flush():
                return []
            with self._queue_lock:
                return self._changes.started_games

    def flush(self) -> bool:
        """Write the queued changes now. If that fails, keep them queued and return False."""
        with self._write_lock:
            with self._queue_lock:
                changes = self._changes
                self._changes = Changes()
            if changes.is_empty:
                return True
            try:
                if self._is_guest and not changes.has_player_data and not self.store.exists():
                    self._requeue(Changes(settings=changes.settings))
                    return True
                self.store.write(changes)
            except BaseException as error:
                self._requeue(changes)
                if not isinstance(error, Exception):
                    raise
                self._report_unsaved(error)
                return False
            if self._failure:
                self._failure = None
                self.report(SavingAgain())
            return True

    def close(self) -> None:
        """Write the queued changes and close the store.

        If the database does not accept some games, write them to an emergency export and raise GamesUnsaved.
        Neither happens for a guest.
        """
        self._closing.set()
        self._wake.set()
        with self._write_lock:
            entries = self.unsaved_games()
            self._changes = Changes()
            self.store.close()
        # A guest has already been warned, and an emergency export would bypass the quota.
        if entries and self._failure and not self._is_guest:
            raise GamesUnsaved(len(entries), self._failure, write_emergency_export(entries, self.folder))

    def _requeue(self, older: Changes) -> None:
        """Put unwritten changes back in the queue, ahead of any that were made since."""
        with self._queue_lock:
            older.add(self._changes)
            self._changes = older

    def _queue(self, changes: Changes) -> None:
        with self._queue_lock:
            self._changes.add(changes)
        if self._writer is None:
            self._writer = threading.Thread(target=self._write_until_closed, name="autosave", daemon=True)
            self._writer.start()
        self._wake.set()

    def _write_until_closed(self) -> None:
        while self._wake.wait() and not self._closing.wait(DELAY_S):
            self._wake.clear()
            if not self.flush() and not self._closing.wait(RETRY_S):
                self._wake.set()

    def _report_unsaved(self, error: Exception) -> None:
        """Report that saving has failed, unless the same failure has already been reported."""
        unexpected = not isinstance(error, StorageError)
        failure = (
            StorageError("an unexpected error, whose details are in errors.log") if unexpected else error
        )
        if str(failure) != str(self._failure):
            if unexpected:
                log_error("".join(format_exception(error)))
            self._failure = failure
            self.report(NotSaving(failure))
