"""Spreading long work over the processor's cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_CHUNKS_PER_BATCH = 64
"""How many chunks each process is given at a time. It bounds the memory that waiting items take."""


def cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(
    work: Callable[[_In], _Out], items: Iterable[_In], jobs: int, chunk: int = 1
) -> Iterator[_Out]:
    """Yield the result of `work` for each item in order, from `jobs` processes that take `chunk` at a time.

    With more than one job, call this only from the main thread.
    """
    if jobs <= 1:
        yield from map(work, items)
        return
    remaining = iter(items)
    # The workers inherit this setting, which protects them until their initializer has run.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(jobs, _ignore_interrupts) as pool:
        signal.signal(signal.SIGINT, handler)
        while batch := list(islice(remaining, _CHUNKS_PER_BATCH * chunk * jobs)):
            yield from pool.imap(work, batch, chunk)


def _ignore_interrupts() -> None:
    """Ignore Ctrl-C in a worker. The signal reaches every process, and the parent handles it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
