"""The record of a game, from which resume, replay, review, statistics and export all derive."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.layout import Layout


class FirstClick(StrEnum):
    """What the first opening is sure to be."""

    OPENING = "opening"
    SAFE = "safe"
    ANY = "any"


class Logic(StrEnum):
    """The reasoning that a no-guess board needs."""

    ANY = "any"
    SIMPLE = "simple"
    PAIRS = "pairs"
    DEEP = "deep"


class Guessing(StrEnum):
    """What a guess does: luck decides, or a needed one is safe, or a needless one loses too."""

    CLASSIC = "classic"
    FAIR = "fair"
    STRICT = "strict"


class Rules(StrEnum):
    """The rules for flags: whether they run out, and whether they stop a flood."""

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
    """How a game stands after its last event."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Action(StrEnum):
    """What an event does."""

    OPEN = "open"
    FLAG = "flag"
    CHORD = "chord"
    UNDO = "undo"
    HINT = "hint"
    ODDS = "odds"
    PAUSE = "pause"
    RESUME = "resume"
    """The game was brought back from storage."""
    MARKS = "marks"
    """Question marks were switched on or off."""


CLICKS = frozenset({Action.OPEN, Action.FLAG, Action.CHORD})
HELP = frozenset({Action.UNDO, Action.HINT, Action.ODDS})
LAST_DATE = 253_000_000_000_000
"""Late in the year 9000: whatever lies beyond is no date."""


class Event(NamedTuple):
    """One entry in a game's log."""

    time: int
    """Milliseconds on the game's clock, which starts at the first opening and stands during pauses."""
    action: Action
    cell: int | None = None
    """None for a click off the board, and for whatever is no click."""


class Move(StrEnum):
    """What a player has asked for at a cell. The clicks that it takes depend on the board at its turn."""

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
    """A move that has been made but not yet played, since a ruling on a guess is being worked out."""

    move: Move
    cell: int | None


@dataclass(frozen=True)
class Record:
    """All that there is to a game: its rules, origin and layout, and its log of events."""

    board: Board
    rules: Rules = Rules.STANDARD
    question_marks: bool = False
    origin: Origin = Origin.DEALT
    first_click: FirstClick = FirstClick.OPENING
    logic: Logic | None = None
    """None on a board that may need a guess."""
    seed: str = ""
    """What the layout is dealt from; for a daily board, its date."""
    layout: Layout | None = None
    """Where mines have moved, the last layout. It fits all that was shown, so it replays the whole game."""
    start: int | None = None
    """The cell to open first, where the board comes with one."""
    events: tuple[Event, ...] = ()
    id: str = ""
    date: int = 0
    """When it was played, in milliseconds since 1970; 0 if unknown."""
    player: str = ""
    mode: str = ""
    """For an imported game, how its program departed from the classic game."""
    guessing: Guessing = Guessing.CLASSIC
    forgiven: tuple[int, ...] = ()
    """The indexes of the events that would have hit a mine, had the mines not moved."""
    punished: tuple[int, ...] = ()
    """Those of the events that hit a mine only because the mines moved."""
    given: int = 0
    """How many of the events came with the board: the openings of a puzzle."""
    queued: tuple[QueuedMove, ...] = ()
    """The moves that were still waiting when the game was saved. They are played when it is resumed."""
