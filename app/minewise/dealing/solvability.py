"""Playing a known layout by logic alone, to see how far logic gets."""

from __future__ import annotations

from minewise.engine.board import Board
from minewise.engine.record import Logic
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.odds import settle
from minewise.solver.position import Position

_DEEP_STEPS = 200_000
"""For one look at a position. Changing it can change the board that a seed deals."""


class SolvabilityCheck:
    """A trial of clearing a layout by logic alone.

    It opens only what a player could prove. The two commonest proofs are read off the layout and not
    worked out from the numbers: that finds just the same cells, and saves 40% of an Expert deal.
    """

    def __init__(self, board: Board, mines: int, start: int, checkpoint: Checkpoint | None = None) -> None:
        self.position = Position(board)
        self.needed = Logic.SIMPLE
        """The hardest logic that was needed so far."""
        self.met_bound = False
        self._checkpoint = checkpoint
        self.relay(mines)
        self.position.reveal(1 << start, self._numbers)

    def relay(self, mines: int) -> None:
        """Go on with the mines elsewhere. Settled cells stay settled, as whatever they now are."""
        position = self.position
        self._safe = position.bits.all ^ mines
        self._numbers = position.bits.count(mines)
        settled = position.bits.all ^ position.unknown
        position.mines = settled & mines
        position.open = 0
        position.reveal(settled & self._safe, self._numbers)

    def clear(self, hardest: Logic) -> bool:
        """Open all that can be proved safe, with the easiest logic that serves. True if that is all."""
        position = self.position
        while True:
            self._use_singles()
            if position.open == self._safe:
                return True
            if hardest is Logic.SIMPLE:
                return False
            if self._use_adjacent_pairs() or position.use_pairs():
                self.needed = Logic.PAIRS if self.needed is Logic.SIMPLE else self.needed
            elif hardest is not Logic.PAIRS and self._think_deeply():
                self.needed = Logic.DEEP
            else:
                return False

    def _use_singles(self) -> None:
        """Open all that single numbers prove. One settles its unknown cells if they are all of one kind."""
        position = self.position
        spread = self.position.bits.spread
        unknown = position.unknown
        before = -1
        while unknown != before:
            if self._checkpoint:
                self._checkpoint()
            safe = unknown & self._safe
            before = unknown
            numbers = self._safe ^ safe  # Those that are open, or proved safe and about to be.
            in_doubt = numbers & spread(safe) & spread(unknown ^ safe)
            unknown ^= unknown & spread(numbers ^ in_doubt)
        self._settle(position.unknown ^ unknown)
        position.reveal(position.safe, self._numbers)

    def _use_adjacent_pairs(self) -> bool:
        """Learn what two numbers side by side prove.

        Each has a line of three cells that the other does not count. The two settle those lines if one holds
        no unknown mine, and the other nothing else that is unknown.
        """
        bits = self.position.bits
        opened = self.position.open
        unknown = self.position.unknown
        safe = unknown & self._safe
        settled = 0
        for along, across in ((bits.sideways, bits.upright), (bits.upright, bits.sideways)):
            by_safe, by_mine = (one | across(one, 1) | across(one, -1) for one in (safe, unknown ^ safe))
            middles = 0
            for way in (1, -1):
                second = opened & ~along(by_mine, -way) & along(opened & ~along(by_safe, way), way)
                middles |= along(second, way) | along(along(second, -way), -way)
            settled |= middles | across(middles, 1) | across(middles, -1)
        return self._settle(settled)

    def _settle(self, cells: int) -> bool:
        return self.position.learn(safe=cells & self._safe, mines=cells & ~self._safe)

    def _think_deeply(self) -> bool:
        try:
            settle(self.position, Budget(_DEEP_STEPS, self._checkpoint))
        except OutOfSteps:
            self.met_bound = True
            return False
        return bool(self.position.safe)
