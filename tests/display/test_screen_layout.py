from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from minewise.display.rulers import column_numbers
from minewise.display.screen_layout import SMALLEST, Extent, arrange, footer_rows
from minewise.engine.board import LEVELS, Board

boards = st.builds(Board, st.integers(2, 120), st.integers(1, 120), st.just(1))


def geometry(board, *screen):
    return arrange(board, Extent(*screen), banner=True).geometry


@settings(max_examples=400)
@given(boards, st.integers(50, 250), st.integers(14, 70))
def test_the_parts_do_not_overlap_and_the_row_numbers_fit(board, width, height):
    screen = Extent(width, height)
    boxes = [box for box in arrange(board, screen, banner=True)[:4] if box.height]
    corners = [
        {(x, y) for x in (box.x, box.x + box.width - 1) for y in (box.y, box.y + box.height - 1)}
        for box in boxes
    ]
    assert all(0 <= x < width and 0 <= y < height - footer_rows(screen) for box in corners for x, y in box)
    for one, other in combinations(boxes, 2):
        apart = one.x + one.width <= other.x or other.x + other.width <= one.x
        assert apart or one.y + one.height <= other.y or other.y + other.height <= one.y
    assert geometry(board, width, height).left > len(str(board.height))


def test_the_standard_levels_fit_common_window_sizes():
    expert = LEVELS["expert"]
    intermediate = LEVELS["intermediate"]
    small = geometry(expert, 80, 24)
    wide = geometry(expert, 160, 48)
    phone = geometry(intermediate, 35, 26)
    assert small.tile == SMALLEST
    assert small.columns == 30
    assert small.rows == 16
    assert wide.tile == (5, 2)
    assert geometry(expert, 200, 56).tile == (6, 3)
    assert phone.columns == 16
    assert phone.rows == 16
    assert geometry(LEVELS["beginner"], 35, 26).tile == (4, 2)


@given(st.sets(st.integers(1, 30), max_size=6))
def test_every_named_column_is_numbered(named):
    numbers = column_numbers(geometry(LEVELS["expert"], 80, 24), range(1, 31), named)
    assert named <= {number for _, number in numbers}
    assert all(x + len(str(number)) <= after for (x, number), (after, _) in pairwise(numbers))


@given(st.sampled_from(list(LEVELS.values())), st.integers(80, 250), st.integers(24, 70))
def test_a_standard_board_is_centred(board, width, height):
    arrangement = arrange(board, Extent(width, height), banner=True)
    left = arrangement.grid.x + arrangement.geometry.left
    right = width - left - arrangement.geometry.drawn.width
    assert abs(left - right) <= 3  # The row numbers can push it aside a little.


@given(boards, st.integers(50, 250), st.integers(14, 70))
def test_the_rulers_do_not_move_the_board(board, width, height):
    plain = arrange(board, Extent(width, height))
    ruled = arrange(board, Extent(width, height), rulers=True)
    assert ruled.grid[:2] == plain.grid[:2]
    assert ruled.geometry[:4] == plain.geometry[:4]
