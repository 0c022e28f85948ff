"""A limit in seconds on work that a player waits for."""

import time

from minewise.solver.budget import Checkpoint, OutOfTime


def time_limit(seconds: float, checkpoint: Checkpoint | None = None) -> Checkpoint:
    """A checkpoint that raises OutOfTime once so long has passed, besides doing what another one does."""
    deadline = time.monotonic() + seconds

    def check() -> None:
        if checkpoint:
            checkpoint()
        if time.monotonic() > deadline:
            raise OutOfTime

    return check
