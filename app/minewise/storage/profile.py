"""Reads and merges the profile, which is everything stored besides games, for export and import."""

from __future__ import annotations

import sqlite3
from collections import Counter

from minewise.formats.profile import Profile, SavedAnswer, SavedDrill
from minewise.storage import documents, drills, races, scores, settings
from minewise.storage.drills import last_answered


def read(db: sqlite3.Connection) -> Profile:
    """Return the stored settings, best rush score, drills, answers, documents and races."""
    return Profile(
        settings.chosen(db),
        scores.best_rush(db),
        drills.saved(db),
        drills.answers(db),
        documents.recent(db),
        races.saved(db),
    )


def merge(db: sqlite3.Connection, profile: Profile) -> None:
    """Merge an imported profile into the stored one, within a transaction. Repeating this has no effect."""
    settings.add_missing(db, profile.settings)
    scores.record_rush(db, profile.best_rush)
    races.add(db, profile.races)
    documents.add_as_oldest(db, profile.documents)
    new_answers = Counter(profile.answers) - Counter(drills.answers(db))
    db.executemany(
        f"INSERT INTO answers VALUES ({_placeholders(SavedAnswer._fields)})", new_answers.elements()
    )
    own = {drill.position: last_answered(drill.streak, drill.due) for drill in drills.saved(db)}
    newer = [
        drill
        for drill in profile.drills
        if drill.position not in own or last_answered(drill.streak, drill.due) > own[drill.position]
    ]
    db.executemany(f"REPLACE INTO drills VALUES ({_placeholders(SavedDrill._fields)})", newer)


def _placeholders(columns: tuple[str, ...]) -> str:
    return ", ".join("?" * len(columns))
