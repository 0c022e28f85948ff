"""The limit on the solver's work. It counts steps instead of seconds, so that results are reproducible.

A caller that needs a time limit can also stop the work by raising from its checkpoint.
"""

from __future__ import annotations

from collections.abc import Callable

DEFAULT_STEPS = 2_000_000

Checkpoint = Callable[[], None]
"""A function called often during long work. It may let other threads run, or raise to cancel the work."""


class OutOfSteps(Exception):
    """Raised when a Budget is used up."""


class OutOfTime(Exception):
    """Raised by a checkpoint when the player has waited long enough."""


class Budget:
    """The number of steps that a computation may still take, and its checkpoint."""

    def __init__(self, steps: int = DEFAULT_STEPS, checkpoint: Checkpoint | None = None) -> None:
        self.steps = steps
        self.checkpoint = checkpoint

    def spend(self, steps: int) -> None:
        """Deduct steps and call the checkpoint. Raise OutOfSteps if the budget is exceeded."""
        self.steps -= steps
        self.run_checkpoint()
        if self.steps < 0:
            raise OutOfSteps

    def check_affordable(self, steps: int) -> None:
        """Raise OutOfSteps early if `steps` of upcoming work would exceed the budget."""
        if steps > self.steps:
            self.spend(steps)

    def run_checkpoint(self) -> None:
        """Call the checkpoint, if there is one, without spending any steps."""
        if self.checkpoint:
            self.checkpoint()
