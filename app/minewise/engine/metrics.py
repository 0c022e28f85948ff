"""3BV and the figures that speed players derive from it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from minewise.engine.board import Board
from minewise.engine.game import Clicks, Game, game_before
from minewise.engine.layout import Layout
from minewise.engine.view import is_open

Run = tuple[int, int]
"""Neighbouring cells of one row: the first, and the one after the last."""

_IS_ZERO = bytes([1] + [0] * 255)
_RUN = re.compile(b"\1+")


@dataclass(frozen=True)
class Metrics:
    """The figures of a game: its time, its clicks and its 3BV."""

    time: int
    """Milliseconds."""
    clicks: Clicks
    bbbv: int = 0
    solved_bbbv: int = 0
    openings: int = 0
    islands: int = 0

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
    openings, islands, bbbv = _survey(layout)
    solved = solved_bbbv(layout, game.faces)
    if given := game.header.given:  # A puzzle's open cells are no work of the player's.
        free = solved_bbbv(layout, game_before(game.record, given).faces)
        bbbv, solved = bbbv - free, solved - free
    return Metrics(game.time, replace(game.clicks), bbbv, solved, len(openings), len(islands))


def solved_bbbv(layout: Layout, faces: bytes | bytearray) -> int:
    openings, islands, _ = _survey(layout)
    solved = sum(all(is_open(max(faces[start:end])) for start, end in runs) for runs in openings)
    return solved + sum(is_open(face) for runs in islands for start, end in runs for face in faces[start:end])


def units(layout: Layout) -> dict[int, int]:
    """For each zero and each isolated number, a cell that stands for its unit of 3BV."""
    openings, islands, _ = _survey(layout)
    isolated = {cell: cell for runs in islands for run in runs for cell in range(*run)}
    return isolated | {cell: runs[0][0] for runs in openings for run in runs for cell in range(*run)}


@lru_cache(maxsize=1)
def _survey(layout: Layout) -> tuple[list[list[Run]], list[list[Run]], int]:
    """The openings, the islands and the 3BV. The screen and the history both ask at a game's end."""
    board = layout.board
    zero = _neither(layout.numbers, layout.is_mine)
    isolated = _neither(board.count_around(zero), zero, layout.is_mine)
    openings = _groups(board, zero)
    return openings, _groups(board, isolated), len(openings) + isolated.count(1)


def _neither(*layers: bytes) -> bytes:
    """A 1 for each cell that is 0 in every layer."""
    total = sum(int.from_bytes(layer) for layer in layers)
    return total.to_bytes(len(layers[0])).translate(_IS_ZERO)


def _groups(board: Board, marks: bytes) -> list[list[Run]]:
    """The marked cells, joined through neighbours. Working on runs keeps a vast opening cheap."""
    width = board.width
    parent: dict[Run, Run] = {}

    def root(run: Run) -> Run:
        while parent[run] != run:
            parent[run] = parent[parent[run]]
            run = parent[run]
        return run

    above: list[Run] = []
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
    groups: dict[Run, list[Run]] = {}
    for run in parent:
        groups.setdefault(root(run), []).append(run)
    return list(groups.values())
