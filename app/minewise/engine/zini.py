"""ZiNi: an estimate of how few clicks clear a known layout, with flags and chords."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush

from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.metrics import units
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import COVERED, is_open

CLICK_MS = 300
"""The time between logged clicks, so that the game can be watched as a replay."""


def zini_game(layout: Layout, *, human: bool = False, checkpoint: Callable[[], None] | None = None) -> Game:
    """Return a game in which ZiNi's clicks clear the layout.

    With `human`, use the Human ZiNi variant, which clicks all openings first and chords only on open cells.
    """
    return _GreedyPlayer(layout, human).clear(checkpoint)


def zini(layout: Layout, *, human: bool = False, checkpoint: Callable[[], None] | None = None) -> int:
    """Return the number of clicks in `zini_game`."""
    return len(zini_game(layout, human=human, checkpoint=checkpoint).events)


class _GreedyPlayer:
    """Clears a known layout by always taking the chord with the highest premium (clicks saved)."""

    def __init__(self, layout: Layout, human: bool) -> None:
        board = layout.board
        self._layout = layout
        self._human = human
        self._neighbours = board.neighbours
        self._game = Game(Record(board, layout=layout))
        self._unit_of = units(layout)
        self._order = [
            cell for column in range(board.width) for cell in range(column, board.cells, board.width)
        ]
        self._rank = {cell: rank for rank, cell in enumerate(self._order)}
        self._chords: list[tuple[int, int]] = []
        """A heap of (negated premium, rank of the cell). A stale entry may overstate its premium."""

    def clear(self, checkpoint: Callable[[], None] | None) -> Game:
        faces = self._game.faces
        numbers = self._layout.numbers
        unsolved = (cell for cell in self._order if cell in self._unit_of and faces[cell] == COVERED)
        for cell in self._order:
            if not self._human:
                self._push_chord(cell)
            elif cell in self._unit_of and not numbers[cell] and faces[cell] == COVERED:
                self._click(Action.OPEN, cell)
        while not self._game.over and self._unit_of:
            if checkpoint:
                checkpoint()
            if (best := self._best_chord()) is None:
                self._click(Action.OPEN, next(unsolved))
                continue
            if faces[best] == COVERED:
                self._click(Action.OPEN, best)
            for mine in self._unflagged_mines(best):
                self._click(Action.FLAG, mine)
            self._click(Action.CHORD, best)
        return self._game

    def _click(self, action: Action, cell: int) -> None:
        changes = self._game.apply(Event(CLICK_MS * len(self._game.events), action, cell))
        for changed in self._neighbours(cell) if action is Action.FLAG else changes:
            self._push_chord(changed)

    def _unflagged_mines(self, cell: int) -> list[int]:
        faces = self._game.faces
        is_mine = self._layout.is_mine
        return [other for other in self._neighbours(cell) if is_mine[other] and faces[other] == COVERED]

    def _premium(self, cell: int) -> int:
        """Return the 3BV that a chord on `cell` would solve, minus the clicks that it would take."""
        faces = self._game.faces
        unit_of = self._unit_of
        near = {
            unit_of[one]
            for one in (cell, *self._neighbours(cell))
            if one in unit_of and faces[one] == COVERED
        }
        return len(near) - len(self._unflagged_mines(cell)) - 1 - (0 if is_open(faces[cell]) else 1)

    def _push_chord(self, cell: int) -> None:
        """Add `cell` to the heap if a chord on it is allowed and wastes no clicks."""
        layout = self._layout
        allowed = is_open(self._game.faces[cell]) or not self._human
        if not allowed or not layout.numbers[cell] or layout.is_mine[cell]:
            return
        premium = self._premium(cell)
        if premium >= 0:
            heappush(self._chords, (-premium, self._rank[cell]))

    def _best_chord(self) -> int | None:
        """Pop the cell with the highest premium, updating stale entries on the way."""
        while self._chords:
            negated, rank = heappop(self._chords)
            cell = self._order[rank]
            if self._premium(cell) == -negated:
                return cell
            self._push_chord(cell)
        return None
