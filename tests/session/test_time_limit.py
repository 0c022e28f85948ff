"""The time limit on solver work."""

from itertools import count

from minewise.session.time_limit import time_limit


def test_a_time_limit_still_lets_its_job_be_cancelled():
    calls = count()
    time_limit(60, lambda: next(calls))()
    assert next(calls) == 1
