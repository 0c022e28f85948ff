"""Spreading long work over the processor's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from multiprocessing.pool import AsyncResult
from multiprocessing.process import BaseProcess
from typing import TypeVar

from minewise.engine.errors import MinewiseError

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_POLL_S = 0.2
_CHUNKS_AHEAD = 16
"""How many chunks may wait for each process. It bounds their memory."""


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
    others = set(multiprocessing.active_children())
    # The workers inherit this setting, which protects them until their initializer has run.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with multiprocessing.Pool(jobs, _ignore_interrupts) as pool:
            signal.signal(signal.SIGINT, _interrupt_once)
            workers = set(multiprocessing.active_children()) - others
            pending = deque[AsyncResult[list[_Out]]]()
            while (batch := list(islice(remaining, chunk))) or pending:
                if batch:
                    pending.append(pool.map_async(work, batch, chunk))
                if not batch or len(pending) > _CHUNKS_AHEAD * jobs:
                    yield from _result(pending.popleft(), workers)
    finally:
        if signal.getsignal(signal.SIGINT) is _interrupt_once:
            signal.signal(signal.SIGINT, handler)


def _result(pending: AsyncResult[_Out], workers: set[BaseProcess]) -> _Out:
    """Wait for a result. A pool would wait for ever if the system had killed the worker."""
    while not pending.ready():
        if not all(worker.is_alive() for worker in workers):
            raise MinewiseError("a worker process was killed, perhaps for lack of memory")
        pending.wait(_POLL_S)
    return pending.get()


def _interrupt_once(signal_number: int, frame: object) -> None:
    """Raise KeyboardInterrupt, and keep a further Ctrl-C from interrupting the pool's shutdown."""
    _ignore_interrupts()
    raise KeyboardInterrupt


def _ignore_interrupts() -> None:
    """Ignore Ctrl-C in a worker. The signal reaches every process, and the parent handles it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
