import pytest

from minewise.engine.gestures import Gestures, MouseButton
from tests.support.games import game_on

BUTTONS = {"L": MouseButton.LEFT, "M": MouseButton.MIDDLE, "R": MouseButton.RIGHT}
NUMBER = 1
COVERED = 2
OTHER = 3
CELLS = {"n": NUMBER, "c": COVERED, "o": OTHER, "-": None}


def follow(steps, *, left_chords=False):
    """A capital presses a button and a small letter releases it, at the cell that the next letter names."""
    gestures = Gestures(game_on("..*.. ..*.. ..*..", "1 1"), left_chords=left_chords)
    clicks = []
    for button, cell in steps.split():
        clicks.append(
            (gestures.press if button.isupper() else gestures.release)(BUTTONS[button.upper()], CELLS[cell])
        )
    return gestures, [tuple(click) for click in clicks if click]


@pytest.mark.parametrize(
    ("steps", "clicks"),
    [
        ("Lc", []),
        ("Lc lo", [("open", OTHER)]),
        ("Lc l-", [("open", None)]),
        ("Rc", [("flag", COVERED)]),
        ("Rn rn", [("flag", NUMBER)]),
        ("Mn mn", [("chord", NUMBER)]),
        ("Ln Rn ln rn", [("chord", NUMBER)]),
        ("Ln Rn rn ln", [("chord", NUMBER)]),
        ("Rn Ln ln rn", [("chord", NUMBER)]),
        ("Rn Ln rn ln", [("chord", NUMBER)]),
        ("Rc Ln ln rn", [("flag", COVERED), ("chord", NUMBER)]),
        ("Rn Ln ln Ln ln rn", [("chord", NUMBER)] * 2),
        ("Ln Rn l- r-", []),
        ("lc", []),
    ],
)
def test_clicks(steps, clicks):
    assert follow(steps)[1] == clicks


def test_a_left_click_on_a_number_chords_only_if_asked():
    assert follow("Ln ln")[1] == [("open", NUMBER)]
    assert follow("Ln ln", left_chords=True)[1] == [("chord", NUMBER)]


def test_what_sinks():
    assert follow("Lc")[0].pressed_cells(OTHER) == {OTHER}
    assert (
        follow("Mn")[0].pressed_cells(NUMBER)
        == follow("Ln", left_chords=True)[0].pressed_cells(NUMBER)
        == {2, 7}
    )
    assert follow("Ln Rn rn")[0].pressed_cells(COVERED) == set()
