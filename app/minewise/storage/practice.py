"""Stored drills, and how the player did at them."""

from __future__ import annotations

import sqlite3
from contextlib import suppress

from minewise.coach.drills import MAX_DRILL_CELLS, Drill
from minewise.engine.record import Record
from minewise.engine.view import View
from minewise.storage import games
from minewise.storage.database import transaction


def _position(view: View) -> str:
    return " ".join([str(view.board.mines), *view.rows])


def undrilled_games(db: sqlite3.Connection, most: int) -> list[Record]:
    """The newest games that have not been searched for drills yet."""
    rows = db.execute(
        "SELECT id FROM games WHERE NOT drilled AND seat IS NULL AND result NOT IN ('ready', 'unfinished') "
        "AND width * height <= ? ORDER BY date DESC LIMIT ?",
        (MAX_DRILL_CELLS, most),
    ).fetchall()
    records = []
    for (game_id,) in rows:
        with suppress(games.DamagedGame):
            records.append(games.load(db, game_id))
    return records


def add(db: sqlite3.Connection, game_id: str, drills: list[Drill]) -> None:
    with transaction(db):
        rows = [(_position(drill.view), drill.topic, drill.streak, drill.due) for drill in drills]
        db.executemany("INSERT OR IGNORE INTO drills VALUES (?, ?, ?, ?)", rows)
        db.execute("UPDATE games SET drilled = 1 WHERE id = ?", (game_id,))


def due(db: sqlite3.Connection, now: int, most: int) -> list[Drill]:
    """Repeats first, then the drills that are new."""
    drills = []
    query = "SELECT * FROM drills WHERE due <= ? ORDER BY due = 0, due, rowid LIMIT ?"
    for position, *rest in db.execute(query, (now, most)):
        with suppress(ValueError):
            mines, *rows = position.split()
            drills.append(Drill(View.from_rows(rows, int(mines)), *rest))
    return drills


def note_answer(db: sqlite3.Connection, drill: Drill, solved: bool, time: int) -> None:
    """A lesson's position is not among the stored drills, so only its answer is kept."""
    with transaction(db):
        db.execute("INSERT INTO answers VALUES (?, ?, ?)", (drill.topic, solved, time))
        update = "UPDATE drills SET streak = ?, due = ? WHERE position = ?"
        db.execute(update, (drill.streak, drill.due, _position(drill.view)))


def solved_topics(db: sqlite3.Connection) -> set[str]:
    return {topic for (topic,) in db.execute("SELECT DISTINCT topic FROM answers WHERE solved")}
