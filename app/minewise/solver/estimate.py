"""Rough odds, for a position that is past the solver's bound."""

from __future__ import annotations

from minewise.solver.budget import Checkpoint
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.position import Position

_ROUNDS = 12
_MARGIN = 0.01
"""An estimate keeps this far from 0 and 1, which are reserved for proofs."""


def estimate(
    position: Position, checkpoint: Checkpoint | None
) -> tuple[list[tuple[list[int], float]], float]:
    """The chance for each frontier cell, and for the interior. What pairs prove is noted in the position."""
    position.use_all_pairs(checkpoint)
    clues = position.clues()
    unknown = position.unknown.bit_count()
    if not max((clue.mines for clue in clues), default=0) <= position.mines_left <= unknown:
        raise ImpossiblePosition(
            f"the position is impossible: {position.board.mines} mines do not fit its numbers"
        )
    density = _within_margin(position.mines_left / max(1, unknown))
    chances = {cell: density for clue in clues for cell in clue.cells}
    # Scale the cells of each clue in turn until they add up to it.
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
