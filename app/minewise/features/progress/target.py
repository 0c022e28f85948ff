"""A time that the player wants to reach on one kind of board."""

from __future__ import annotations

import re
from statistics import median

from minewise.coach.race import seconds
from minewise.features.progress.findings import Progress
from minewise.formats.challenge import MAX_TIME
from minewise.session.policy import Refused

_TIME = re.compile(r"(?:(\d{1,4}):(?=[0-5]\d\b))?(\d{1,6}(?:\.\d{1,3}|,\d{1,2})?)\s*s?", re.IGNORECASE)
_RECENT_WINS = 10


def parse_time(text: str) -> int:
    """Return the milliseconds in a text such as "45.5" or "1:30", or 0 if it is empty."""
    if not text:
        return 0
    match = _TIME.fullmatch(text)
    time = round(1000 * (60 * int(match[1] or 0) + float(match[2].replace(",", ".")))) if match else 0
    if not 0 < time <= MAX_TIME:
        raise Refused("Type a time such as 45 or 1:30.")
    return time


def describe_target(target: int, best: int | None, progress: Progress) -> str:
    """Say how near a target is, and which weakness stands between the player and it most."""
    times = [win.time for win in progress.wins[-_RECENT_WINS:]]
    if best is None and not times:
        return "You have no win here yet."
    if best is None:
        text = ""
    elif best <= target:
        text = f"Reached: your best is {seconds(best)}."
    else:
        text = f"{seconds(round(best, -1) - target)} to go from your best of {seconds(round(best, -1))}."
    usual = median(times) if times else 0
    if usual > target:
        text += f" Your latest wins take {usual / 1000:.1f} s."
        if finding := progress.costliest_in_time:
            gain = finding.share * usual / 1000
            text += f" Working on {finding.name} would bring it closest, by about {gain:.1f} s."
    return text.strip() or "Your latest wins are within it."
