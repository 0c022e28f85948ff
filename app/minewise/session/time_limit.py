"""A time limit for solver work that the player is waiting for."""

import time

from minewise.solver.budget import Checkpoint, OutOfTime


def time_limit(seconds: float, checkpoint: Checkpoint | None = None) -> Checkpoint:
    """Return a checkpoint that raises OutOfTime after `seconds`. It also calls `checkpoint`, if given."""
    deadline = time.monotonic() + seconds

    def check() -> None:
        if checkpoint:
            checkpoint()
        if time.monotonic() > deadline:
            raise OutOfTime

    return check
