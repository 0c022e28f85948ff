from random import Random

import pytest

from minewise.dealing.solvability import SolvabilityCheck
from minewise.engine.board import Board
from minewise.engine.record import Logic
from minewise.solver.bits import mask_of
from minewise.solver.position import Position


def cleared_from_the_numbers(board, mines, start, *, pairs):
    position = Position(board)
    numbers = position.bits.count(mines)
    position.reveal(1 << start, numbers)
    while position.use_singles_once() or (pairs and position.use_pairs()):
        position.reveal(position.safe, numbers)
    return position


@pytest.mark.parametrize("logic", [Logic.SIMPLE, Logic.PAIRS])
def test_deductions_read_from_the_layout_match_those_made_from_the_numbers(logic):
    random = Random(1)
    stuck = 0
    for _ in range(600):
        width, height = random.randint(1, 12), random.randint(2, 12)
        board = Board(width, height, max(1, width * height // random.randint(5, 8)))
        start, *cells = random.sample(range(board.cells), board.mines + 1)
        check = SolvabilityCheck(board, mask_of(cells), start)
        stuck += not check.clear(logic)
        expected = cleared_from_the_numbers(board, mask_of(cells), start, pairs=logic is Logic.PAIRS)
        assert check.position.open == expected.open
        assert check.position.mines == expected.mines
    assert 100 < stuck < 550
