"""The player's profile in the header of a full export: settings, training progress and editor documents."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from minewise.formats.challenge import clean_name
from minewise.formats.errors import FormatError
from minewise.formats.text import plain

_MAX_NUMBER = 2**53


class SavedDrill(NamedTuple):
    """A drill and its state in the spaced repetition schedule."""

    position: str
    """The mine total followed by the rows, separated by spaces."""
    pattern: str
    streak: int
    due: int
    game: str
    """The id of the game that the drill was taken from, or "" if unknown."""


class SavedAnswer(NamedTuple):
    """One answer given in a drill or a lesson."""

    pattern: str
    solved: int
    time: int
    lesson: int
    """1 if the answer completed a lesson of the course."""
    date: int


class SavedRace(NamedTuple):
    """A rival's try at a board, and the player's own first try at it."""

    board: str
    """A digest of the board's mines."""
    name: str
    game: str
    """The id of the player's first try."""
    time: int
    won: int
    """1 if the rival cleared the board."""


class Profile(NamedTuple):
    """Everything in a player's history other than the games."""

    settings: Mapping[str, object]
    """The settings that the player has explicitly chosen, as JSON values."""
    best_rush: int
    drills: Sequence[SavedDrill]
    answers: Sequence[SavedAnswer]
    documents: Sequence[str]
    races: Sequence[SavedRace] = ()

    @classmethod
    def from_header(cls, header: Mapping[str, Any]) -> Profile:
        """Build a profile from an export header, in which any key may be missing."""
        drills = [SavedDrill(*row) for row in _rows(header, "drills", (str, str, int, int, str))]
        answers = [SavedAnswer(*row) for row in _rows(header, "answers", (str, int, int, int, int))]
        races = [SavedRace(*row) for row in _rows(header, "races", (str, str, str, int, int))]
        return cls(
            _checked(header.get("settings", {}), dict, "settings"),
            _checked(header.get("best_rush", 0), int, "best_rush"),
            [drill._replace(pattern=plain(drill.pattern)) for drill in drills],
            [answer._replace(pattern=plain(answer.pattern)) for answer in answers],
            [_checked(text, str, "documents") for text in _list(header, "documents")],
            [race._replace(name=clean_name(race.name)) for race in races],
        )


def _list(header: Mapping[str, Any], key: str) -> list[Any]:
    return list(_checked(header.get(key, []), list, key))


def _rows(header: Mapping[str, Any], key: str, types: tuple[type, ...]) -> list[list[Any]]:
    """Return the list of rows under `key`, after checking that each row's values have the given types."""
    rows = _list(header, key)
    for row in rows:
        if len(_checked(row, list, key)) != len(types):
            raise _invalid(row, key)
        for value, expected in zip(row, types, strict=True):
            _checked(value, expected, key)
    return rows


def _checked(value: Any, expected: type, key: str) -> Any:
    """Return the value if it has the expected type and fits in the database. Otherwise raise FormatError."""
    if type(value) is not expected:
        raise _invalid(value, key)
    if isinstance(value, int) and not 0 <= value < _MAX_NUMBER:
        raise _invalid(value, key)
    if isinstance(value, str) and not value.isprintable():
        raise _invalid(value, key)
    return value


def _invalid(value: object, key: str) -> FormatError:
    return FormatError(f"the header's {key} cannot hold {json.dumps(value)[:40]}")
