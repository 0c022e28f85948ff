import pytest

from minewise.engine.typed_moves import PointlessMove, clicks_for
from tests.support.games import WALL, game_on


@pytest.mark.parametrize(
    ("cell", "letter", "words"),
    [
        (0, "", "already open"),
        (4, "U", "no flag at"),
        (4, "C", "it is not open"),
        (0, "C", "no covered neighbour left"),
        (1, "C", "its number is 2, but the flags around it count 0"),
        (11, "C", "its number is 2, but the flags around it count 0"),
    ],
)
def test_a_pointless_typed_move_says_why(cell, letter, words):
    # Cell 11 is tested with question marks on its covered neighbours, which do not count as flags.
    marks = ["2 3 F", "3 3 F", "2 3 F", "3 3 F"] if cell == 11 else []
    game = game_on(WALL, "1 1", *marks, question_marks=True)
    with pytest.raises(PointlessMove, match=words):
        clicks_for(game, cell, letter)


def test_typed_flags_step_past_the_question_mark():
    game = game_on(WALL, "1 1", "1 3 F", "2 3 F", "2 3 F", question_marks=True)
    assert len(clicks_for(game, 2, "U")) == 2
    assert len(clicks_for(game, 7, "F")) == 2
    assert len(clicks_for(game, 12, "F")) == 1
