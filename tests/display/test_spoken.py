import re
import subprocess

import pytest

from minewise.display import spoken
from minewise.engine.record import Action, Event
from tests.support.games import WALL, game_on
from tests.support.terminal import MINEWISE, WALL_OPTIONS


@pytest.mark.parametrize(
    ("rows", "cell", "sentence"),
    [
        (WALL, 1, "Opened row 1, column 2: it is 2."),
        (WALL, 2, "There was a mine at row 1, column 3."),
        ("..*.", 0, "Opened 2 cells: row 1, column 1 is empty; row 1, column 2 is 1."),
        ("...*. ...*. ...*.", 0, "Opened 9 cells, in rows 1 to 3 and columns 1 to 3."),
    ],
)
def test_a_move_is_told_in_one_sentence(rows, cell, sentence):
    game = game_on(rows)
    before = bytes(game.faces)
    game.apply(Event(0, Action.OPEN, cell))
    assert spoken.describe_opening(game.board, before, bytes(game.faces)) == sentence


def test_a_game_can_be_won_by_ear():
    moves = "1 1\n1 3 f\nlook 1 2\nROW 1\nrow 9\nlook 1\n1 5\n"
    out = subprocess.run(
        [MINEWISE, "--no-board", *WALL_OPTIONS], input=moves, capture_output=True, text=True
    ).stdout
    assert "Row 1, column 2 is 2. It touches 1 covered cell and 1 flag. Left: empty. Right: flagged." in out
    assert "Row 1: column 1 is empty; column 2 is 2; column 3 is flagged; columns 4 to 5 are covered." in out
    assert "row 9 is off the board" in out
    assert "look takes a row and a column" in out
    assert not re.search(r"\. \.", out)
    assert out.endswith("You won!\n")
