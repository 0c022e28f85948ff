"""Moving a few mines where logic gets stuck."""

from __future__ import annotations

from minewise.dealing.seeded_random import SeededRandom
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.position import Position

_REACH = 3
"""Repairs made at one time keep this many cells apart: one may well free its whole neighbourhood."""
_BLIND_PICKS = 8


def repair(position: Position, mines: int, movable: int, rng: SeededRandom) -> int:
    """The mines, with some swapped so that a number in each stuck place settles all its cells."""
    board = position.board
    bits = position.bits
    unknown = position.unknown
    frontier = unknown & bits.spread(position.open)
    clues = position.clues()
    if not clues:
        # Safe cells are walled in by mines: trade a mine of the wall for one of them.
        wall = bits.spread(unknown) & position.mines
        return mines ^ _pick(wall, rng) ^ _pick(unknown & ~mines, rng)

    # Emptying pushes mines into the unknown part and filling pulls them out: keep its density level.
    crowded = position.mines_left * board.cells > board.mines * unknown.bit_count()
    repaired = 0
    for clue in sorted(rng.pick(clues, len(clues)), key=lambda clue: len(clue.cells)):
        cells = mask_of(clue.cells)
        if cells & repaired:
            continue
        fill = rng.random() < (0.6 if crowded else 0.1)
        for cell in cells_of(cells & (~mines if fill else mines) & movable):
            partners = (mines if fill else ~mines) & movable & ~cells
            # Best is a partner that no open number counts, as that disturbs no earlier deduction.
            partners = partners & unknown & ~frontier or partners & ~unknown or partners
            if partners:
                mines ^= 1 << cell | _pick(partners, rng)
        for _ in range(_REACH):
            cells = bits.spread(cells)
        repaired |= cells
    return mines


def _pick(cells: int, rng: SeededRandom) -> int:
    """One of the cells, as a mask."""
    # Listing a vast set is slow, and a blind pick soon hits it.
    for _ in range(_BLIND_PICKS):
        if cells >> (cell := int(rng.random() * cells.bit_length())) & 1:
            return 1 << cell
    return 1 << rng.pick(cells_of(cells), 1)[0]
