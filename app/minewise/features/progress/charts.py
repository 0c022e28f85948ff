"""What bars and plots are drawn from."""

import math
from typing import NamedTuple

_TICKS = 4


class Line(NamedTuple):
    """A figure with its label and a bar from 0 to 1. Without a value, the label is a sentence."""

    label: str
    value: str = ""
    bar: float = 0.0


class Trend(NamedTuple):
    """A moving average, by the number of the game in which each of its windows ends."""

    title: str
    games: list[int]
    means: list[float]


def round_ticks(low: float, high: float, least_step: float = 0.01) -> list[float]:
    """A few multiples of 1, 2 or 5 times a power of ten, which take in both ends."""
    rough = max((high - low) / _TICKS, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [round(n * step, 6) for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
