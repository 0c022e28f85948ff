"""A game's clicks as other programs would have to make them."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.game import Game, game_before
from minewise.engine.record import CLICKS, Action, Event, Origin, Record, Rules
from minewise.engine.view import FLAG, is_open
from minewise.formats.errors import FormatError


class HasUndo(FormatError):
    """A game that a replay format cannot hold."""


class PortableGame(NamedTuple):
    """A game as events under tournament rules, where a flag stops a flood and flags never run out."""

    game: Game
    events: list[Event]
    note: str
    """How the events depart from the game, if they must."""

    @property
    def known_layout(self) -> bool:
        return self.game.header.origin in (Origin.RETRIED, Origin.SUPPLIED, Origin.SEEDED, Origin.DAILY)

    @property
    def time(self) -> int:
        return max((event.time for event in self.events if event.action in CLICKS), default=0)


def portable(record: Record, form: str, *, has_marks: bool) -> PortableGame:
    """Translate a game for the format named `form`. A right click that must do nothing goes off the board."""
    if record.layout is None:
        raise FormatError("this game has no layout yet, so there is no replay to write")
    if any(event.action is Action.UNDO for event in record.events):
        raise HasUndo(f"{form} cannot tell an undo, and this game has one")
    game = game_before(record, 0)
    events = []
    flooded = False
    for event in record.events:
        if game.over:
            break
        changes = game.apply(event)
        flags = [cell for cell, was in changes.items() if was == FLAG and is_open(game.faces[cell])]
        flooded = flooded or bool(flags)
        # A chord needs the flags that it counted. With a wrong one among them, it loses anyway.
        counted = record.board.neighbours(event.cell or 0) if event.action is Action.CHORD and flags else ()
        events += [Event(event.time, Action.FLAG, cell) for cell in flags if cell not in counted]
        if event.action is Action.FLAG and changes:
            moves_a_flag = any(FLAG in (was, game.faces[cell]) for cell, was in changes.items())
            events.append(event if has_marks or moves_a_flag else event._replace(cell=None))
        elif event.action is Action.FLAG and record.rules is Rules.STANDARD:
            events.append(event._replace(cell=None))
        elif event.action in CLICKS or (has_marks and event.action is Action.MARKS):
            events.append(event)
    note = f"{form} cannot tell a flood through a flag, so right clicks lift such flags first where they can"
    return PortableGame(game, events, note if flooded else "")
