"""The rows of the table, and what the benchmarks share."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

QUICK = "--quick" in sys.argv
"""Whether to take fewer samples, so that the figures are rougher."""


class Row(NamedTuple):
    measure: str
    result: str
    beside: str = ""
    must: str = ""
    met: bool | None = None
    aim: str = ""
    reached: bool | None = None

    def __str__(self):
        must = self.must + " **missed**" * (self.met is False)
        aim = self.aim + " met" * bool(self.reached)
        return f"| {self.measure} | {self.result} | {self.beside} | {must} | {aim} |"


def ms(seconds):
    return f"{seconds * 1000:.{0 if seconds > 0.1 else 1 if seconds > 0.002 else 2}f} ms"


def within(measure, ours, peer, peer_name, must, aim=None):
    ratio = ours / peer
    row = Row(measure, f"{ratio:.2f}x ({ms(ours)})", f"{peer_name}, {ms(peer)}", f"{must}x", ratio <= must)
    return row._replace(aim=f"{aim}x", reached=ratio <= aim) if aim else row


def as_fast(measure, ours, peer, aim):
    ratio = peer / ours
    result = f"{ratio:.1f}x as fast ({ms(ours)})"
    beside = f"ms-toollib, {ms(peer)}"
    return Row(measure, result, beside, "1x", ratio >= 1, f"{aim}x", ratio >= aim)


def under(measure, seconds, must):
    return Row(measure, ms(seconds), "", f"{must * 1000:g} ms", seconds <= must)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def timed(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - began


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINEWISE_HOME"] = folder
        yield Path(folder)
