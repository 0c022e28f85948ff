"""Stored drills, their repetition schedule, and the player's answers."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace

from minewise.engine.record import LAST_DATE, Record
from minewise.engine.view import View
from minewise.formats.profile import SavedAnswer, SavedDrill
from minewise.storage import games
from minewise.storage.database import transaction

_MINUTE = 60_000
_DAY = 86_400_000
REPEAT_INTERVALS_MS = (2 * _MINUTE, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY, 60 * _DAY)
"""The time until a drill is due again, indexed by how many times in a row it has been solved."""
_VALID_DRILL = (
    "typeof(position) = 'text' AND typeof(topic) = 'text' AND typeof(game) = 'text' "
    f"AND typeof(streak) = 'integer' AND streak BETWEEN 0 AND {LAST_DATE} "
    f"AND typeof(due) = 'integer' AND due BETWEEN 0 AND {LAST_DATE}"
)
_VALID_ANSWER = (
    "typeof(topic) = 'text' AND solved IN (0, 1) AND lesson IN (0, 1) "
    f"AND typeof(time) = 'integer' AND time BETWEEN 0 AND {LAST_DATE} "
    f"AND typeof(date) = 'integer' AND date BETWEEN 0 AND {LAST_DATE}"
)
_OWN_GAME = "(origin != 'imported' OR player IS :own_name)"
"""An SQL condition: the player played the game, either here or under their name in another program."""


@dataclass(frozen=True)
class Drill:
    """A position to practise on, with its spaced repetition schedule."""

    view: View
    topic: str
    streak: int = 0
    """How many times in a row it has been solved."""
    due: int = 0
    """When it is next due, in milliseconds since 1970. It is 0 if it has never been answered."""

    def answered(self, right: bool, now: int) -> Drill:
        """Return a copy that is rescheduled after a right or wrong answer at the time `now`."""
        streak = self.streak + 1 if right else 0
        return replace(self, streak=streak, due=now + _interval_after(streak))


def _interval_after(streak: int) -> int:
    return REPEAT_INTERVALS_MS[min(streak, len(REPEAT_INTERVALS_MS) - 1)]


def last_answered(streak: int, due: int) -> int:
    """Return the date of a drill's latest answer, worked out from its schedule, or 0 if it has none."""
    return due - _interval_after(streak) if due else 0


def _position(view: View) -> str:
    """Return the text that a position is stored as: the mine count, followed by the rows."""
    return " ".join([str(view.board.mines), *view.rows])


def undrilled_games(db: sqlite3.Connection, limit: int, max_cells: int, own_name: str | None) -> list[Record]:
    """Return the player's newest games that have not been searched for drills yet.

    A damaged game is marked as searched and left out.
    """
    rows = db.execute(
        "SELECT id FROM games WHERE NOT drilled AND seat IS NULL AND result NOT IN ('ready', 'unfinished') "
        f"AND width * height <= :max_cells AND {_OWN_GAME} ORDER BY play_order DESC LIMIT :limit",
        {"max_cells": max_cells, "limit": limit, "own_name": own_name},
    ).fetchall()
    records = []
    for (game_id,) in rows:
        try:
            records.append(games.load(db, game_id))
        except games.DamagedGame:
            add(db, game_id, [])
    return records


def add(db: sqlite3.Connection, game_id: str, drills: list[Drill]) -> None:
    """Store the drills found in a game, and mark it as searched. A known drill keeps its schedule."""
    with transaction(db):
        rows = [(_position(drill.view), drill.topic, drill.streak, drill.due, game_id) for drill in drills]
        db.executemany(
            "INSERT INTO drills VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (position) DO UPDATE SET game = excluded.game",
            rows,
        )
        db.execute("UPDATE games SET drilled = 1 WHERE id = ?", (game_id,))


def delete_of_game(db: sqlite3.Connection, game_id: str) -> None:
    """Delete the drills that came from a game."""
    db.execute("DELETE FROM drills WHERE game = ?", (game_id,))


def due(db: sqlite3.Connection, now_ms: int, own_name: str | None) -> list[Drill]:
    """Return the drills from the player's games that are due: repeats first, then those that are new.

    Up to database version 4, a drill did not name its game. It is due if it has been answered, and
    otherwise once a new search has found its game.
    """
    drills = []
    query = (
        f"SELECT position, topic, streak, due FROM drills WHERE due <= :now AND {_VALID_DRILL} "
        f"AND ((game = '' AND due > 0) OR EXISTS (SELECT 1 FROM games WHERE id = game AND {_OWN_GAME})) "
        "ORDER BY due = 0, due, rowid"
    )
    for position, *rest in db.execute(query, {"now": now_ms, "own_name": own_name}):
        with suppress(ValueError):
            mines, *rows = position.split()
            drills.append(Drill(View.from_rows(rows, int(mines)), *rest))
    return drills


def add_answer(db: sqlite3.Connection, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
    """Store an answer, and schedule its drill again. `lesson` says that the answer completes a lesson."""
    now = games.now_ms()
    position = _position(drill.view)
    with transaction(db):
        db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", (drill.topic, solved, time_ms, lesson, now))
        # The stored streak counts, since another instance may have changed it after `drill` was read.
        query = f"SELECT streak FROM drills WHERE position = ? AND {_VALID_DRILL}"
        for (streak,) in db.execute(query, (position,)).fetchall():
            scheduled = replace(drill, streak=streak).answered(solved, now)
            update = "UPDATE drills SET streak = ?, due = ? WHERE position = ?"
            db.execute(update, (scheduled.streak, scheduled.due, position))


def saved(db: sqlite3.Connection) -> list[SavedDrill]:
    """Return every drill, due or not."""
    return list(
        map(SavedDrill._make, db.execute(f"SELECT * FROM drills WHERE {_VALID_DRILL} ORDER BY rowid"))
    )


def answers(db: sqlite3.Connection) -> list[SavedAnswer]:
    """Return every valid answer, oldest first."""
    query = f"SELECT * FROM answers WHERE {_VALID_ANSWER} ORDER BY rowid"
    return list(map(SavedAnswer._make, db.execute(query)))


def solved_lessons(db: sqlite3.Connection) -> set[str]:
    """Return the topics of the lessons that the player has completed."""
    return {topic for (topic,) in db.execute("SELECT DISTINCT topic FROM answers WHERE solved AND lesson")}


def any_answered(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM answers").fetchone() is not None
