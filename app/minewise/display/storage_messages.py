"""Messages for the player about storage problems."""

from __future__ import annotations

from minewise.coach.words import counted
from minewise.storage import events


def describe(storage_event: events.StorageEvent) -> str:
    """Return the message for a storage event."""
    match storage_event:
        case events.NotSaving(error):
            return f"Games and settings are not being saved: {error}."
        case events.SavingAgain():
            return "Saving works again, and nothing was lost."
        case events.Rescued():
            return _describe_rescue(storage_event)
        case events.DatabaseReplaced():
            return "The database was replaced or removed by another program. Saving continues in the new one."
        case events.DatabaseMissing():
            return _describe_missing(storage_event)
        case events.DoubtfulLog(kept_as):
            return (
                "An earlier release left unsaved changes, which may not belong to this database. "
                f"If games are missing, run minewise import on {kept_as} in the data folder."
            )
        case events.SavedGameDamaged():
            return "The saved game is damaged and cannot be resumed. Your other games are not affected."
        case events.SettingsReset(names):
            return f"A saved setting was out of range and was reset to its default: {', '.join(names)}."


def _describe_missing(loss: events.DatabaseMissing) -> str:
    state = "is empty" if loss.is_empty else "is missing from the data folder"
    source = loss.old_files[-1] if loss.old_files else "BACKUP"
    return (
        f"The database, minewise.db, {state}: any earlier games, settings and drills are missing. "
        f"To restore them, run minewise import {source}"
    )


def _describe_rescue(rescued: events.Rescued) -> str:
    games = counted(rescued.games, "game")
    settings = counted(rescued.settings, "setting")
    saved = f"{games}, {settings} and {counted(rescued.drills, 'drill')}"
    kept = f"It is kept as {rescued.kept_as}." if rescued.kept_as else "It is left as it is."
    return f"The database was damaged. Rescued: {saved}. Not rescued: {games_lost(rescued)}. {kept}"


def games_lost(rescued: events.Rescued) -> str:
    """Return a phrase for the games that could not be rescued from a damaged database."""
    lost = counted(rescued.games_lost, "game")
    return f"{lost}, and any in the part cut off" if rescued.is_truncated else lost


def describe_unsaved(unsaved: events.GamesUnsaved) -> str:
    """Return the exit message about games that could not be saved. It has no final full stop."""
    what = f"{counted(unsaved.count, 'game')} could not be saved in the database: {unsaved.cause}"
    if unsaved.path is None:
        return f"{what}. No other place could be written either, so the latest moves are lost"
    return f"{what}. Written to {unsaved.path} instead, which minewise import reads"
