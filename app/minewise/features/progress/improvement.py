"""Whether a player is improving, from their results day by day."""

from __future__ import annotations

from datetime import date, timedelta
from math import log, sqrt
from statistics import fmean, linear_regression, median

from minewise.storage.metrics_cache import Period

_RECENT_WEEKS = 8
_MIN_WINS = 12
_MIN_GAMES = 30
_MIN_Z = 2.8
"""The standard errors by which a trend must differ from none. Chance does that about once in a hundred."""
_MIN_CHANGE = 0.03
_LARGE_CHANGE = 0.15


def by_week(days: list[Period]) -> list[Period]:
    """Return the same games by weeks, each of which starts on a Monday."""
    weeks: dict[date, list[int | None]] = {}
    for start, results in days:
        weeks.setdefault(start - timedelta(start.weekday()), []).extend(results)
    return [Period(*week) for week in weeks.items()]


def describe_improvement(days: list[Period]) -> str:
    """Answer "Am I improving?" in one sentence, from the trend of the latest weeks with games."""
    weeks = by_week(days)[-_RECENT_WEEKS:]
    results = [result for week in weeks for result in week.results]
    times = [time for time in results if time]
    if len(times) < _MIN_WINS and len(results) < _MIN_GAMES:
        return f"It is too early to tell: that takes {_MIN_WINS} wins or {_MIN_GAMES} games."
    wins = [float(result is not None) for result in results]
    earlier_wins, recent_wins = _ends(wins)
    wins_more = _direction(wins) if len(results) >= _MIN_GAMES else 0
    rate = f"your win rate went from {fmean(earlier_wins):.0%} to {fmean(recent_wins):.0%}"
    faster = 0
    speed = ""
    steady = f"you win {len(times) / len(results):.0%} of your games"
    if len(times) >= _MIN_WINS:
        earlier, recent = _ends([time / 1000 for time in times])
        faster = -_direction([*map(log, times)])
        speed = f"your median time went from {median(earlier):.1f} s to {median(recent):.1f} s"
        steady += f", in about {median(times) / 1000:.1f} s"
        if not (faster or wins_more) and abs(log(median(recent) / median(earlier))) > _LARGE_CHANGE:
            return f"It is too early to tell: {speed}, but your times vary a lot."
    first_day = next(day.start for day in days if day.start >= weeks[0].start)
    since = f"since {first_day.day} {first_day:%B %Y}"
    if faster * wins_more < 0:
        return f"In part: {since}, {speed}, but {rate}."
    if not (faster or wins_more):
        return f"No clear change {since}: {steady}."
    changes = " and ".join(text for text, change in ((speed, faster), (rate, wins_more)) if change)
    return f"{'Yes' if faster + wins_more > 0 else 'No'}: {since}, {changes}."


def _ends(values: list[float]) -> tuple[list[float], list[float]]:
    """Return the first and the last third of the values."""
    third = max(1, len(values) // 3)
    return values[:third], values[-third:]


def _direction(values: list[float]) -> int:
    """Return 1 if a straight line through the values clearly rises, -1 if it clearly falls, and else 0."""
    count = len(values)
    slope, intercept = linear_regression(range(count), values)
    residual = sum((value - intercept - slope * index) ** 2 for index, value in enumerate(values)) / (
        count - 2
    )
    error = sqrt(12 * residual / (count**3 - count))
    if abs(slope) < max(_MIN_CHANGE / count, _MIN_Z * error):
        return 0
    return 1 if slope > 0 else -1
