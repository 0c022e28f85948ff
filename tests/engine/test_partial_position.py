from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, View


def test_a_partial_position_keeps_flags_and_maps_its_visible_cells():
    position = PartialPosition.of(View.from_rows(["1F", "?."], 1))
    assert list(position.faces) == [1, FLAG, COVERED, COVERED]
    assert position.has_odds is True
    cut = PartialPosition(2, 2, position.faces, 1, frozenset(Side))
    assert cut.has_odds is False
    assert PartialPosition(2, 2, position.faces).has_odds is False
    own = [cut.own_cell(cut.view().board, cell) for cell in range(16)]
    assert own == [*[None] * 5, 0, 1, None, None, 2, 3, *[None] * 5]
