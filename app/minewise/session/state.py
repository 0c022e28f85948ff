"""Where a session stands, and all that may be shown of it."""

from enum import Enum, auto
from typing import NamedTuple

from minewise.engine.record import Guessing, Outcome
from minewise.engine.view import View


class State(Enum):
    """Where a session stands. The clock runs in RUNNING alone."""

    READY = auto()
    """No cell is open yet."""
    DEALING = auto()
    """The first click waits for a no-guess board, and later commands wait behind it."""
    DEAL_FAILED = auto()
    RUNNING = auto()
    DECIDING = auto()
    """An opening waits for the referee, and later commands wait behind it."""
    WAITING = auto()
    """A started game has come back. It is in view, and runs again with the next move."""
    PAUSED = auto()
    OVER = auto()


class Snapshot(NamedTuple):
    """All that may be shown of a session at one moment."""

    state: State
    outcome: Outcome
    faces: bytes
    view: View
    label: str
    guessing: Guessing
    """What a guess does now."""
    fell_back: bool
    """Whether an undo has made that classic."""
    flags_left: int
    clock_ms: int
    hint_steps: int
    odds_shown: bool
    last_cell: int | None
    start: int | None
    """The cell to open first, until one is open."""
    second_try: bool
    busy_s: float
    """How long the dealing or the deciding has taken."""
    deal_error: Exception | None
