"""The player's settings."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Collection
from dataclasses import astuple, dataclass, fields
from typing import Any

from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Guessing, Logic, Rules

THEMES = ("dark", "light", "classic", "colour-blind")


@dataclass(frozen=True)
class Settings:
    """What a player has chosen, and the board of their last game."""

    theme: str = THEMES[0]
    board: Board = LEVELS["beginner"]
    rules: Rules = Rules.STANDARD
    first_click: FirstClick = FirstClick.OPENING
    logic: Logic | None = None
    left_chords: bool = True
    question_marks: bool = False
    verdicts: bool = True
    guessing: Guessing = Guessing.CLASSIC
    fair_mentioned: bool = False
    """Whether a verdict has told of fair guessing."""
    imported_as: str | None = None
    """The name under which imported replays are the player's own."""
    rush_best: int = 0
    draft: str | None = None
    """What was last on the analysis board."""


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


def _text(value: object) -> str | None:
    if not isinstance(value, str | None):
        raise TypeError
    return value


def _score(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError
    return value


def _board(value: list[object]) -> Board:
    width, height, mines = (number for number in value if type(number) is int)
    return Board.playable(width, height, mines)


_READERS: dict[str, Callable[[Any], object]] = {
    "theme": lambda name: THEMES[THEMES.index(name)],
    "board": _board,
    "rules": Rules,
    "first_click": FirstClick,
    "logic": lambda name: None if name is None else Logic(name),
    "left_chords": _switch,
    "question_marks": _switch,
    "verdicts": _switch,
    "guessing": Guessing,
    "fair_mentioned": _switch,
    "imported_as": _text,
    "rush_best": _score,
    "draft": _text,
}


def load(db: sqlite3.Connection) -> tuple[Settings, list[str]]:
    """The settings, and the names of those that were out of range and have their default instead."""
    values: dict[str, Any] = {}
    rejected = []
    for name, text in db.execute("SELECT name, value FROM settings"):
        if name in _READERS:
            try:
                values[name] = _READERS[name](json.loads(text))
            except (ValueError, TypeError):
                rejected.append(name)
    return Settings(**values), rejected


def differences(old: Settings, new: Settings) -> list[str]:
    return [field.name for field in fields(Settings) if getattr(old, field.name) != getattr(new, field.name)]


def save(db: sqlite3.Connection, settings: Settings, names: Collection[str]) -> None:
    """Write only the named settings, so that two running copies do not undo each other's changes."""
    for name in names:
        db.execute(
            "REPLACE INTO settings VALUES (?, ?)",
            (name, json.dumps(getattr(settings, name), default=astuple)),
        )
