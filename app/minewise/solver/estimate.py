"""Approximate odds, for a position that is too large to count within the step limit."""

from __future__ import annotations

from minewise.solver.budget import Checkpoint
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.position import Position

_ROUNDS = 12
_MARGIN = 0.01
"""Estimates stay at least this far from 0 and 1, which are reserved for proved cells."""


def estimate(
    position: Position, checkpoint: Checkpoint | None
) -> tuple[list[tuple[list[int], float]], float]:
    """Return the estimated chance of a mine in each frontier cell, and in an interior cell.

    Cells that pairs of numbers prove are recorded in `position` first.
    """
    position.use_all_pairs(checkpoint)
    clues = position.clues()
    unknown = position.unknown.bit_count()
    if not max((clue.mines for clue in clues), default=0) <= position.mines_left <= unknown:
        raise ImpossiblePosition(f"{position.board.mines} mines do not fit its numbers")
    density = _within_margin(position.mines_left / max(1, unknown))
    chances = {cell: density for clue in clues for cell in clue.cells}
    # Iterative proportional fitting: scale the chances of each clue's cells to sum to its mine count.
    for _ in range(_ROUNDS):
        for clue in clues:
            factor = clue.mines / sum(chances[cell] for cell in clue.cells)
            for cell in clue.cells:
                chances[cell] = _within_margin(chances[cell] * factor)
            if checkpoint:
                checkpoint()
    interior = (position.mines_left - sum(chances.values())) / max(1, unknown - len(chances))
    return [([cell], chance) for cell, chance in chances.items()], _within_margin(interior)


def _within_margin(chance: float) -> float:
    return min(max(chance, _MARGIN), 1 - _MARGIN)
