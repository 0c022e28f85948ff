"""What storage reports when something is amiss, but play can go on."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class NotSaving(NamedTuple):
    """Changes cannot be written just now."""

    error: Exception


class DatabaseSetAside(NamedTuple):
    """A damaged database was renamed, and a new one begun."""

    file_name: str


class SavedGameDamaged(NamedTuple):
    """The game that was on screen cannot be resumed."""

    game_id: str


class SettingsReset(NamedTuple):
    """Some stored settings were out of range, and have their defaults again."""

    names: list[str]


Trouble = NotSaving | DatabaseSetAside | SavedGameDamaged | SettingsReset
Report = Callable[[Trouble], object]
