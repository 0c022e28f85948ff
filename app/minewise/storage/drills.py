"""Stored drills, and how the player did at them."""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from typing import TYPE_CHECKING

from minewise.engine.record import Record
from minewise.engine.view import View
from minewise.storage import games
from minewise.storage.database import transaction

if TYPE_CHECKING:
    from minewise.coach.drills import Drill


def _position(view: View) -> str:
    return " ".join([str(view.board.mines), *view.rows])


def undrilled_games(db: sqlite3.Connection, limit: int, max_cells: int) -> list[Record]:
    """The newest games that have not been searched for drills yet."""
    rows = db.execute(
        "SELECT id FROM games WHERE NOT drilled AND seat IS NULL AND result NOT IN ('ready', 'unfinished') "
        "AND width * height <= ? ORDER BY date DESC LIMIT ?",
        (max_cells, limit),
    ).fetchall()
    records = []
    for (game_id,) in rows:
        try:
            records.append(games.load(db, game_id))
        except games.DamagedGame:
            add(db, game_id, [])
    return records


def add(db: sqlite3.Connection, game_id: str, drills: list[Drill]) -> None:
    with transaction(db):
        rows = [(_position(drill.view), drill.topic, drill.streak, drill.due) for drill in drills]
        db.executemany("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?)", rows)
        db.execute("UPDATE games SET drilled = 1 WHERE id = ?", (game_id,))


def due(db: sqlite3.Connection, now_ms: int) -> list[Drill]:
    """The drills that are due: repeats first, then those that are new."""
    from minewise.coach.drills import Drill  # It brings the solver, which the launch does without.

    drills = []
    query = (
        "SELECT * FROM drills WHERE due <= ? AND typeof(position) = 'text' AND typeof(topic) = 'text' "
        "AND typeof(streak) = 'integer' AND streak >= 0 ORDER BY due = 0, due, rowid"
    )
    for position, *rest in db.execute(query, (now_ms,)):
        with suppress(ValueError):
            mines, *rows = position.split()
            drills.append(Drill(View.from_rows(rows, int(mines)), *rest))
    return drills


def add_answer(db: sqlite3.Connection, drill: Drill, *, solved: bool, time_ms: int, lesson: bool) -> None:
    """Keep an answer, and when its drill is due again. `lesson` says that it completes one."""
    with transaction(db):
        db.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?)",
            (drill.topic, solved, time_ms, lesson, games.now_ms()),
        )
        update = "UPDATE drills SET streak = ?, due = ? WHERE position = ?"
        db.execute(update, (drill.streak, drill.due, _position(drill.view)))


def solved_lessons(db: sqlite3.Connection) -> set[str]:
    return {topic for (topic,) in db.execute("SELECT DISTINCT topic FROM answers WHERE solved AND lesson")}


def any_answered(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM answers").fetchone() is not None
