from minewise.engine.view import View


def test_the_next_frontier_cell_skips_the_interior_and_wraps_around():
    view = View.from_rows(["1..."], 1)
    assert view.next_on_frontier(1, direction=1) == 1
    assert view.next_on_frontier(1, direction=-1) == 1
