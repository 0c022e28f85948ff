"""The rows of the table, and what the benchmarks share."""

import os
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from minewise.storage.autosaver import Autosaver

QUICK = "--quick" in sys.argv
"""True to take fewer samples, which gives rougher results."""


class Row(NamedTuple):
    measure: str
    result: str
    beside: str = ""
    limit: str = ""
    met: bool | None = None
    target: str = ""
    reached: bool | None = None

    def __str__(self):
        limit = self.limit + " **missed**" * (self.met is False)
        target = self.target + " met" * bool(self.reached)
        return f"| {self.measure} | {self.result} | {self.beside} | {limit} | {target} |"


def ms(seconds):
    return f"{seconds * 1000:.{0 if seconds > 0.1 else 1 if seconds > 0.002 else 2}f} ms"


def within(measure, ours, peer, peer_name, limit, target=None):
    ratio = ours / peer
    row = Row(measure, f"{ratio:.2f}x ({ms(ours)})", f"{peer_name}, {ms(peer)}", f"{limit}x", ratio <= limit)
    return row._replace(target=f"{target}x", reached=ratio <= target) if target else row


def as_fast(measure, ours, peer, target):
    ratio = peer / ours
    result = f"{ratio:.1f}x as fast ({ms(ours)})"
    beside = f"ms-toollib, {ms(peer)}"
    return Row(measure, result, beside, "1x", ratio >= 1, f"{target}x", ratio >= target)


def under(measure, seconds, limit):
    return Row(measure, ms(seconds), "", f"{limit * 1000:g} ms", seconds <= limit)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def timed(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Autosaver(Path(folder))) as autosaver:
            autosaver.set_settings({"tutorial_ended": True})
        with patch.dict(os.environ, MINEWISE_HOME=folder):
            yield Path(folder)
