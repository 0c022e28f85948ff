import pytest

from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.record import Action
from tests.support.games import WALL, game_on

BUTTONS = {"L": MouseButton.LEFT, "M": MouseButton.MIDDLE, "R": MouseButton.RIGHT}


NUMBER = 1


COVERED = 2


OTHER = 3


CELLS = {"n": NUMBER, "c": COVERED, "o": OTHER, "-": None}


LEFT, MIDDLE, RIGHT = MouseButton


def perform(steps, *, left_chords=False):
    """Perform steps such as "Lc lo", and return the Gestures and the clicks that they made.

    In each step, the first letter names a button: upper case presses it and lower case releases it. The
    second letter names the cell.
    """
    gestures = Gestures(game_on("..*.. ..*.. ..*..", "1 1"), left_chords=left_chords)
    clicks = []
    for button, cell in steps.split():
        method = gestures.press if button.isupper() else gestures.release
        clicks.append(method(BUTTONS[button.upper()], CELLS[cell]))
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
def test_presses_and_releases_make_the_expected_clicks(steps, clicks):
    assert perform(steps)[1] == clicks


def test_a_left_click_on_a_number_chords_only_if_asked():
    assert perform("Ln ln")[1] == [("open", NUMBER)]
    assert perform("Ln ln", left_chords=True)[1] == [("chord", NUMBER)]


def test_held_buttons_show_their_cells_as_pressed():
    assert perform("Lc")[0].pressed_cells(OTHER) == {OTHER}
    assert perform("Mn")[0].pressed_cells(NUMBER) == {2, 7}
    assert perform("Ln", left_chords=True)[0].pressed_cells(NUMBER) == {2, 7}
    assert perform("Ln Rn rn")[0].pressed_cells(COVERED) == set()


@pytest.fixture
def mouse():
    return Gestures(game_on(WALL, "1 1"), left_chords=False)


def test_the_left_button_acts_as_another_until_it_is_released(mouse):
    assert mouse.press(LEFT, 4, means=RIGHT) == Click(Action.FLAG, 4)
    assert mouse.release(LEFT, 4) is None
    assert mouse.pressed_cells(4) == set()
    assert mouse.press(LEFT, 4) is None
    assert mouse.release(LEFT, 4) == Click(Action.OPEN, 4)


def test_a_right_press_flags_only_alone_and_on_the_board(mouse):
    assert mouse.press(MIDDLE, 4) is None
    assert mouse.release(MIDDLE, None) is None
    assert mouse.press(RIGHT, None) is None
    assert mouse.release(RIGHT, None) == Click(Action.FLAG, None)
    assert mouse.press(LEFT, None) is None
    assert mouse.release(LEFT, None) == Click(Action.OPEN, None)
    assert mouse.press(LEFT, 4) is None
    assert mouse.press(RIGHT, 4) is None
    assert mouse.pressed_cells(4) == {3, 4, 8, 9}


def test_a_click_after_a_chord_opens(mouse):
    mouse.press(LEFT, 1)
    mouse.press(RIGHT, 1)
    mouse.release(RIGHT, 1)
    assert mouse.press(MIDDLE, 1) is None
    assert mouse.release(LEFT, 1) is None
    assert mouse.press(LEFT, 4) is None
    assert mouse.release(LEFT, 4) == Click(Action.OPEN, 4)


def test_cancelled_buttons_do_nothing(mouse):
    mouse.press(RIGHT, 1)
    mouse.press(LEFT, 1)
    mouse.cancel()
    assert mouse.release(RIGHT, 1) is None
    assert mouse.release(LEFT, 4) is None
    assert mouse.press(RIGHT, 4) == Click(Action.FLAG, 4)
    assert mouse.release(RIGHT, 4) is None


def test_pressed_cells_follow_the_chord_setting_and_end_with_the_game(mouse):
    mouse.left_chords = True
    assert mouse.pressed_cells(1) == set()
    mouse.press(LEFT, 1)
    assert mouse.pressed_cells(1) == {2, 7}
    assert mouse.pressed_cells(None) == set()
    assert mouse.release(LEFT, None) == Click(Action.OPEN, None)
    assert mouse.press(LEFT, 1) is None
    mouse.left_chords = False
    assert mouse.pressed_cells(1) == set()
    over = Gestures(game_on(WALL, "1 1", "2 3"), left_chords=True)
    assert over.press(LEFT, 4) is None
    assert over.pressed_cells(4) == set()
