"""Sentences for what storage reports."""

from __future__ import annotations

from minewise.coach.words import counted
from minewise.storage import events


def describe(storage_event: events.StorageEvent) -> str:
    match storage_event:
        case events.NotSaving(error):
            return f"Games and settings are not being saved: {error}."
        case events.SavingAgain():
            return "Saving works again, and nothing was lost."
        case events.Rescued():
            return _rescued(storage_event)
        case events.DatabaseReplaced():
            return "The database was replaced or removed by another program. Saving goes on in the new one."
        case events.DatabaseMissing():
            return _missing(storage_event)
        case events.DoubtfulLog(kept_as):
            return (
                "An earlier release left unsaved changes, which may not belong to this database. "
                f"If games are missing, run minewise import on {kept_as} in the data folder."
            )
        case events.SavedGameDamaged():
            return "The saved game is damaged and cannot be resumed. Your other games are not affected."
        case events.SettingsReset(names):
            return f"A saved setting was out of range and is back at its default: {', '.join(names)}."


def _missing(loss: events.DatabaseMissing) -> str:
    state = "is empty" if loss.is_empty else "is missing from the data folder"
    source = loss.old_files[-1] if loss.old_files else "BACKUP"
    return (
        f"The database, minewise.db, {state}: any earlier games, settings and drills are missing. "
        f"To bring them back, run minewise import {source}"
    )


def _rescued(found: events.Rescued) -> str:
    games = counted(found.games, "game")
    settings = counted(found.settings, "setting")
    saved = f"{games}, {settings} and {counted(found.drills, 'drill')}"
    kept = f"It is kept as {found.kept_as}." if found.kept_as else "It is left as it is."
    return f"The database was damaged. Rescued: {saved}. Not rescued: {games_lost(found)}. {kept}"


def games_lost(found: events.Rescued) -> str:
    return counted(found.games_lost, "game") + (", and any in the part cut off" if found.cut_short else "")


def describe_unsaved(unsaved: events.GamesUnsaved) -> str:
    what = f"{counted(unsaved.count, 'game')} could not be saved in the database: {unsaved.cause}"
    if unsaved.path is None:
        return f"{what}. No other place could be written either, so the latest moves are lost"
    return f"{what}. Written to {unsaved.path} instead, which minewise import reads"
