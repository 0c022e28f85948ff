"""Sentences for what storage reports."""

from __future__ import annotations

from minewise.storage.trouble import DatabaseSetAside, NotSaving, SavedGameDamaged, SettingsReset, Trouble


def describe(trouble: Trouble) -> str:
    match trouble:
        case NotSaving(error):
            return f"Games and settings are not being saved: {error}."
        case DatabaseSetAside(name):
            return f"The database was damaged. It is kept as {name}, and a new one has been started."
        case SavedGameDamaged():
            return "The saved game is damaged and cannot be resumed. Your other games are not affected."
        case SettingsReset(names):
            return f"A saved setting was out of range and is back at its default: {', '.join(names)}."
