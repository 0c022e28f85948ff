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
"""The pace at which the clicks are logged, to be watched."""


def zini_game(layout: Layout, *, human: bool = False, checkpoint: Callable[[], None] | None = None) -> Game:
    """The layout cleared by ZiNi's clicks. A `human` takes openings first, and chords only open cells."""
    return _Clearer(layout, human).clear(checkpoint)


def zini(layout: Layout, *, human: bool = False, checkpoint: Callable[[], None] | None = None) -> int:
    return len(zini_game(layout, human=human, checkpoint=checkpoint).events)


class _Clearer:
    """Always takes the chord that saves the most clicks: that with the highest premium."""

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
        """A heap of premiums, negated, with their cells' ranks. An entry may have become too high."""

    def clear(self, checkpoint: Callable[[], None] | None) -> Game:
        faces = self._game.faces
        numbers = self._layout.numbers
        unsolved = (cell for cell in self._order if cell in self._unit_of and faces[cell] == COVERED)
        for cell in self._order:
            if not self._human:
                self._offer(cell)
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
            self._offer(changed)

    def _unflagged_mines(self, cell: int) -> list[int]:
        faces = self._game.faces
        is_mine = self._layout.is_mine
        return [other for other in self._neighbours(cell) if is_mine[other] and faces[other] == COVERED]

    def _premium(self, cell: int) -> int:
        faces = self._game.faces
        unit_of = self._unit_of
        near = {
            unit_of[one]
            for one in (cell, *self._neighbours(cell))
            if one in unit_of and faces[one] == COVERED
        }
        return len(near) - len(self._unflagged_mines(cell)) - 1 - (0 if is_open(faces[cell]) else 1)

    def _offer(self, cell: int) -> None:
        layout = self._layout
        allowed = is_open(self._game.faces[cell]) or not self._human
        if (
            allowed
            and layout.numbers[cell]
            and not layout.is_mine[cell]
            and (premium := self._premium(cell)) >= 0
        ):
            heappush(self._chords, (-premium, self._rank[cell]))

    def _best_chord(self) -> int | None:
        while self._chords:
            negated, rank = heappop(self._chords)
            if self._premium(cell := self._order[rank]) == -negated:
                return cell
            self._offer(cell)
        return None
