"""A player's progress: which games it is drawn from, and the analysis of those that lack one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from minewise.engine.record import Origin, Record
from minewise.features.progress.findings import PlayedGame, Progress
from minewise.features.progress.game_metrics import VERSION, GameMetrics, analyse, from_json, to_json
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.games import DamagedGame, Kind, Result
from minewise.storage.metrics_cache import OWN, Source
from minewise.storage.store import Store

USUAL_GAMES = 100
_MAX_CELLS_AT_ONCE = 2500
"""A larger game is not measured as it ends, but only when the player asks for progress."""


class Selection(NamedTuple):
    """The games to add up."""

    kind: Kind
    sources: list[Source]
    last: int = USUAL_GAMES


def own_sources(imported_as: str | None) -> list[Source]:
    return OWN if imported_as is None else [*OWN, (Origin.IMPORTED, imported_as)]


class ProgressReport:
    """The selected games, as far as they are analysed. Making one blocks, and so does catching up."""

    def __init__(self, store: Store, selection: Selection) -> None:
        self._store = store
        self.selection = selection
        rows = store.games_with_metrics(*selection, VERSION)
        self._summaries = [row.summary for row in rows]
        self._analyses = {row.summary.id: metrics for row in rows if (metrics := from_json(row.metrics_json))}
        self.missing = [game.id for game in reversed(self._summaries) if game.id not in self._analyses]

    def catch_up(self, checkpoint: Checkpoint | None = None) -> Iterator[int]:
        """Analyse the missing games, and yield how many are done. One that is damaged is left out."""
        for done, game_id in enumerate(self.missing, 1):
            with suppress(DamagedGame):
                self._analyses[game_id] = _analyse_and_keep(
                    self._store, self._store.load(game_id), checkpoint
                )
            yield done
        self.missing = []

    @property
    def progress(self) -> Progress:
        analysed = (game for game in self._summaries if game.id in self._analyses)
        return Progress(
            [
                PlayedGame(one.result == Result.WON, one.time, one.bbbv, one.clicks, self._analyses[one.id])
                for one in analysed
            ]
        )


def cache_metrics_of(get_store: Callable[[], Store], record: Record, checkpoint: Checkpoint | None = None) -> None:
    """Analyse a game that has just ended, if it counts. A vast one waits until its progress is asked for."""
    if (record.origin, record.player) in OWN and record.board.cells <= _MAX_CELLS_AT_ONCE:
        _analyse_and_keep(get_store(), record, checkpoint)


def _analyse_and_keep(store: Store, record: Record, checkpoint: Checkpoint | None) -> GameMetrics:
    analysis = analyse(record, checkpoint)
    with suppress(StorageError):
        store.save_metrics(record.id, to_json(analysis), VERSION)
    return analysis
