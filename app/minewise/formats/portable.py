"""Translating a game into the clicks that would reproduce it in other Minesweeper programs."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.game import Game, game_before
from minewise.engine.record import CLICKS, Action, Event, Origin, Record, Rules
from minewise.engine.view import FLAG, is_open
from minewise.formats.errors import FormatError


class UndoNotSupported(FormatError):
    """Raised for a game that contains an undo, which other programs' replay formats cannot store."""


class PortableGame(NamedTuple):
    """A game as events under tournament rules, where a flag stops a flood fill and flags are unlimited."""

    game: Game
    events: list[Event]
    note: str
    """A message on how the events differ from the original game, or "" if they do not."""

    @property
    def known_layout(self) -> bool:
        """Return True if the player could have known the layout in advance."""
        return self.game.header.origin in (Origin.RETRIED, Origin.SUPPLIED, Origin.SEEDED, Origin.DAILY)

    @property
    def time(self) -> int:
        """Return the time of the last click, in milliseconds."""
        return max((event.time for event in self.events if event.action in CLICKS), default=0)


def portable(record: Record, form: str, *, has_marks: bool) -> PortableGame:
    """Translate a game for the replay format named `form`.

    `has_marks` is True if the format supports question marks. A right click that must have no effect is moved
    off the board.
    """
    if record.layout is None:
        raise FormatError("this game has no layout yet, so there is no replay to write")
    if any(event.action is Action.UNDO for event in record.events):
        raise UndoNotSupported(f"{form} cannot record an undo, and this game has one")
    game = game_before(record, 0)
    events = []
    flooded = False
    for event in record.events:
        if game.over:
            break
        changes = game.apply(event)
        flags = [cell for cell, old_face in changes.items() if old_face == FLAG and is_open(game.faces[cell])]
        flooded = flooded or bool(flags)
        # Keep the flags that a chord counted, since it needs them. If one is wrong, the chord loses anyway.
        counted = record.board.neighbours(event.cell or 0) if event.action is Action.CHORD and flags else ()
        events += [Event(event.time, Action.FLAG, cell) for cell in flags if cell not in counted]
        if event.action is Action.FLAG and changes:
            moves_a_flag = any(FLAG in (old_face, game.faces[cell]) for cell, old_face in changes.items())
            events.append(event if has_marks or moves_a_flag else event._replace(cell=None))
        elif event.action is Action.FLAG and record.rules is Rules.STANDARD:
            events.append(event._replace(cell=None))
        elif event.action in CLICKS or (has_marks and event.action is Action.MARKS):
            events.append(event)
    note = f"{form} cannot record a flood through a flag, so right clicks remove such flags first if possible"
    return PortableGame(game, events, note if flooded else "")
