"""Whether a player is improving, from their results day by day."""

from __future__ import annotations

from datetime import date, timedelta
from math import log, sqrt
from statistics import fmean, median

from minewise.storage.metrics_cache import Period

_RECENT_WEEKS = 8
_MIN_WINS = 12
_MIN_GAMES = 30
_MIN_Z = 2.6
"""The standard errors by which two halves must differ. Chance does that about once in a hundred."""
_MIN_CHANGE = 0.03


def by_week(days: list[Period]) -> list[Period]:
    """Return the same games by weeks, each of which starts on a Monday."""
    weeks: dict[date, list[int | None]] = {}
    for start, results in days:
        weeks.setdefault(start - timedelta(start.weekday()), []).extend(results)
    return [Period(*week) for week in weeks.items()]


def describe_improvement(days: list[Period]) -> str:
    """Answer "Am I improving?" in one sentence, by comparing the halves of the latest weeks with games."""
    weeks = by_week(days)[-_RECENT_WEEKS:]
    results = [result for week in weeks for result in week.results]
    times = [time for time in results if time]
    if len(times) < _MIN_WINS and len(results) < _MIN_GAMES:
        return f"It is too early to tell: that takes {_MIN_WINS} wins or {_MIN_GAMES} games."
    earlier_wins, recent_wins = _halves([float(result is not None) for result in results])
    wins_more = _direction(earlier_wins, recent_wins) if len(results) >= _MIN_GAMES else 0
    rate = f"your win rate went from {fmean(earlier_wins):.0%} to {fmean(recent_wins):.0%}"
    faster = 0
    speed = ""
    steady = f"you win {len(times) / len(results):.0%} of your games"
    if len(times) >= _MIN_WINS:
        earlier, recent = _halves([time / 1000 for time in times])
        faster = -_direction([*map(log, earlier)], [*map(log, recent)])
        speed = f"your median time went from {median(earlier):.1f} s to {median(recent):.1f} s"
        steady += f", in about {median(times) / 1000:.1f} s"
    first_day = next(day.start for day in days if day.start >= weeks[0].start)
    since = f"since {first_day.day} {first_day:%B %Y}"
    if faster * wins_more < 0:
        return f"In part: {since}, {speed}, but {rate}."
    if not (faster or wins_more):
        return f"No clear change {since}: {steady}."
    changes = " and ".join(text for text, change in ((speed, faster), (rate, wins_more)) if change)
    return f"{'Yes' if faster + wins_more > 0 else 'No'}: {since}, {changes}."


def _halves(values: list[float]) -> tuple[list[float], list[float]]:
    return values[: len(values) // 2], values[len(values) // 2 :]


def _direction(earlier: list[float], recent: list[float]) -> int:
    """Return 1 if the recent values are clearly higher, -1 if they are clearly lower, and otherwise 0."""
    change = fmean(recent) - fmean(earlier)
    error = sqrt(_variance(earlier) / len(earlier) + _variance(recent) / len(recent))
    if abs(change) < max(_MIN_CHANGE, _MIN_Z * error):
        return 0
    return 1 if change > 0 else -1


def _variance(values: list[float]) -> float:
    """Return the sample variance. The standard library's is exact, and slow for a long history."""
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)
