"""The bound on the solver's work. It counts steps, not seconds, so that results repeat.

A caller that has a clock can also end the work through its checkpoint.
"""

from __future__ import annotations

from collections.abc import Callable

DEFAULT_STEPS = 2_000_000

Checkpoint = Callable[[], None]
"""Called often during long work. It may let other threads run, or raise to cancel."""


class OutOfSteps(Exception):
    """The bound was reached."""


class OutOfTime(Exception):
    """Raised by a checkpoint when the player has waited long enough."""


class Budget:
    """The steps that a piece of work may still take."""

    def __init__(self, steps: int = DEFAULT_STEPS, checkpoint: Checkpoint | None = None) -> None:
        self.steps = steps
        self.checkpoint = checkpoint

    def spend(self, steps: int) -> None:
        self.steps -= steps
        self.rest()
        if self.steps < 0:
            raise OutOfSteps

    def check_affordable(self, steps: int) -> None:
        """Raise OutOfSteps now if work that is sure to follow would pass the bound."""
        if steps > self.steps:
            self.spend(steps)

    def rest(self) -> None:
        if self.checkpoint:
            self.checkpoint()
