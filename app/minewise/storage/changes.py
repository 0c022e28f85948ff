"""The changes that an instance has made and not yet written."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from minewise.engine.record import Record
from minewise.formats.export import Entry
from minewise.storage.documents import DocumentChange
from minewise.storage.games import LazySummary, Result


class SavedGame(NamedTuple):
    """A game that is queued to be written."""

    lazy_summary: LazySummary
    record: Record
    """The full record. After an undo it can continue past the summary, which stops at the first loss."""
    on_screen: bool

    @property
    def is_started(self) -> bool:
        return self.lazy_summary.brief.result != Result.READY


@dataclass
class Changes:
    """A batch of changes that is written in one transaction."""

    games: dict[str, SavedGame] = field(default_factory=dict)
    """The games by id, with the most recently changed one last."""
    settings: dict[str, object] = field(default_factory=dict)
    documents: list[DocumentChange] = field(default_factory=list)
    rush_score: int = 0
    played_last: str | None = None
    """The id of the game in which the latest move was made, if any."""

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.settings or self.has_player_data)

    @property
    def has_player_data(self) -> bool:
        """True if there is anything to save besides unstarted games and settings."""
        return bool(any(game.is_started for game in self.games.values()) or self.documents or self.rush_score)

    @property
    def started_games(self) -> list[Entry]:
        """The games that have been started, as entries for an export."""
        return [
            Entry(game.record, game.lazy_summary.brief.result == Result.ABANDONED)
            for game in self.games.values()
            if game.is_started
        ]

    def add(self, newer: Changes) -> None:
        """Merge in changes that were made after these. Consecutive edits of a document become one."""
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
