import pytest

from minewise.engine.chord import chord_targets, open_or_chord
from minewise.engine.record import Action
from minewise.engine.view import View


def targets(rows, cell):
    view = View.from_rows(rows.split(), 1)
    return chord_targets(view.board, view.faces, cell)


def test_a_chord_opens_covered_and_question_marked_neighbours_when_the_flags_match():
    assert targets("1F ?.", 0) == [2, 3]


@pytest.mark.parametrize("rows", ["1. ?.", "1F F."], ids=["too few", "too many"])
def test_a_chord_opens_nothing_with_the_wrong_number_of_flags(rows):
    assert targets(rows, 0) == []


def test_a_chord_on_a_covered_cell_opens_nothing():
    assert targets("1F ..", 3) == []


@pytest.mark.parametrize(
    ("cell", "action"), [(0, Action.CHORD), (1, Action.OPEN), (2, Action.OPEN), (None, Action.OPEN)]
)
def test_opening_means_a_chord_only_on_an_open_cell(cell, action):
    assert open_or_chord(View.from_rows(["1F."], 1).faces, cell) is action
