"""Best scores. A score is only ever raised, so no instance can replace a better one."""

import sqlite3

_RUSH = "rush"
_VALID = "typeof(best) = 'integer' AND best >= 0"


def best_rush(db: sqlite3.Connection) -> int:
    """Return the best puzzle rush score, or 0 if there is none."""
    row = db.execute(f"SELECT best FROM scores WHERE name = ? AND {_VALID}", (_RUSH,)).fetchone()
    return int(row[0]) if row else 0


def record_rush(db: sqlite3.Connection, score: int) -> None:
    """Store the score if it is the best so far. Call this within a transaction."""
    if score > best_rush(db):
        db.execute("REPLACE INTO scores VALUES (?, ?)", (_RUSH, score))
