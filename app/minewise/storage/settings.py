"""The player's settings, and how they are validated and stored."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, field, fields, replace
from typing import Any

from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Guessing, Logic, Rules
from minewise.formats.challenge import MAX_TIME, clean_name
from minewise.formats.text import plain

THEMES = ("dark", "light", "classic", "colour-blind")
TARGETS = "targets:"
KEY_SETS = ("standard", "vim", "wasd")
CELL_SIZES = ("large", "medium", "small", "compact")


@dataclass(frozen=True)
class Settings:
    """The player's preferences, and the board size of their last game."""

    theme: str = THEMES[0]
    cell_size: str = CELL_SIZES[0]
    fade_numbers: bool = False
    animations: bool = True
    board: Board = LEVELS["beginner"]
    rules: Rules = Rules.STANDARD
    first_click: FirstClick = FirstClick.OPENING
    logic: Logic | None = None
    left_chords: bool = True
    question_marks: bool = False
    verdicts: bool = True
    key_set: str = KEY_SETS[0]
    count_rulers: bool = False
    flag_chords: bool = False
    pause_on_focus_loss: bool = True
    guessing: Guessing = Guessing.CLASSIC
    fair_mentioned: bool = False
    """True once a verdict has told the player about fair guessing."""
    tutorial_ended: bool = False
    """True once the first game's tutorial has been finished or dismissed."""
    imported_as: str | None = None
    """The name under which imported replays count as the player's own."""
    name: str = ""
    """The name on the player's challenges."""
    race_best: bool = False
    trained_on: str = ""
    """The local date on which the daily training was last finished."""
    targets: Mapping[str, int] = field(default_factory=dict)
    """The time to reach on each kind of board, by `Kind.key`, in milliseconds. 0 means none.

    Each is stored as a setting of its own, named "targets:" and its key.
    """


def _read_bool(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


def _read_optional_text(value: object) -> str | None:
    if not isinstance(value, str | None):
        raise TypeError
    return plain(value) if value else value


def _read_name(value: object) -> str:
    return clean_name(_read_optional_text(value) or "")


def _read_time(value: object) -> int:
    if type(value) is not int or not 0 <= value <= MAX_TIME:
        raise ValueError
    return value


def _read_board(value: list[object]) -> Board:
    width, height, mines = (number for number in value if type(number) is int)
    return Board.playable(width, height, mines)


_READERS: dict[str, Callable[[Any], object]] = {
    "theme": lambda name: THEMES[THEMES.index(name)],
    "cell_size": lambda name: CELL_SIZES[CELL_SIZES.index(name)],
    "fade_numbers": _read_bool,
    "animations": _read_bool,
    "tutorial_ended": _read_bool,
    "board": _read_board,
    "rules": Rules,
    "first_click": FirstClick,
    "logic": lambda name: None if name is None else Logic(name),
    "left_chords": _read_bool,
    "question_marks": _read_bool,
    "verdicts": _read_bool,
    "key_set": lambda name: KEY_SETS[KEY_SETS.index(name)],
    "count_rulers": _read_bool,
    "flag_chords": _read_bool,
    "pause_on_focus_loss": _read_bool,
    "guessing": Guessing,
    "fair_mentioned": _read_bool,
    "imported_as": _read_optional_text,
    "name": _read_name,
    "race_best": _read_bool,
    "trained_on": _read_name,
    TARGETS: _read_time,
}
"""For each setting, a function that converts its JSON value or raises ValueError or TypeError."""


def load(db: sqlite3.Connection) -> tuple[Settings, list[str]]:
    """Return the settings, and the names of any that were out of range and have been removed."""
    values: dict[str, Any] = {}
    rejected = []
    for name, text in db.execute("SELECT name, value FROM settings").fetchall():
        if _group(name) in _READERS:
            try:
                values[name] = _READERS[_group(name)](json.loads(text))
            except (ValueError, TypeError):
                rejected.append(name)
                with suppress(sqlite3.OperationalError):  # If it cannot be deleted, still load the others.
                    db.execute("DELETE FROM settings WHERE name = ? AND value = ?", (name, text))
    return updated(Settings(), values), rejected


def _group(name: str) -> str:
    """Return the key of `_READERS` for a stored setting's name."""
    return TARGETS if str(name).startswith(TARGETS) else name


def updated(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """Return the settings with new values, given by their stored names."""
    targets = {name.removeprefix(TARGETS): value for name, value in values.items() if _group(name) == TARGETS}
    others = {name: value for name, value in values.items() if _group(name) != TARGETS}
    return replace(settings, targets={**settings.targets, **targets}, **others)


def differences(old: Settings, new: Settings) -> dict[str, Any]:
    """Return the values in `new` that differ from those in `old`, by name."""
    names = (setting.name for setting in fields(Settings) if setting.name != "targets")
    return {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}


def save(db: sqlite3.Connection, values: Mapping[str, object]) -> None:
    """Write only the given settings, so that two instances do not undo each other's changes."""
    rows = [(name, json.dumps(value, default=astuple)) for name, value in values.items()]
    db.executemany("REPLACE INTO settings VALUES (?, ?)", rows)


def chosen(db: sqlite3.Connection) -> dict[str, object]:
    """Return the settings that the player has set, as JSON values."""
    values = {}
    for name, text in db.execute("SELECT name, value FROM settings ORDER BY name"):
        with suppress(ValueError, TypeError):
            values[name] = json.loads(text)
    return _valid(values)


def add_missing(db: sqlite3.Connection, values: Mapping[str, object]) -> None:
    """Store imported settings, except those that the player has already set here."""
    rows = [(name, json.dumps(value)) for name, value in _valid(values).items()]
    db.executemany("INSERT OR IGNORE INTO settings VALUES (?, ?)", rows)


def _valid(values: Mapping[str, object]) -> dict[str, object]:
    """Return the settings without any that are unknown or out of range, as a later release's may be."""
    valid = {}
    for name, value in values.items():
        with suppress(KeyError, ValueError, TypeError):
            _READERS[_group(name)](value)
            valid[name] = value
    return valid
