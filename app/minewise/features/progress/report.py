"""Selects the games for a player's progress report, and computes the metrics that are not cached yet."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minewise.engine.record import Origin, Record
from minewise.features.progress.findings import PlayedGame, Progress
from minewise.features.progress.game_metrics import VERSION, GameMetrics, analyse, from_json
from minewise.features.progress.metrics_caching import cache_metrics
from minewise.parallel import parallel_map
from minewise.solver.budget import Checkpoint
from minewise.storage.games import DamagedGame, Kind, Result
from minewise.storage.metrics_cache import OWN, Source
from minewise.storage.store import Store

DEFAULT_GAME_COUNT = 100
_MIN_GAMES_PER_JOB = 20
"""Starting a process takes about as long as analysing half this many games."""


class Selection(NamedTuple):
    """Which games to report on: the `last` most recent ones of a kind, from the given sources."""

    kind: Kind
    sources: list[Source]
    last: int = DEFAULT_GAME_COUNT


def own_sources(imported_as: str | None) -> list[Source]:
    """Return the sources of the player's own games, including any replays imported under their name."""
    return OWN if imported_as is None else [*OWN, (Origin.IMPORTED, imported_as)]


class ProgressReport:
    """The selected games and their metrics. Creating a report blocks, as does `compute_missing_metrics`."""

    def __init__(self, store: Store, selection: Selection) -> None:
        self._store = store
        self.selection = selection
        rows = store.games_with_metrics(*selection, VERSION)
        self._summaries = [row.summary for row in rows]
        self._metrics = {row.summary.id: metrics for row in rows if (metrics := from_json(row.metrics_json))}
        self.missing = [game.id for game in reversed(self._summaries) if game.id not in self._metrics]
        """The ids of the games that have no cached metrics, newest first."""

    def compute_missing_metrics(
        self, checkpoint: Checkpoint | None = None, *, cores: int = 1
    ) -> Iterator[int]:
        """Analyse the games in `missing`, and yield the number done after each. Skip damaged games."""
        jobs = min(cores, len(self.missing) // _MIN_GAMES_PER_JOB)
        results = parallel_map(partial(_analyse_if_intact, checkpoint), map(self._load, self.missing), jobs)
        for done, (game_id, metrics) in enumerate(zip(self.missing, results, strict=True), 1):
            if metrics:
                self._metrics[game_id] = metrics
                cache_metrics(self._store, game_id, metrics)
            yield done
        self.missing = []

    def _load(self, game_id: str) -> Record | None:
        with suppress(DamagedGame):
            return self._store.load(game_id)
        return None

    @property
    def progress(self) -> Progress:
        """The totals and findings for the games that have metrics so far."""
        analysed = (game for game in self._summaries if game.id in self._metrics)
        return Progress(
            [
                PlayedGame(
                    game.result == Result.WON, game.time, game.bbbv, game.clicks, self._metrics[game.id]
                )
                for game in analysed
            ]
        )


def _analyse_if_intact(checkpoint: Checkpoint | None, record: Record | None) -> GameMetrics | None:
    return analyse(record, checkpoint) if record else None
