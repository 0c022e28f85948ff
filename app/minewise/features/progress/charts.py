"""The data that bars and plots are drawn from."""

import math
from typing import NamedTuple

_TICKS = 4


class Line(NamedTuple):
    """A labelled value with a bar whose length is from 0 to 1.

    If the value is empty, the label is a sentence.
    """

    label: str
    value: str = ""
    bar: float = 0.0


class Trend(NamedTuple):
    """A moving average. `means[i]` is the mean of the window that ends at game number `games[i]`."""

    name: str
    averaging: str
    """What each point stands for, such as "mean of 5 wins"."""
    games: list[int]
    means: list[float]


def round_ticks(low: float, high: float, min_step: float = 0.01) -> list[float]:
    """Return a few axis ticks that span `low` to `high`, in steps of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / _TICKS, min_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(high / step))
    return [round(n * step, 6) for n in range(first, last + 1)]
