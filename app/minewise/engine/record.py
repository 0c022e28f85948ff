"""The record of a game, on which resuming, replay, review, statistics and export are all based."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.layout import Layout
from minewise.engine.pace import Pace


class FirstClick(StrEnum):
    """What the first opened cell is guaranteed to be: a zero, merely safe, or anything."""

    OPENING = "opening"
    SAFE = "safe"
    ANY = "any"


class Logic(StrEnum):
    """The level of reasoning that a no-guess board requires."""

    ANY = "any"
    SIMPLE = "simple"
    PAIRS = "pairs"
    DEEP = "deep"


class Guessing(StrEnum):
    """How guesses are treated.

    CLASSIC leaves them to luck. FAIR makes a necessary guess safe. STRICT does too, and also makes an
    unnecessary guess lose.
    """

    CLASSIC = "classic"
    FAIR = "fair"
    STRICT = "strict"


class Rules(StrEnum):
    """The rules for flags.

    STANDARD flags are limited in number, and a flood opens them. TOURNAMENT flags are unlimited, and stop a
    flood.
    """

    STANDARD = "standard"
    TOURNAMENT = "tournament"


class Origin(StrEnum):
    """Where a game's board came from, which decides whether the game counts."""

    DEALT = "dealt"
    SEEDED = "seeded"
    DAILY = "daily"
    SUPPLIED = "supplied"
    RETRIED = "retried"
    IMPORTED = "imported"


class Outcome(StrEnum):
    """The state of a game after its last event."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Action(StrEnum):
    """The kind of an event."""

    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    UNDO = "undo"
    HINT = "hint"
    ODDS = "odds"
    PAUSE = "pause"
    RESUME = "resume"
    """The game was restored by a release that showed its board with the clock stopped. It sets no record."""
    MARKS = "marks"
    """Question marks were switched on or off."""


CLICKS = frozenset({Action.OPEN, Action.FLAG, Action.CHORD})
HELP = frozenset({Action.UNDO, Action.HINT, Action.ODDS})
LAST_DATE = 253_000_000_000_000
"""The upper limit on dates, in milliseconds since 1970. It is shortly before the year 10000."""


class Event(NamedTuple):
    """One entry in a game's log."""

    time: int
    """Milliseconds on the game clock, which starts when the first cell is opened and stops during pauses."""
    action: Action
    cell: int | None = None
    """None for a click off the board, and for an event that is not a click."""
    presses: int = 0
    """The keys that were pressed to reach the cell and play it. It is 0 for a click, and where unknown."""
    travel: int = 0
    """The milliseconds that those keys took."""


class Move(StrEnum):
    """A player's request at a cell. The clicks that carry it out depend on the board when it is played."""

    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    OPEN_OR_CHORD = "open-or-chord"
    TYPED_OPEN = "typed-open"
    TYPED_FLAG = "typed-flag"
    TYPED_UNFLAG = "typed-unflag"
    TYPED_CHORD = "typed-chord"
    UNDO = "undo"


class QueuedMove(NamedTuple):
    """A move that is waiting to be played until the ruling on an earlier guess has been computed."""

    move: Move
    cell: int | None


@dataclass(frozen=True)
class Record:
    """A complete description of a game: its rules, origin, layout and log of events."""

    board: Board
    rules: Rules = Rules.STANDARD
    question_marks: bool = False
    origin: Origin = Origin.DEALT
    first_click: FirstClick = FirstClick.OPENING
    logic: Logic | None = None
    """The reasoning that a no-guess board requires, or None if the board may need a guess."""
    seed: str = ""
    """The seed that the layout is dealt from. For a daily board, it is the date."""
    layout: Layout | None = None
    """The mines, or None until they are dealt.

    If mines were moved, this is the final layout. It is consistent with everything that was shown, so the
    whole game can be replayed on it.
    """
    start: int | None = None
    """The cell to open first, if the board specifies one."""
    events: tuple[Event, ...] = ()
    id: str = ""
    date: int = 0
    """When it was played, in milliseconds since 1970; 0 if unknown."""
    player: str = ""
    mode: str = ""
    """For an imported game, how the program that recorded it differed from the classic game."""
    guessing: Guessing = Guessing.CLASSIC
    forgiven: tuple[int, ...] = ()
    """The indexes of the events that would have hit a mine, had the mines not moved."""
    punished: tuple[int, ...] = ()
    """The indexes of the events that hit a mine only because the mines moved."""
    given: int = 0
    """The number of initial events that came with the board, to open a puzzle's given cells."""
    queued: tuple[QueuedMove, ...] = ()
    """The moves that were still waiting when the game was saved. They are played when it is resumed."""
    rival: Pace | None = None
    """The pace to beat, if the board came as a challenge."""
