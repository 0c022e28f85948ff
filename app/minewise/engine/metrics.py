"""3BV and the figures that speed players derive from it."""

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

PuzzleSequence = tuple[int, int]
"""Neighbouring cells of one row: the first, and the one after the last."""

_IS_ZERO = bytes([1] + [0] * 255)
_IS_COVERED = bytes(not is_open(face) for face in range(256))
_RUN = re.compile(b"\1+")


class Metrics(NamedTuple):
    """The figures of a game: its time, its clicks and its 3BV."""

    time: int
    """Milliseconds."""
    clicks: Clicks
    bbbv: int = 0
    solved_bbbv: int = 0

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.time if self.time else None

    @property
    def estimated_time(self) -> float | None:
        """The seconds that the whole board would have taken at this speed."""
        return self.time * self.bbbv / self.solved_bbbv / 1000 if self.solved_bbbv else None

    @property
    def ioe(self) -> float:
        return self.solved_bbbv / self.clicks.total if self.clicks.total else 0.0

    @property
    def figures(self) -> list[tuple[str, str]]:
        """Names and values, as they are shown at the end of a game."""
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
        return "  ".join(f"{name} {value}" for name, value in self.figures)


def measure(game: Game) -> Metrics:
    layout = game.layout
    if layout is None:
        return Metrics(game.time, replace(game.clicks))
    openings, isolated = _survey(layout)
    bbbv = len(openings) + isolated.count(1)
    solved = solved_bbbv(layout, game.faces)
    free = given_bbbv(game.record)
    return Metrics(game.time, replace(game.clicks), bbbv - free, solved - free)


def solved_bbbv(layout: Layout, faces: bytes | bytearray) -> int:
    openings, isolated = _survey(layout)
    covered = faces.translate(_IS_COVERED)
    begun = [runs for runs in openings if not covered[runs[0][0]]]
    solved = sum(not any(1 in covered[start:end] for start, end in runs) for runs in begun)
    return solved + (int.from_bytes(isolated) & ~int.from_bytes(covered)).bit_count()


def given_bbbv(record: Record) -> int:
    """What a puzzle's open cells solve, which is no work of the player's."""
    if not (record.layout and record.given):
        return 0
    return solved_bbbv(record.layout, game_before(record, record.given).faces)


def count_openings(layout: Layout) -> int:
    return len(_survey(layout)[0])


def count_islands(layout: Layout) -> int:
    return len(_groups(layout.board, _survey(layout)[1]))


def units(layout: Layout) -> dict[int, int]:
    """For each zero and each isolated number, a cell that stands for its unit of 3BV."""
    openings, isolated = _survey(layout)
    numbers = {cell: cell for cell in compress(count(), isolated)}
    return numbers | {cell: runs[0][0] for runs in openings for run in runs for cell in range(*run)}


@lru_cache(maxsize=1)
def _survey(layout: Layout) -> tuple[list[list[PuzzleSequence]], bytes]:
    """The openings, and a 1 for each isolated number. The screen and the history both ask at a game's end."""
    zero = _neither(layout.numbers, layout.is_mine)
    return _groups(layout.board, zero), _neither(layout.board.count_around(zero), zero, layout.is_mine)


def _neither(*layers: bytes) -> bytes:
    """A 1 for each cell that is 0 in every layer."""
    total = sum(int.from_bytes(layer) for layer in layers)
    return total.to_bytes(len(layers[0])).translate(_IS_ZERO)


def _groups(board: Board, marks: bytes) -> list[list[PuzzleSequence]]:
    """The marked cells, joined through neighbours. Working on runs keeps a vast opening cheap."""
    width = board.width
    parent: dict[PuzzleSequence, PuzzleSequence] = {}

    def root(run: PuzzleSequence) -> PuzzleSequence:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    above: list[PuzzleSequence] = []
    for first in range(0, board.cells, width):
        row = [match.span() for match in _RUN.finditer(marks, first, first + width)]
        passed = 0
        for run in row:
            parent[run] = run
            while passed < len(above) and above[passed][1] + width < run[0]:
                passed += 1
            for other in above[passed:]:
                if other[0] + width > run[1]:
                    break
                parent[root(other)] = root(run)
        above = row
    groups: dict[PuzzleSequence, list[PuzzleSequence]] = {}
    for run in parent:
        groups.setdefault(root(run), []).append(run)
    return list(groups.values())
