import pytest

from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import BoardError, MoveError
from minewise.engine.layout import Layout
from minewise.engine.puzzle import puzzle
from minewise.engine.view import View


def test_the_standard_levels_have_their_usual_sizes():
    sizes = {name: (board.width, board.height, board.mines) for name, board in LEVELS.items()}
    assert sizes == {
        "starter": (8, 8, 8),
        "beginner": (9, 9, 10),
        "intermediate": (16, 16, 40),
        "expert": (30, 16, 99),
    }


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((0, 5, 1), "1 to 255"),
        ((5, 256, 1), "1 to 255"),
        ((3, 3, 9), "1 to 8"),
        ((3, 3, 0), "1 to 8"),
        ((1, 1, 1), "2 cells"),
    ],
)
def test_an_impossible_board_names_the_range(size, cause):
    with pytest.raises(BoardError, match=cause):
        Board.playable(*size)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Board(0, 3, 0), "width must be from 1 to 255"),
        (lambda: Board(2, 2, 5), "from 0 to 4 mines"),
        (lambda: Layout.of(-1, 2, []), "width must be"),
        (lambda: Layout.from_rows([]), "width must be"),
        (lambda: Layout.from_rows(["." * 256, "."]), "not 256"),
        (lambda: Layout.from_rows(["..", "."]), "width of row 2"),
        (lambda: Layout.from_rows([".x"]), "holds 'x'"),
        (lambda: View.from_rows([], 0), "width must be"),
        (lambda: View.from_rows(["1x"], 0), "row 1 must be"),
        (lambda: puzzle(Layout.from_rows([".*"]), [0]), "nothing is left to play"),
    ],
)
def test_an_invalid_board_is_refused_with_the_reason(make, words):
    with pytest.raises(BoardError, match=words):
        make()


def test_a_board_is_named_after_its_level_or_its_size():
    assert Board(5, 3, 1).name == "5x3/1"
    assert LEVELS["expert"].name == "Expert"


def test_centre_steps_lines_and_neighbour_counts():
    board = Board(5, 3, 1)
    assert board.centre == 7
    assert board.step(7, 9, 9) == 14
    assert board.step(7, -9, -9) == 0
    assert board.line(6, 9) == [6, 7, 8, 9]
    assert Board(2, 1, 0).count_around(b"\1\0") == b"\0\1"


def test_a_cell_off_the_board_is_refused():
    with pytest.raises(MoveError, match="column 6 is off"):
        Board(5, 3, 1).cell_at(1, 6)
