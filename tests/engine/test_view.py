from minewise.engine.view import View


def test_the_frontier_leaves_out_flags_and_the_interior():
    assert View.from_rows(["F1..."], 1).frontier == [2]
