from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewise.engine.errors import MoveError
from minewise.engine.game import Clicks, Game
from minewise.engine.layout import Layout
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, Outcome, Record, Rules
from minewise.engine.view import COVERED, FLAG, HIT, MINE, QUESTION, WRONG_FLAG, is_open
from tests.support.brute import any_layouts, around
from tests.support.games import WALL, game_on


def test_a_flood_stops_at_numbers():
    assert game_on(WALL, "1 1").view.rows == ["02...", "03...", "02..."]


def test_the_largest_flood_needs_no_recursion():
    layout = Layout.of(255, 255, [0])
    game = Game(Record(layout.board, layout=layout, events=(Event(0, Action.OPEN, 30_000),)))
    assert game.outcome is Outcome.WON


def test_a_win_flags_the_mines_and_ends_the_game():
    game = game_on(WALL, "1 1", "1 5", "1 3 F")
    assert game.outcome == Outcome.WON
    assert game.view.rows[0] == "02F20"
    assert game.flags_left == 0
    assert len(game.events) == 2


def test_a_loss_shows_the_hit_the_mines_and_the_wrong_flags_but_the_view_hides_them():
    game = game_on(WALL, "1 1", "1 3 F", "1 5 F", "2 3")
    assert [game.faces[cell] for cell in (2, 4, 7, 12)] == [FLAG, WRONG_FLAG, HIT, MINE]
    assert game.view.rows == ["02F.F", "03...", "02..."]


@pytest.mark.parametrize(
    ("rules", "row", "left"), [(Rules.STANDARD, "02...", 3), (Rules.TOURNAMENT, "F2...", 2)]
)
def test_a_flag_stops_a_flood_only_under_tournament_rules(rules, row, left):
    game = game_on(WALL, "3 1 F", "1 1", rules=rules)
    assert game.view.rows[2] == row
    assert game.flags_left == left


@pytest.mark.parametrize(("rules", "row"), [(Rules.STANDARD, "FFF.."), (Rules.TOURNAMENT, "FFFF.")])
def test_flags_are_limited_only_under_standard_rules(rules, row):
    assert game_on(WALL, "1 1 F", "1 2 F", "1 3 F", "1 4 F", "1 1", rules=rules).view.rows[0] == row


def test_question_marks_are_off_unless_asked_for():
    assert game_on(WALL, "1 1 F", "1 1 F").view.rows[0] == "....."
    assert game_on(WALL, "1 1 F", "1 1 F", question_marks=True).view.rows[0] == "?...."
    assert game_on(WALL, "1 1 F", "1 1 F", "1 1", question_marks=True).view.rows[0] == "02..."


def test_a_losing_chord_still_opens_its_safe_cells():
    game = game_on("*.. ... ..*", "1 2", "2 1 F", "1 2 C")
    assert game.outcome == Outcome.LOST
    assert game.view.rows[:2] == [".10", "F21"]


def test_undo_takes_back_a_loss_which_is_remembered():
    game = game_on(WALL, "1 1", "2 3", Action.UNDO)
    assert game.over is False
    assert game.first_loss == 2
    assert game.assisted is True
    assert game.faces == game_on(WALL, "1 1").faces


def test_clicks_before_the_start_count_only_while_a_flag_is_placed():
    assert game_on(WALL, "1 3 F", "1 3 F", "1 1").clicks.total == 1
    assert game_on(WALL, "1 3 F", "1 3", "1 1").clicks.total == 3


class NaiveGame:
    """A simple, slow implementation of the rules to compare the engine with."""

    def __init__(self, layout, rules):
        self.board = layout.board
        self.mines = set(layout.mines)
        self.rules = rules
        self.open = set()
        self.flags = set()
        self.lost = False

    def number(self, cell):
        return len(around(self.board, cell) & self.mines)

    def reveal(self, cell):
        if cell in self.mines:
            self.lost = True
        elif cell not in self.open:
            self.open.add(cell)
            self.flags.discard(cell)
            for other in around(self.board, cell) if not self.number(cell) else ():
                if self.rules is Rules.STANDARD or other not in self.flags:
                    self.reveal(other)

    def play(self, action, cell):
        near = around(self.board, cell)
        has_flag = self.rules is Rules.TOURNAMENT or len(self.flags) < len(self.mines)
        if action is Action.OPEN and cell not in self.flags:
            self.reveal(cell)
        elif action is Action.CHORD and cell in self.open and len(near & self.flags) == self.number(cell):
            for other in near - self.flags:
                self.reveal(other)
        elif action is Action.FLAG and cell in self.flags:
            self.flags.remove(cell)
        elif action is Action.FLAG and cell not in self.open and has_flag:
            self.flags.add(cell)


