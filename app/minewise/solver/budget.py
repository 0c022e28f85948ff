"""The bound on the solver's work. It counts steps, not seconds, so that results repeat."""

from __future__ import annotations

from collections.abc import Callable

DEFAULT_STEPS = 2_000_000

Pulse = Callable[[], None]
"""Called often during long work. It may let other threads run, or raise to cancel."""


class OutOfSteps(Exception):
    """The bound was reached."""


class Budget:
    def __init__(self, steps: int = DEFAULT_STEPS, pulse: Pulse | None = None) -> None:
        self.steps = steps
        self.pulse = pulse

    def spend(self, steps: int) -> None:
        self.steps -= steps
        self.rest()
        if self.steps < 0:
            raise OutOfSteps

    def rest(self) -> None:
        if self.pulse:
            self.pulse()
