"""The data that bars and plots are drawn from."""

import math
from datetime import date, timedelta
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
    """A value for each day or each week that has one."""

    name: str
    period: str
    """Either "day" or "week"."""
    dates: list[date]
    values: list[float]


def date_ticks(first: date, last: date, most: int) -> dict[int, str]:
    """Return up to `most` evenly spaced days, as ordinals with their labels, starting with the first."""
    days = (last - first).days
    step = max(1, math.ceil(days / max(1, most - 1)))
    step = step if step < 7 else 7 * math.ceil(step / 7)
    ticks = (first + timedelta(offset) for offset in range(0, days + 1, step))
    return {day.toordinal(): f"{day:%b %Y}" if days > 300 else f"{day.day} {day:%b}" for day in ticks}


def round_ticks(low: float, high: float, min_step: float = 0.01) -> list[float]:
    """Return a few axis ticks that span `low` to `high`, in steps of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / _TICKS, min_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    last = max(1, math.ceil(high / step))
    first = min(last - 1, math.floor(low / step))
    return [round(n * step, 6) for n in range(first, last + 1)]
