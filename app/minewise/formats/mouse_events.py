"""Converting the mouse events in another program's replay into a Minewise game record."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from minewise.engine.game import Game
from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.layout import Layout
from minewise.engine.record import LAST_DATE, Action, Event, FirstClick, Origin, Record, Rules
from minewise.formats.errors import MAX_EVENTS, FormatError, too_many_events
from minewise.formats.text import plain

_BUTTONS = {"l": MouseButton.LEFT, "r": MouseButton.RIGHT, "m": MouseButton.MIDDLE}


class MouseEvent(NamedTuple):
    """A mouse button press or release in a replay file."""

    time: int
    code: str
    """The event type, such as "lc" (left button pressed) or "rr" (right button released)."""
    x: int
    y: int


def unsupported_rule(name: str) -> FormatError:
    """Return the error for a replay played with a rule variant that Minewise cannot reproduce."""
    return FormatError(f"it was played with {name}, a rule that changes what a click does")


def local_time(moment: datetime) -> int:
    """Convert a datetime to milliseconds since 1970, or return 0 if it is out of range.

    A datetime without a time zone is the player's local time, which is assumed to be the same as ours.
    """
    with suppress(OverflowError, OSError, ValueError):
        return round(moment.timestamp() * 1000)
    return 0


def replay(
    layout: Layout,
    events: Iterable[MouseEvent],
    *,
    cell_size: int,
    player: str,
    date: int,
    mode: str,
    question_marks: bool = False,
    left_chords: bool = False,
) -> Record:
    """Play the mouse events on the layout under tournament rules, and return the resulting record."""
    events = list(islice(events, 4 * MAX_EVENTS + 1))
    if len(events) > 4 * MAX_EVENTS or sum(event.code[-1] != "r" for event in events) > MAX_EVENTS:
        raise too_many_events()
    board = layout.board
    header = Record(board, Rules.TOURNAMENT, question_marks, Origin.IMPORTED, FirstClick.ANY, layout=layout)
    game = Game(header)
    mouse = _Mouse(Gestures(game, left_chords=left_chords))
    start_time = 0
    for time, code, x, y in events:
        row = y // cell_size
        column = x // cell_size
        on_board = 0 <= row < board.height and 0 <= column < board.width
        if click := mouse.follow(code, row * board.width + column if on_board else None):
            if not game.started:
                start_time = time
            game.apply(Event(max(time - start_time, game.time), *click))
    record = replace(
        game.record, player=plain(player), mode=plain(mode), date=date if 0 < date < LAST_DATE else 0
    )
    # Derive the id from the content, so that a game gets the same id from any file or format.
    digest = sha256(repr((board.width, layout.bits, record.player)).encode())
    digest.update(
        " ".join(f"{time} {action.value} {cell}" for time, action, cell, *_ in record.events).encode()
    )
    return replace(record, id=digest.hexdigest()[:16])


class _Mouse:
    """A tracker of button state that turns the event codes of every replay format into clicks."""

    def __init__(self, gestures: Gestures) -> None:
        self._gestures = gestures
        self._down: set[str] = set()
        self._left_seen = False

    def follow(self, code: str, cell: int | None) -> Click | None:
        """Process one event code, and return the click that it completes, if any."""
        if code == "mt":
            return Click(Action.MARKS, None)
        if code == "pf":
            return Click(Action.FLAG, cell)
        if code == "cc":
            # Both buttons are now down, and the file does not say which one was just pressed.
            if "l" not in self._down:
                self.follow("lc", cell)
            code = "rc" if "r" not in self._down else "mv"
        if code in _BUTTONS:
            code += "r" if code in self._down else "c"
        if code == "lr" and not self._left_seen:
            # Some programs start recording at the release that starts the clock.
            self.follow("lc", cell)
        if code == "mv":
            return None
        name = "l" if code == "sc" else code[0]
        self._left_seen |= name == "l"
        if code[1] == "r":
            self._down.discard(name)
            return self._gestures.release(_BUTTONS[name], cell)
        self._down.add(name)
        return self._gestures.press(_BUTTONS[name], cell, means=MouseButton.MIDDLE if code == "sc" else None)
