"""The solver's knowledge of a board, and the fast deductions that extend it."""

from __future__ import annotations

from minewise.engine.board import Board
from minewise.engine.view import View, is_open
from minewise.solver.bits import Planes, bits_for, cells_of, digits_of, mask_of
from minewise.solver.budget import Checkpoint
from minewise.solver.clues import Clue, ImpossiblePosition, informative_pairs

_OPEN = bytes(b"01"[is_open(face)] for face in range(256))
_PLANES = [bytes(b"01"[is_open(face) and face >> bit & 1] for face in range(256)) for bit in range(4)]


class Position:
    """The solver's knowledge of a view: its numbers, and the cells proved to be safe or mines.

    Sets of cells are bit masks. Flags are ignored: a cell counts as a mine only once it is proved.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.bits = bits_for(board.width, board.height)
        self.open = 0
        self.numbers: Planes = (0, 0, 0, 0)
        self.mines = 0
        self.unknown = self.bits.all

    @classmethod
    def of(cls, view: View) -> Position:
        position = cls(view.board)
        position.see(view)
        return position

    def see(self, view: View) -> None:
        """Update from a later view of the same game, keeping what has been proved."""
        faces = view.faces[::-1]
        ones, twos, fours, eights = (int(faces.translate(plane), 2) for plane in _PLANES)
        self.reveal(int(faces.translate(_OPEN), 2), (ones, twos, fours, eights))

    def reveal(self, cells: int, numbers: Planes) -> None:
        """Mark `cells` as open.

        `numbers` may cover the whole board, but only those of open cells are kept.
        """
        self.open = shown = self.open | cells
        self.unknown ^= self.unknown & cells
        self.numbers = (numbers[0] & shown, numbers[1] & shown, numbers[2] & shown, numbers[3] & shown)

    @property
    def safe(self) -> int:
        """Return the mask of the covered cells that are proved safe."""
        return self.bits.all ^ (self.open | self.mines | self.unknown)

    @property
    def mines_left(self) -> int:
        return self.board.mines - self.mines.bit_count()

    def learn(self, *, safe: int = 0, mines: int = 0) -> bool:
        """Record proved cells, and return True if any of them was unknown."""
        new = (safe | mines) & self.unknown
        self.mines |= mines & new
        self.unknown ^= new
        return bool(new)

    def use_singles_once(self) -> bool:
        """Make one pass of deductions from single numbers, and return True if it proved anything new."""
        bits = self.bits
        numbers = self.numbers
        all_mines = bits.matching(self.open, self.mines | self.unknown, numbers)
        found = self.learn(mines=bits.spread(all_mines))
        satisfied = bits.matching(self.open, self.mines, numbers)
        return self.learn(safe=bits.spread(satisfied)) or found

    def use_singles_in_parallel(self) -> bool:
        """Do the same as `use_singles_once`, except that no deduction uses another one of this pass."""
        satisfied = self.bits.matching(self.open, self.mines, self.numbers)
        all_mines = self.bits.matching(self.open, self.mines | self.unknown, self.numbers)
        return self.learn(safe=self.bits.spread(satisfied), mines=self.bits.spread(all_mines))

    def use_singles(self) -> None:
        """Record everything that single numbers prove."""
        while self.use_singles_once():
            pass

    def use_pairs(self) -> bool:
        """Make one pass of deductions from pairs of numbers, and return True if it proved anything new."""
        safe: set[int] = set()
        mines: set[int] = set()
        for more, fewer in informative_pairs(self.clues()):
            mines |= more.cells - fewer.cells
            safe |= fewer.cells - more.cells
        return self.learn(safe=mask_of(safe), mines=mask_of(mines))

    def use_all_pairs(self, checkpoint: Checkpoint | None) -> None:
        """Record everything that pairs and single numbers prove, then call `check`.

        This is the fallback for a position that is too large to count.
        """
        while self.use_pairs():
            self.use_singles()
            if checkpoint:
                checkpoint()
        self.check()

    def clues(self) -> list[Clue]:
        """Return a clue for each number that touches an unknown cell, with known mines subtracted."""
        cells = self.board.cells
        steps = self.board.steps
        unknown = digits_of(self.unknown, cells)
        # Subtract the known mines from every number at once, bit plane by bit plane.
        borrow = 0
        planes = []
        for number, known in zip(self.numbers, self.bits.count(self.mines), strict=True):
            planes.append(digits_of(number ^ known ^ borrow, cells))
            borrow = ~number & (known | borrow) | known & borrow
        ones, twos, fours, eights = planes
        return [
            Clue(
                frozenset([place + step for step in steps[place] if unknown[place + step] == "1"]),
                int(eights[place] + fours[place] + twos[place] + ones[place], 2),
                place,
            )
            for place in cells_of(self.open & self.bits.spread(self.unknown))
        ]

    def check(self) -> None:
        """Raise ImpossiblePosition if a number with no unknown neighbours has the wrong count of mines."""
        settled = self.open & ~self.bits.spread(self.unknown)
        if unmet := settled ^ self.bits.matching(settled, self.mines, self.numbers):
            raise ImpossiblePosition.at(self.board, cells_of(unmet)[0], "cannot be met")
