"""The rows of the table, and what the benchmarks share."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    beside: str = ""
    must: str = ""
    met: bool | None = None


def ms(seconds):
    return f"{seconds * 1000:.{0 if seconds > 0.1 else 1 if seconds > 0.002 else 2}f} ms"


def within(measure, ours, peer, peer_name, must):
    ratio = ours / peer
    return Row(measure, f"{ratio:.2f}x ({ms(ours)})", f"{peer_name}, {ms(peer)}", f"{must}x", ratio <= must)


def as_fast(measure, ours, peer, must):
    ratio = peer / ours
    return Row(
        measure, f"{ratio:.1f}x as fast ({ms(ours)})", f"ms-toollib, {ms(peer)}", f"{must}x", ratio >= must
    )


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
