"""The states of an active game, and the snapshot of it that may be shown to the player."""

from enum import Enum, auto
from typing import NamedTuple

from minewise.engine.record import Guessing, Outcome
from minewise.engine.view import View


class State(Enum):
    """The state of an active game. The clock runs only in RUNNING."""

    READY = auto()
    """No cell is open yet."""
    DEALING = auto()
    """The first click is waiting for a no-guess board, and later commands are queued."""
    DEAL_FAILED = auto()
    """No no-guess board was found. The player may accept an ordinary one."""
    RUNNING = auto()
    DECIDING = auto()
    """An opening is waiting for the referee's ruling, and later commands are queued."""
    WAITING = auto()
    """A started game is loaded. Its clock starts at the next move or, if restored, once it is on screen."""
    PAUSED = auto()
    OVER = auto()


class Snapshot(NamedTuple):
    """Everything that may be shown of an active game at one moment."""

    state: State
    outcome: Outcome
    faces: bytes
    view: View
    label: str
    """The status bar's note on the kind of game: see `policy.label`."""
    guessing: Guessing
    """The guessing rule that is in effect now."""
    fell_back: bool
    """Whether an undo has changed the guessing rule to classic."""
    flags_left: int
    clock_ms: int
    hint_steps: int
    """How many steps of the current hint the player has asked for."""
    odds_shown: bool
    last_cell: int | None
    start: int | None
    """The marked start cell, or None if there is none or the game has started."""
    second_try: bool
    assisted: bool
    is_race: bool
    """Whether this is the first try at a challenge."""
    has_reply: bool
    """Whether this is a later try at a challenge, so that the first one can be sent as the reply."""
    busy_s: float
    """The seconds spent so far in the DEALING or DECIDING state."""
    deal_error: Exception | None
