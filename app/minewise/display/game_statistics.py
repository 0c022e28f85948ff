"""A game's statistics, each with a short explanation."""

from typing import NamedTuple

from minewise.engine.metrics import Metrics

_MEANINGS = {"3BV": "clicks needed", "3BV/s": "speed", "Clicks": "made", "IOE": "3BV per click"}


class Statistic(NamedTuple):
    """One statistic of a game, formatted for display."""

    name: str
    value: str
    meaning: str


def statistics_of(metrics: Metrics) -> list[Statistic]:
    """Return the main statistics of a game: 3BV, 3BV/s, clicks and IOE."""
    return [Statistic(name, value, _MEANINGS[name]) for name, value in metrics.figures if name in _MEANINGS]
