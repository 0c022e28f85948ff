"""Generating boards that can be cleared from their start cell by logic alone."""

from __future__ import annotations

from minewise.dealing.repair import repair
from minewise.dealing.seeded_random import SeededRandom, allowed_cells
from minewise.dealing.solvability import SolvabilityCheck
from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import FirstClick, Logic
from minewise.solver.bits import bits_for, cells_of, mask_of
from minewise.solver.budget import Checkpoint

# Changing these limits changes the board that a seed deals. The golden tests pin them.
_CELLS_DRAWN = 500_000
_MAX_DRAWS = 1000
_MAX_REPAIRS = 3000
_CELLS_REPAIRED = 10_000_000
_PASSES = 60


class DealingFailed(MinewiseError):
    """No board that meets the request was found within the limits of the search."""


def deal_no_guess(
    board: Board, start: int, logic: Logic, rng: SeededRandom, checkpoint: Checkpoint | None
) -> list[int]:
    """Return the mines of a board that can be cleared from `start` and requires the given logic.

    Random layouts are tried first. If none works, or the board is too dense for that to be likely, a layout
    is repaired by moving mines wherever logic gets stuck. Raise DealingFailed if that fails too.
    """
    allowed = allowed_cells(board, start, FirstClick.OPENING)
    movable = mask_of(allowed)

    def draw() -> int:
        return mask_of(rng.pick(allowed, board.mines))

    for _ in range(_max_draws(board)):
        mines = draw()
        if _has_fifty_fifty_pair(board, mines, movable):
            continue
        check = SolvabilityCheck(board, mines, start, checkpoint)
        if check.clear(logic) and logic in (Logic.ANY, check.needed):
            return cells_of(mines)

    hardest = Logic.PAIRS if logic is Logic.ANY else logic
    repairs_left = min(_MAX_REPAIRS, _CELLS_REPAIRED // board.cells)
    while repairs_left > 0:
        mines = draw()
        # A repair can invalidate an earlier deduction, so a layout is accepted only after a full pass from
        # the start that needs no repair.
        for _ in range(_PASSES):
            before = mines
            check = SolvabilityCheck(board, mines, start, checkpoint)
            repairs = 0
            cleared = check.clear(hardest)
            while not cleared and repairs < min(repairs_left, board.cells):
                mines = repair(check.position, mines, movable, rng)
                check.replace_mines(mines)
                repairs += 1
                cleared = check.clear(hardest)
            repairs_left -= max(1, repairs)
            if cleared and not repairs and logic in (Logic.ANY, check.needed):
                return cells_of(mines)
            if not cleared or mines == before:
                break
    wanted = "" if logic is Logic.ANY else f" that needs {logic} logic"
    advice = "other logic or another mine count" if wanted else "fewer mines, a larger board or another start"
    raise DealingFailed(f"found no {board.name} no-guess board{wanted}: try {advice}")


def _has_fifty_fifty_pair(board: Board, mines: int, movable: int) -> bool:
    """Return True if a mine could swap with an adjacent safe cell without changing any other number.

    Such a board needs a guess, and this check is much faster than solving it.
    """
    bits = bits_for(board.width, board.height)
    safe = bits.all ^ mines
    for along, across in ((bits.shift_columns, bits.shift_rows), (bits.shift_rows, bits.shift_columns)):
        # A number can tell the pair apart only if there is a safe cell in the line of three at either end.
        lines = safe | across(safe, 1) | across(safe, -1)
        first = movable & ~along(lines, 1)
        second = movable & ~along(lines, -1)
        if along(first & mines, 1) & second & safe or along(first & safe, 1) & second & mines:
            return True
    return False


def _max_draws(board: Board) -> int:
    """Return how many random layouts to try before resorting to repairs.

    The fraction of boards that need no guess falls steeply as cells x density^6 grows. At 0.1, which is 116
    mines on the Expert grid, it is about one in a hundred.
    """
    if 10 * board.mines**6 > board.cells**5:
        return 0
    return min(_MAX_DRAWS, _CELLS_DRAWN // board.cells)
