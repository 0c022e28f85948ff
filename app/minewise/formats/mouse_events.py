"""From the mouse events of another program's replay to a record of ours."""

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
    """A press or a release in a replay file."""

    time: int
    code: str
    x: int
    y: int


def refuse_rule(name: str) -> FormatError:
    return FormatError(f"it was played with {name}, a rule that changes what a click does")


def local_time(moment: datetime) -> int:
    """A date as it is stored. One without a zone is read off the player's wall clock, taken to be ours."""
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
    events = list(islice(events, 4 * MAX_EVENTS + 1))
    if len(events) > 4 * MAX_EVENTS or sum(event.code[-1] != "r" for event in events) > MAX_EVENTS:
        raise too_many_events()
    board = layout.board
    header = Record(board, Rules.TOURNAMENT, question_marks, Origin.IMPORTED, FirstClick.ANY, layout=layout)
    game = Game(header)
    mouse = _Mouse(Gestures(game, left_chords=left_chords))
    began = 0
    for time, code, x, y in events:
        row, column = y // cell_size, x // cell_size
        on_board = 0 <= row < board.height and 0 <= column < board.width
        if click := mouse.follow(code, row * board.width + column if on_board else None):
            if not game.started:
                began = time
            game.apply(Event(max(time - began, game.time), *click))
    record = replace(
        game.record, player=plain(player), mode=plain(mode), date=date if 0 < date < LAST_DATE else 0
    )
    # The same game has the same id, whichever file or format it comes from.
    digest = sha256(repr((board.width, layout.bits, record.player)).encode())
    digest.update(" ".join(f"{time} {action.value} {cell}" for time, action, cell in record.events).encode())
    return replace(record, id=digest.hexdigest()[:16])


class _Mouse:
    """Turns the event codes of all the replay formats into presses and releases."""

    def __init__(self, gestures: Gestures) -> None:
        self._gestures = gestures
        self._down: set[str] = set()
        self._left_seen = False

    def follow(self, code: str, cell: int | None) -> Click | None:
        if code == "mt":
            return Click(Action.MARKS, None)
        if code == "pf":
            return Click(Action.FLAG, cell)
        if code == "cc":
            # Both buttons are now down, and the file does not say which was up.
            if "l" not in self._down:
                self.follow("lc", cell)
            code = "rc" if "r" not in self._down else "mv"
        if code in _BUTTONS:
            code += "r" if code in self._down else "c"
        if code == "lr" and not self._left_seen:
            # Some programs begin to record at the release that starts the clock.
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
