"""Checking how much of a known layout can be cleared by logic alone."""

from __future__ import annotations

from minewise.engine.board import Board
from minewise.engine.record import Logic
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.odds import settle
from minewise.solver.position import Position

_DEEP_STEPS = 200_000
"""The step limit for one run of the full solver. Changing it can change the board that a seed deals."""


class SolvabilityCheck:
    """An attempt to clear a known layout by logic alone.

    It opens only cells that a player could prove safe. The two most common deductions are read from the
    layout instead of being derived from the numbers, which finds exactly the same cells and saves 40% of the
    time of an Expert deal.
    """

    def __init__(self, board: Board, mines: int, start: int, checkpoint: Checkpoint | None = None) -> None:
        self.position = Position(board)
        self.needed = Logic.SIMPLE
        """The hardest logic that has been needed so far."""
        self.reached_step_limit = False
        """True if the solver reached its step limit, so that a provable cell may have been missed."""
        self._checkpoint = checkpoint
        self.replace_mines(mines)
        self.position.reveal(1 << start, self._numbers)

    def replace_mines(self, mines: int) -> None:
        """Continue with a different layout. Decided cells stay decided, as mine or safe in the new layout."""
        position = self.position
        self._safe = position.bits.all ^ mines
        self._numbers = position.bits.count(mines)
        settled = position.bits.all ^ position.unknown
        position.mines = settled & mines
        position.open = 0
        position.reveal(settled & self._safe, self._numbers)

    def clear(self, hardest: Logic) -> bool:
        """Open every cell that logic up to `hardest` proves safe, and return True if that clears the board.

        The easiest logic that makes progress is always used first.
        """
        position = self.position
        while True:
            self._use_singles()
            if position.open == self._safe:
                return True
            if hardest is Logic.SIMPLE:
                return False
            if self._use_adjacent_pairs() or position.use_pairs():
                if self.needed is Logic.SIMPLE:
                    self.needed = Logic.PAIRS
            elif hardest is not Logic.PAIRS and self._use_full_solver():
                self.needed = Logic.DEEP
            else:
                return False

    def _use_singles(self) -> None:
        """Open every cell that single numbers prove safe.

        A number decides its unknown neighbours if they are all mines or all safe.
        """
        position = self.position
        spread = self.position.bits.spread
        unknown = position.unknown
        before = -1
        while unknown != before:
            if self._checkpoint:
                self._checkpoint()
            safe = unknown & self._safe
            before = unknown
            numbers = self._safe ^ safe  # The cells that are open, or proved safe and about to open.
            in_doubt = numbers & spread(safe) & spread(unknown ^ safe)
            unknown ^= unknown & spread(numbers ^ in_doubt)
        self._settle(position.unknown ^ unknown)
        position.reveal(position.safe, self._numbers)

    def _use_adjacent_pairs(self) -> bool:
        """Record what pairs of side-by-side numbers prove, and return True if anything is new.

        Each number of a pair touches a line of three cells that the other does not. The pair decides both
        lines if the unknown cells of one are all safe and those of the other are all mines.
        """
        bits = self.position.bits
        opened = self.position.open
        unknown = self.position.unknown
        safe = unknown & self._safe
        settled = 0
        for along, across in ((bits.shift_columns, bits.shift_rows), (bits.shift_rows, bits.shift_columns)):
            by_safe, by_mine = (one | across(one, 1) | across(one, -1) for one in (safe, unknown ^ safe))
            middles = 0
            for direction in (1, -1):
                second = (
                    opened
                    & ~along(by_mine, -direction)
                    & along(opened & ~along(by_safe, direction), direction)
                )
                middles |= along(second, direction) | along(along(second, -direction), -direction)
            settled |= middles | across(middles, 1) | across(middles, -1)
        return self._settle(settled)

    def _settle(self, cells: int) -> bool:
        return self.position.learn(safe=cells & self._safe, mines=cells & ~self._safe)

    def _use_full_solver(self) -> bool:
        """Run the exact solver, and return True if it proves a covered cell safe."""
        try:
            settle(self.position, Budget(_DEEP_STEPS, self._checkpoint))
        except OutOfSteps:
            self.reached_step_limit = True
            return False
        return bool(self.position.safe)
