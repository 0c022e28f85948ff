import pytest
from hypothesis import given

from minewise.engine.board import Board
from minewise.engine.layout import Layout
from minewise.engine.record import Outcome
from minewise.engine.zini import zini, zini_game
from tests.support import brute
from tests.support.games import EXPERT, dealt, needs_toollib


def test_chords_clear_a_ring_of_eight_numbers_in_fewer_clicks():
    layout = Layout.from_rows(["...", ".*.", "..."])
    assert zini(layout) == 5
    assert zini(layout, human=True) == 6


@given(brute.any_layouts())
def test_the_zini_clicks_win_the_game(layout):
    if layout.board.mines < layout.board.cells:
        assert {zini_game(layout, human=human).outcome for human in (False, True)} == {Outcome.WON}


@needs_toollib
@pytest.mark.parametrize("board", [EXPERT, Board(9, 9, 10), Board(8, 12, 50)])
def test_zini_agrees_with_ms_toollib(board):
    ms_toollib = pytest.importorskip("ms_toollib")

    for layout in (dealt(board, seed).layout for seed in range(15)):
        cells = [-1 if mine else number for mine, number in zip(layout.is_mine, layout.numbers, strict=True)]
        rows = [cells[start : start + board.width] for start in range(0, board.cells, board.width)]
        assert zini(layout) == ms_toollib.cal_zini(rows)
        assert zini(layout, human=True) == ms_toollib.cal_hzini(rows)
