"""Playing a known layout by logic alone, to see how far logic gets."""

from __future__ import annotations

from minewise.engine.board import Board
from minewise.engine.record import Logic
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.odds import settle
from minewise.solver.position import Position

_DEEP_STEPS = 200_000
"""For one look at a position. Changing it can change the board that a seed deals."""


class Clearing:
    """A trial of clearing a layout by logic alone.

    The position learns a number only when its cell is opened, just as a player would.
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
        position.mines, position.open = settled & mines, 0
        position.reveal(settled & self._safe, self._numbers)

    def clear(self, hardest: Logic) -> bool:
        """Open all that can be proved safe, with the easiest logic that serves. True if that is all."""
        position = self.position
        while True:
            position.reveal(position.safe, self._numbers)
            if position.open == self._safe:
                return True
            if self._checkpoint:
                self._checkpoint()
            if position.use_singles_once():
                continue
            if hardest is Logic.SIMPLE:
                return False
            if position.use_pairs():
                self.needed = Logic.PAIRS if self.needed is Logic.SIMPLE else self.needed
            elif hardest is not Logic.PAIRS and self._think_deeply():
                self.needed = Logic.DEEP
            else:
                return False

    def _think_deeply(self) -> bool:
        try:
            settle(self.position, Budget(_DEEP_STEPS, self._checkpoint))
        except OutOfSteps:
            self.met_bound = True
            return False
        return bool(self.position.safe)
