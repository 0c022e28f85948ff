"""The recent documents of the analysis board, each stored as text."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

MAX_DOCUMENTS = 20


class DocumentChange(NamedTuple):
    """A document's text before and after an edit. `old` is None for a new document."""

    old: str | None
    new: str


def recent(db: sqlite3.Connection) -> list[str]:
    """Return the documents, the most recently changed first."""
    query = "SELECT data FROM documents WHERE typeof(data) = 'text' ORDER BY rowid DESC"
    return [text for (text,) in db.execute(query)]


def save(db: sqlite3.Connection, change: DocumentChange) -> None:
    """Store a change, within a transaction.

    Only the exact text that was edited is replaced. If another instance has changed that document
    meanwhile, both versions are kept.
    """
    db.execute("DELETE FROM documents WHERE data IN (?, ?)", change)
    db.execute("INSERT INTO documents VALUES (?)", (change.new,))
    newest = "SELECT rowid FROM documents ORDER BY rowid DESC LIMIT ?"
    db.execute(f"DELETE FROM documents WHERE rowid NOT IN ({newest})", (MAX_DOCUMENTS,))


def add_as_oldest(db: sqlite3.Connection, texts: Sequence[str]) -> None:
    """Add imported documents as older than the existing ones, up to the limit of MAX_DOCUMENTS."""
    own = recent(db)
    merged = list(dict.fromkeys([*own, *texts]))[:MAX_DOCUMENTS]
    if merged != own:
        db.execute("DELETE FROM documents")
        db.executemany("INSERT INTO documents VALUES (?)", [(text,) for text in reversed(merged)])
