"""3BV and the statistics that speed players derive from it.

3BV is the fewest left clicks that clear a board: one for each opening (a connected area of zeros), and one
for each isolated number (a number that touches no zero).
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.game import Clicks, Game, game_before
from minewise.engine.layout import Layout
from minewise.engine.record import Record
from minewise.engine.view import is_open

_Span = tuple[int, int]
"""Consecutive cells in one row, as a half-open range of indexes."""

_IS_ZERO = bytes([1] + [0] * 255)
_IS_COVERED = bytes(not is_open(face) for face in range(256))
_MARKED_SPAN = re.compile(b"\1+")


class Metrics(NamedTuple):
    """The statistics of a game: its time, its clicks and its 3BV."""

    time: int
    """The game's duration in milliseconds."""
    clicks: Clicks
    bbbv: int = 0
    solved_bbbv: int = 0

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.time if self.time else None

    @property
    def estimated_time(self) -> float | None:
        """Return how many seconds the whole board would take at this speed, or None if nothing is solved."""
        return self.time * self.bbbv / self.solved_bbbv / 1000 if self.solved_bbbv else None

    @property
    def ioe(self) -> float:
        """Return the index of efficiency: solved 3BV per click."""
        return self.solved_bbbv / self.clicks.total if self.clicks.total else 0.0

    @property
    def figures(self) -> list[tuple[str, str]]:
        """Return the name and formatted value of each statistic shown at the end of a game."""
        solved = "" if self.solved_bbbv == self.bbbv else f"{self.solved_bbbv}/"
        speed = self.bbbv_per_second
        return [
            ("Time", f"{self.time / 1000:.3f}"),
            ("3BV", f"{solved}{self.bbbv}"),
            ("3BV/s", "-" if speed is None else f"{speed:.2f}"),
            ("Clicks", str(self.clicks.total)),
            ("IOE", f"{self.ioe:.2f}"),
        ]

    @property
    def line(self) -> str:
        """Return the statistics as one line of text."""
        return "  ".join(f"{name} {value}" for name, value in self.figures)


def measure(game: Game) -> Metrics:
    """Return the statistics of a game so far. Any 3BV solved by a puzzle's given cells is excluded."""
    layout = game.layout
    if layout is None:
        return Metrics(game.time, replace(game.clicks))
    openings, isolated = _openings_and_isolated(layout)
    bbbv = len(openings) + isolated.count(1)
    solved = solved_bbbv(layout, game.faces)
    given = given_bbbv(game.record)
    return Metrics(game.time, replace(game.clicks), bbbv - given, solved - given)


def solved_bbbv(layout: Layout, faces: bytes | bytearray) -> int:
    """Return how much of the layout's 3BV is solved. An opening counts once all its zeros are open."""
    openings, isolated = _openings_and_isolated(layout)
    covered = faces.translate(_IS_COVERED)
    begun = [spans for spans in openings if not covered[spans[0][0]]]
    solved = sum(not any(1 in covered[start:end] for start, end in spans) for spans in begun)
    return solved + (int.from_bytes(isolated) & ~int.from_bytes(covered)).bit_count()


def given_bbbv(record: Record) -> int:
    """Return the 3BV solved by the cells that a puzzle starts with, which the player gets no credit for."""
    if not (record.layout and record.given):
        return 0
    return solved_bbbv(record.layout, game_before(record, record.given).faces)


def count_openings(layout: Layout) -> int:
    """Return the number of connected areas of zeros."""
    return len(_openings_and_isolated(layout)[0])


def count_islands(layout: Layout) -> int:
    """Return the number of connected groups of isolated numbers."""
    return len(_connected_groups(layout.board, _openings_and_isolated(layout)[1]))


def units(layout: Layout) -> dict[int, int]:
    """Map each zero and each isolated number to a cell that identifies its unit of 3BV."""
    openings, isolated = _openings_and_isolated(layout)
    numbers = {cell: cell for cell in compress(count(), isolated)}
    return numbers | {cell: spans[0][0] for spans in openings for span in spans for cell in range(*span)}


@lru_cache(maxsize=1)
def _openings_and_isolated(layout: Layout) -> tuple[list[list[_Span]], bytes]:
    """Return the openings, and a byte per cell that is 1 for an isolated number.

    The result is cached because the screen and the history both need it at the end of a game.
    """
    zero = _zero_in_all(layout.numbers, layout.is_mine)
    return _connected_groups(layout.board, zero), _zero_in_all(
        layout.board.count_around(zero), zero, layout.is_mine
    )


def _zero_in_all(*layers: bytes) -> bytes:
    """Return a byte per cell that is 1 if the cell is 0 in every layer."""
    total = sum(int.from_bytes(layer) for layer in layers)
    return total.to_bytes(len(layers[0])).translate(_IS_ZERO)


def _connected_groups(board: Board, marks: bytes) -> list[list[_Span]]:
    """Return the connected groups of marked cells, using union-find.

    Joining spans instead of single cells keeps this fast for a very large opening.
    """
    width = board.width
    parent: dict[_Span, _Span] = {}

    def root(span: _Span) -> _Span:
        while parent[span] != span:
            parent[span] = parent[parent[span]]
            span = parent[span]
        return span

    above: list[_Span] = []
    for first in range(0, board.cells, width):
        row = [match.span() for match in _MARKED_SPAN.finditer(marks, first, first + width)]
        passed = 0
        for span in row:
            parent[span] = span
            while passed < len(above) and above[passed][1] + width < span[0]:
                passed += 1
            for other in above[passed:]:
                if other[0] + width > span[1]:
                    break
                parent[root(other)] = root(span)
        above = row
    groups: dict[_Span, list[_Span]] = {}
    for span in parent:
        groups.setdefault(root(span), []).append(span)
    return list(groups.values())
