"""The events that storage reports when a problem occurs or has been resolved."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class NotSaving(NamedTuple):
    """Changes cannot be written at the moment. This lasts until SavingAgain is reported."""

    error: Exception


class SavingAgain:
    """Saving works again, and all queued changes have been written."""


class Rescued(NamedTuple):
    """A damaged database has been rescued. The fields count what was recovered and what was lost."""

    games: int
    games_lost: int
    settings: int
    drills: int
    is_truncated: bool
    """True if the damaged file was truncated, so that more games may be lost than were counted."""
    kept_as: str = ""
    """The damaged file's new name, if a new database has taken its place."""


class DatabaseReplaced:
    """Another process has replaced or removed the database file."""


class DatabaseMissing(NamedTuple):
    """The data folder has been used before, but its database is gone or has been emptied."""

    is_empty: bool
    old_files: list[str]
    """The names of the damaged databases that earlier rescues kept."""


class DoubtfulLog(NamedTuple):
    """An earlier release's write-ahead log was applied, although the database had changed after it."""

    kept_as: str
    """The name of a copy of the database from before the log was applied."""


class SavedGameDamaged(NamedTuple):
    """The game that was last on screen is damaged and cannot be resumed."""

    game_id: str


class SettingsReset(NamedTuple):
    """Some stored settings were out of range, and have been reset to their defaults."""

    names: list[str]


class GamesUnsaved(Exception):
    """The program is exiting with games that could not be written to the database.

    `path` is the emergency export that holds them, or None if that could not be written either.
    """

    def __init__(self, count: int, cause: Exception, path: Path | None) -> None:
        super().__init__(count, cause, path)
        self.count = count
        self.cause = cause
        self.path = path


StorageEvent = (
    NotSaving
    | SavingAgain
    | Rescued
    | DatabaseReplaced
    | DatabaseMissing
    | DoubtfulLog
    | SavedGameDamaged
    | SettingsReset
)
Report = Callable[[StorageEvent], object]
"""A callback that receives storage events."""
