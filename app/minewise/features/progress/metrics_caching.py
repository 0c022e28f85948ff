"""Caching a game's metrics, so that the progress report need not analyse it again."""

from collections.abc import Callable
from contextlib import suppress

from minewise.engine.record import Record
from minewise.features.progress.game_metrics import VERSION, GameMetrics, analyse, to_json
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.metrics_cache import OWN
from minewise.storage.store import Store

_MAX_CELLS_AT_ONCE = 2500
"""A game on a larger board is not analysed when it ends, but only when the player opens their progress."""


def cache_metrics_of(
    get_store: Callable[[], Store], record: Record, checkpoint: Checkpoint | None = None
) -> None:
    """Analyse a game that has just ended and cache its metrics, if it counts towards progress."""
    if (record.origin, record.player) in OWN and record.board.cells <= _MAX_CELLS_AT_ONCE:
        cache_metrics(get_store(), record.id, analyse(record, checkpoint))


def cache_metrics(store: Store, game_id: str, metrics: GameMetrics) -> None:
    """Cache a game's metrics if that is possible. They can always be computed again."""
    with suppress(StorageError):
        store.save_metrics(game_id, to_json(metrics), VERSION)
