"""The changes that an instance has made and not yet written."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage.documents import DocumentChange
from minewise.storage.games import LazySummary, Result


class SavedGame(NamedTuple):
    """A game to be written."""

    outline: LazySummary
    record: Record
    """It may go on past the outline, which stays at the first loss."""
    on_screen: bool

    @property
    def is_started(self) -> bool:
        return self.outline.brief.result != Result.READY


@dataclass
class Changes:
    """Changes to be written together, all or none."""

    games: dict[str, SavedGame] = field(default_factory=dict)
    """By id, the one that was changed last at the end."""
    settings: dict[str, object] = field(default_factory=dict)
    documents: list[DocumentChange] = field(default_factory=list)
    rush_score: int = 0
    played_last: str | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.settings or self.holds_play)

    @property
    def holds_play(self) -> bool:
        """Whether there is more than blank boards and settings."""
        return bool(any(game.is_started for game in self.games.values()) or self.documents or self.rush_score)

    @property
    def started_games(self) -> list[Entry]:
        return [
            Entry(game.record, game.outline.brief.result == Result.ABANDONED)
            for game in self.games.values()
            if game.is_started
        ]

    def add(self, newer: Changes) -> None:
        """Take in changes that were made after these."""
        for game_id, game in newer.games.items():
            self.games.pop(game_id, None)
            self.games[game_id] = game
        self.settings |= newer.settings
        for change in newer.documents:
            if self.documents and self.documents[-1].new == change.old:
                change = DocumentChange(self.documents.pop().old, change.new)
            self.documents.append(change)
        self.rush_score = max(self.rush_score, newer.rush_score)
        self.played_last = newer.played_last or self.played_last
