"""What storage reports when something is amiss, or no longer is."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class NotSaving(NamedTuple):
    """Changes cannot be written just now. That holds until SavingAgain."""

    error: Exception


class SavingAgain:
    """All that waited has been written."""


class Rescued(NamedTuple):
    """What could be read in a damaged database."""

    games: int
    games_lost: int
    settings: int
    drills: int
    cut_short: bool
    kept_as: str = ""
    """The damaged file's new name, if a new database has taken its place."""


class DatabaseReplaced:
    """Something else has put another file in the database's place, or taken it away."""


class DatabaseMissing(NamedTuple):
    """The data folder has been used before, but its database is gone or has been emptied."""

    is_empty: bool
    old_files: list[str]
    """The names of the damaged databases that earlier rescues kept."""


class DoubtfulLog(NamedTuple):
    """A log that an earlier release left has been applied, though the database had changed since."""

    kept_as: str
    """The name of a copy of the database as it was before."""


class SavedGameDamaged(NamedTuple):
    """The game that was on screen cannot be resumed."""

    game_id: str


class SettingsReset(NamedTuple):
    """Some stored settings were out of range, and have their defaults again."""

    names: list[str]


class GamesUnsaved(Exception):
    """A copy has ended with games that the database did not take. They are in `path`, if anywhere."""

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
