"""Repairing a layout by moving a few mines wherever logic gets stuck."""

from __future__ import annotations

from minewise.dealing.seeded_random import SeededRandom
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.position import Position

_REPAIR_SPACING = 3
"""The distance kept between repairs in one call, because one repair may unblock its whole neighbourhood."""
_RANDOM_PROBES = 8


def repair(position: Position, mines: int, movable: int, rng: SeededRandom) -> int:
    """Return the mask `mines` with some mines moved, so that a number in each stuck area decides its cells.

    The number's unknown neighbours are either all emptied or all filled, by swaps with other cells in
    `movable`.
    """
    board = position.board
    bits = position.bits
    unknown = position.unknown
    frontier = unknown & bits.spread(position.open)
    clues = position.clues()
    if not clues:
        # The remaining safe cells are walled in by mines. Swap one of them with a mine of the wall.
        wall = bits.spread(unknown) & position.mines
        return mines ^ _pick(wall, rng) ^ _pick(unknown & ~mines, rng)

    # Emptying a clue's cells moves mines into the unknown area, and filling them takes mines out of it.
    # Choose so that its density stays close to that of the whole board.
    crowded = position.mines_left * board.cells > board.mines * unknown.bit_count()
    repaired = 0
    for clue in sorted(rng.pick(clues, len(clues)), key=lambda clue: len(clue.cells)):
        cells = mask_of(clue.cells)
        if cells & repaired:
            continue
        fill = rng.random() < (0.6 if crowded else 0.1)
        for cell in cells_of(cells & (~mines if fill else mines) & movable):
            partners = (mines if fill else ~mines) & movable & ~cells
            # Prefer a partner that touches no open number, because that invalidates no earlier deduction.
            partners = (partners & unknown & ~frontier) or (partners & ~unknown) or partners
            if partners:
                mines ^= 1 << cell | _pick(partners, rng)
        for _ in range(_REPAIR_SPACING):
            cells = bits.spread(cells)
        repaired |= cells
    return mines


def _pick(cells: int, rng: SeededRandom) -> int:
    """Return a mask with one random cell of the mask `cells`."""
    # Listing a very large set is slow, and a random probe is likely to hit it.
    for _ in range(_RANDOM_PROBES):
        cell = int(rng.random() * cells.bit_length())
        if cells >> cell & 1:
            return 1 << cell
    return 1 << rng.pick(cells_of(cells), 1)[0]
