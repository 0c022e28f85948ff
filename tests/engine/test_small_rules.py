"""The engine's rules at their edges."""

import pytest

from minewise.engine.board import LEVELS, Board
from minewise.engine.custom_board import CustomBoard
from minewise.engine.errors import BoardError, MoveError
from minewise.engine.game import Clicks, Game
from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.layout import Layout
from minewise.engine.metrics import Metrics, count_openings
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.puzzle import puzzle
from minewise.engine.record import Action, Event, Record
from minewise.engine.typed_moves import PointlessMove, clicks_for
from minewise.engine.view import COVERED, FLAG, HIT, MINE, WRONG_FLAG, View
from tests.support.games import WALL, game_on

LEFT, MIDDLE, RIGHT = MouseButton


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Board(0, 3, 0), "width must be from 1 to 255"),
        (lambda: Board(2, 2, 5), "from 0 to 4 mines"),
        (lambda: Layout.of(-1, 2, []), "width must be"),
        (lambda: Layout.from_rows([]), "width must be"),
        (lambda: Layout.from_rows(["." * 256, "."]), "not 256"),
        (lambda: Layout.from_rows(["..", "."]), "width of row 2"),
        (lambda: Layout.from_rows([".x"]), "holds 'x'"),
        (lambda: View.from_rows([], 0), "width must be"),
        (lambda: View.from_rows(["1x"], 0), "row 1 must be"),
        (lambda: puzzle(Layout.from_rows([".*"]), [0]), "nothing is left to play"),
    ],
)
def test_what_cannot_be_a_board(make, words):
    with pytest.raises(BoardError, match=words):
        make()


def test_geometry():
    board = Board(5, 3, 1)
    assert board.centre == 7
    assert board.name == "5x3/1"
    assert LEVELS["expert"].name == "Expert"
    assert board.step(7, 9, 9) == 14
    assert board.step(7, -9, -9) == 0
    assert board.line(6, 9) == [6, 7, 8, 9]
    assert Board(2, 1, 0).count_around(b"\1\0") == b"\0\1"
    with pytest.raises(MoveError, match="column 6 is off"):
        board.cell_at(1, 6)


def test_only_an_opening_or_a_chord_on_a_number_has_targets():
    game = game_on(WALL, "1 1", "1 3 F", "2 3 F")
    assert game.targets(Action.FLAG, 4) == []
    assert game.targets(Action.OPEN, None) == []
    assert game_on(WALL, "1 1", "2 3").targets(Action.OPEN, 4) == []
    assert game.apply(Event(0, Action.FLAG, None)) == {}
    with pytest.raises(MoveError):
        Game(Record(game.board)).apply(Event(0, Action.OPEN, 0))


def test_a_loss_shows_mines_and_wrong_flags_and_an_undo_brings_the_marks_back():
    moves = "1 1", "1 3 F", "1 3 F", "1 4 F", "3 3 F"
    before, lost = (game_on(WALL, *moves, *more, question_marks=True) for more in ((), ["2 3"]))
    assert [lost.faces[cell] for cell in (2, 3, 7, 12)] == [MINE, WRONG_FLAG, HIT, FLAG]
    assert lost.flags_left == before.flags_left == 1
    lost.apply(Event(0, Action.UNDO))
    assert lost.faces == before.faces


def test_the_first_loss_and_the_first_undone_opening_are_remembered():
    game = game_on(WALL, "1 1", "2 3", Action.UNDO, "1 3", Action.UNDO)
    assert game.first_loss == 2
    assert game.opening_undone == 2


@pytest.mark.parametrize(
    ("moves", "clicks", "no_flag"),
    [
        (["1 2 C"], Clicks(), True),
        (["1 3 F", "1 3 F"], Clicks(), True),
        (["1 3 F", "2 3 F", "2 3 F", "1 2 C"], Clicks(right=3, chord=1), False),
        (["1 1", "1 3 F", "1 3 F", "1 2 C"], Clicks(left=1, right=2, chord=1), False),
    ],
)
def test_counting_begins_with_a_flag_or_an_opening(moves, clicks, no_flag):
    game = game_on(WALL, *moves)
    assert game.clicks == clicks
    assert game.no_flag == no_flag
    assert game.clicks.total == sum(vars(clicks).values())