@given(any_layouts(6), st.sampled_from(Rules), st.integers().map(Random))
def test_play_agrees_with_a_naive_model(layout, rules, random):
    game = Game(Record(layout.board, rules, layout=layout))
    model = NaiveGame(layout, rules)
    cells = layout.board.cells
    for _ in range(60):
        action = random.choice([Action.OPEN, Action.FLAG, Action.CHORD])
        cell = random.randrange(cells)
        if action is Action.OPEN and layout.is_mine[cell] and random.random() < 0.9:
            continue
        before = bytes(game.faces)
        changes = game.apply(Event(0, action, cell))
        model.play(action, cell)
        assert changes == {cell: was for cell, was in enumerate(before) if was != game.faces[cell]}
        shown = {cell: face for cell, face in enumerate(game.faces) if is_open(face)}
        assert shown == {cell: model.number(cell) for cell in model.open}
        won = not model.lost and bool(model.open) and len(model.open) + len(model.mines) == cells
        assert (game.outcome is Outcome.LOST) == model.lost
        assert (game.outcome is Outcome.WON) == won
        if game.over:
            break
        assert {cell for cell, face in enumerate(game.faces) if face == FLAG} == model.flags
    assert Game(game.record).faces == game.faces


@given(any_layouts())
def test_bbbv_is_the_fewest_clicks_that_clear_the_board(layout):
    model = NaiveGame(layout, Rules.STANDARD)
    clicks = 0
    for cell in sorted(set(range(layout.board.cells)) - model.mines, key=model.number):
        clicks += cell not in model.open
        model.reveal(cell)
    assert measure(Game(Record(layout.board, layout=layout))).bbbv == clicks


def test_an_undone_opening_has_to_be_made_again():
    game = game_on(WALL, "1 1", Action.UNDO, "1 5")
    assert game.outcome is Outcome.UNFINISHED
    game.apply(Event(9000, Action.OPEN, 0))
    assert game.outcome is Outcome.WON


def test_a_win_cannot_be_undone():
    game = game_on(WALL, "1 1", "1 5", Action.UNDO)
    assert game.outcome == Outcome.WON
    assert game.assisted is False
    assert len(game.events) == 2


def test_question_marks_are_switched_by_their_event():
    flag_twice = ("1 3 F", "1 3 F")
    assert game_on(WALL, Action.MARKS, *flag_twice).view.rows[0] == "..?.."
    assert game_on(WALL, Action.MARKS, *flag_twice, question_marks=True).view.rows[0] == "....."


def test_a_loss_updates_each_mark_according_to_its_cell_and_an_undo_restores_it():
    marks = "1 1 F", "1 2 F", "1 2 F", "1 5 F", "1 6 F", "1 6 F"
    game = game_on("****...*.", "1 9", *marks, question_marks=True)
    before = bytes(game.faces)
    changes = game.apply(Event(0, Action.OPEN, 3))
    assert list(game.faces) == [FLAG, MINE, MINE, HIT, WRONG_FLAG, QUESTION, COVERED, MINE, 1]
    assert changes == {1: QUESTION, 2: COVERED, 3: COVERED, 4: FLAG, 7: COVERED}
    assert bool(changes)
    assert len(changes) == 5
    game.apply(Event(0, Action.UNDO))
    assert game.faces == before


def test_a_win_flags_every_mine():
    game = game_on(".***.", "1 1", "1 2 F", "1 3 F", "1 3 F", question_marks=True)
    assert game.apply(Event(0, Action.OPEN, 4)) == {2: QUESTION, 3: COVERED, 4: COVERED}
    assert list(game.faces) == [1, FLAG, FLAG, FLAG, 1]


def test_only_an_opening_or_a_chord_on_a_number_has_targets():
    game = game_on(WALL, "1 1", "1 3 F", "2 3 F")
    assert game.targets(Action.FLAG, 4) == []
    assert game.targets(Action.OPEN, None) == []
    assert game_on(WALL, "1 1", "2 3").targets(Action.OPEN, 4) == []
    assert game.apply(Event(0, Action.FLAG, None)) == {}


def test_a_cell_cannot_be_opened_before_the_mines_are_placed():
    board = game_on(WALL).board
    with pytest.raises(MoveError):
        Game(Record(board)).apply(Event(0, Action.OPEN, 0))


def test_a_loss_shows_mines_and_wrong_flags_and_an_undo_brings_the_marks_back():
    moves = "1 1", "1 3 F", "1 3 F", "1 4 F", "3 3 F"
    before = game_on(WALL, *moves, question_marks=True)
    lost = game_on(WALL, *moves, "2 3", question_marks=True)
    assert [lost.faces[cell] for cell in (2, 3, 7, 12)] == [MINE, WRONG_FLAG, HIT, FLAG]
    assert before.flags_left == 1
    assert lost.flags_left == 1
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
