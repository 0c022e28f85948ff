"""A game's figures, each with a few words on what it is."""

from typing import NamedTuple

from minewise.engine.metrics import Metrics

_MEANINGS = {"3BV": "clicks needed", "3BV/s": "speed", "Clicks": "made", "IOE": "efficiency"}


class Statistic(NamedTuple):
    """One figure of a game."""

    name: str
    value: str
    meaning: str


def figures_of(metrics: Metrics) -> list[Statistic]:
    return [Statistic(name, value, _MEANINGS[name]) for name, value in metrics.figures if name in _MEANINGS]
