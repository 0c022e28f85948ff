"""Boards that logic alone can clear from their start."""

from __future__ import annotations

from minewise.dealing.repair import repair
from minewise.dealing.seeded_random import SeededRandom, allowed_cells
from minewise.dealing.solvability import SolvabilityCheck
from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import FirstClick, Logic
from minewise.solver.bits import bits_for, cells_of, mask_of
from minewise.solver.budget import Checkpoint

# These bounds are part of what a seed means: the golden tests pin them.
_CELLS_DRAWN = 500_000
_MAX_DRAWS = 1000
_MAX_REPAIRS = 3000
_CELLS_REPAIRED = 10_000_000
_PASSES = 60


class DealingFailed(MinewiseError):
    """No board that meets the request was found within the bound."""


def deal_no_guess(
    board: Board, start: int, logic: Logic, rng: SeededRandom, checkpoint: Checkpoint | None
) -> list[int]:
    allowed = allowed_cells(board, start, FirstClick.OPENING)
    movable = mask_of(allowed)

    def draw() -> int:
        return mask_of(rng.pick(allowed, board.mines))

    for _ in range(_draws(board)):
        if _has_blind_pair(board, mines := draw(), movable):
            continue
        clearing = SolvabilityCheck(board, mines, start, checkpoint)
        if clearing.clear(logic) and logic in (Logic.ANY, clearing.needed):
            return cells_of(mines)

    hardest = Logic.PAIRS if logic is Logic.ANY else logic
    repairs_left = min(_MAX_REPAIRS, _CELLS_REPAIRED // board.cells)
    while repairs_left > 0:
        mines = draw()
        # A repair can spoil an earlier deduction, so only a pass from the start that needs none counts.
        for _ in range(_PASSES):
            clearing = SolvabilityCheck(board, before := mines, start, checkpoint)
            repairs = 0
            while not (cleared := clearing.clear(hardest)) and repairs < min(repairs_left, board.cells):
                clearing.relay(mines := repair(clearing.position, mines, movable, rng))
                repairs += 1
            repairs_left -= max(1, repairs)
            if cleared and not repairs and logic in (Logic.ANY, clearing.needed):
                return cells_of(mines)
            if not cleared or mines == before:
                break
    wanted = "" if logic is Logic.ANY else f" that needs {logic} logic"
    advice = "other logic or another mine count" if wanted else "fewer mines, a larger board or another start"
    raise DealingFailed(f"found no {board.name} no-guess board{wanted}: try {advice}")


def _has_blind_pair(board: Board, mines: int, movable: int) -> bool:
    """Whether a mine and the safe cell beside it could change places unseen. It saves solving the board."""
    bits = bits_for(board.width, board.height)
    safe = bits.all ^ mines
    for along, across in ((bits.sideways, bits.upright), (bits.upright, bits.sideways)):
        # A cell is seen from a side if a safe cell lies in the line of three on that side.
        lines = safe | across(safe, 1) | across(safe, -1)
        first = movable & ~along(lines, 1)
        second = movable & ~along(lines, -1)
        if along(first & mines, 1) & second & safe or along(first & safe, 1) & second & mines:
            return True
    return False


def _draws(board: Board) -> int:
    """How often to draw again before repairing.

    The share of boards that need no guess falls steeply with cells x density^6. At 0.1, which is 116
    mines on the Expert grid, it is about one in a hundred.
    """
    if 10 * board.mines**6 > board.cells**5:
        return 0
    return min(_MAX_DRAWS, _CELLS_DRAWN // board.cells)
