"""Converting stored dates to the player's local time."""

from datetime import datetime, timedelta


def local_time(date: int) -> datetime:
    """Return the local time of a date in milliseconds since 1970, or UTC if the system cannot tell.

    Windows has no local time for dates after the year 3000, which an imported replay may claim.
    """
    try:
        return datetime.fromtimestamp(date / 1000)
    except (OSError, OverflowError, ValueError):
        return datetime(1970, 1, 1) + timedelta(milliseconds=date)