def test_a_flag_that_becomes_a_question_mark_is_not_removed():
    assert game_on(WALL, *["1 3 F"] * 3, question_marks=True).clicks == Clicks(right=3)


def test_the_figures_of_a_loss_and_of_a_game_without_a_click():
    lost = Metrics(4000, Clicks(left=4), 10, 2)
    blank = Metrics(0, Clicks(), 10, 0)
    assert lost.estimated_time == 20
    assert lost.line == "Time 4.000  3BV 2/10  3BV/s 0.50  Clicks 4  IOE 0.50"
    assert blank.estimated_time is None
    assert blank.ioe == 0
    assert dict(blank.figures)["3BV/s"] == "-"


def test_zeros_that_touch_at_a_corner_are_one_opening_and_others_are_not():
    touching = ["...*", "....", "....", "*..."]
    assert [
        count_openings(Layout.from_rows(rows)) for rows in (touching, [row[::-1] for row in touching])
    ] == [1, 1]
    assert count_openings(Layout.from_rows(WALL.split())) == 2


def test_open_cells_take_the_place_of_a_start():
    layout = Layout.from_rows(["*..", "..*"])
    assert [puzzle(layout, opened, 1).start for opened in ([], [3])] == [1, None]
    plain, given = (CustomBoard.of(layout, frozenset(opened), 1) for opened in ([], [1]))
    assert plain.start == 1
    assert given.start is None
    assert list(given.faces[:3]) == [MINE, 2, COVERED]


def test_a_sketch_keeps_flags_and_knows_its_own_cells():
    partial_position = PartialPosition.of(View.from_rows(["1F", "?."], 1))
    assert list(partial_position.faces) == [1, FLAG, COVERED, COVERED]
    assert partial_position.has_odds is True
    cut = PartialPosition(2, 2, partial_position.faces, 1, frozenset(Side))
    assert cut.has_odds is False
    assert PartialPosition(2, 2, partial_position.faces).has_odds is False
    own = [cut.own_cell(cut.view().board, cell) for cell in range(16)]
    assert own == [*[None] * 5, 0, 1, None, None, 2, 3, *[None] * 5]


def test_the_next_cell_on_the_frontier_skips_the_interior_and_comes_round_to_itself():
    view = View.from_rows(["1..."], 1)
    assert [view.next_on_frontier(1, way) for way in (1, -1)] == [1, 1]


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
    game = game_on(WALL, "1 1", *["2 3 F", "3 3 F"] * 2 * (cell == 11), question_marks=True)
    with pytest.raises(PointlessMove, match=words):
        clicks_for(game, cell, letter)


def test_typed_flags_step_past_the_question_mark():
    game = game_on(WALL, "1 1", "1 3 F", "2 3 F", "2 3 F", question_marks=True)
    assert [len(clicks_for(game, cell, letter)) for cell, letter in ((2, "U"), (7, "F"), (12, "F"))] == [
        2,
        2,
        1,
    ]


@pytest.fixture
def mouse():
    return Gestures(game_on(WALL, "1 1"), left_chords=False)


def test_the_left_button_stands_for_another_until_it_is_released(mouse):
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
    mouse.press(LEFT, 1), mouse.press(RIGHT, 1), mouse.release(RIGHT, 1)
    assert mouse.press(MIDDLE, 1) is None
    assert mouse.release(LEFT, 1) is None
    assert mouse.press(LEFT, 4) is None
    assert mouse.release(LEFT, 4) == Click(Action.OPEN, 4)


def test_cancelled_buttons_do_nothing(mouse):
    mouse.press(RIGHT, 1), mouse.press(LEFT, 1)
    mouse.cancel()
    assert mouse.release(RIGHT, 1) is None
    assert mouse.release(LEFT, 4) is None
    assert mouse.press(RIGHT, 4) == Click(Action.FLAG, 4)
    assert mouse.release(RIGHT, 4) is None


def test_what_sinks(mouse):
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
