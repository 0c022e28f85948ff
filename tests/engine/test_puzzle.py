from minewise.engine.custom_board import CustomBoard
from minewise.engine.layout import Layout
from minewise.engine.puzzle import puzzle
from minewise.engine.view import COVERED, MINE


def test_a_board_with_open_cells_has_no_start_cell():
    layout = Layout.from_rows(["*..", "..*"])
    assert puzzle(layout, [], 1).start == 1
    assert puzzle(layout, [3], 1).start is None
    plain = CustomBoard.of(layout, frozenset(), 1)
    given = CustomBoard.of(layout, frozenset([1]), 1)
    assert plain.start == 1
    assert given.start is None
    assert list(given.faces[:3]) == [MINE, 2, COVERED]
