"""Answering, hints and scores in drills, the course and the rush."""

import pytest

from minewise.coach.course import LESSONS
from minewise.coach.drills import Drill
from minewise.coach.patterns import CHORDS, SINGLE
from minewise.engine.sketch import Sketch
from minewise.engine.view import COVERED, FLAG, View
from minewise.formats.export import Entry
from minewise.session.course_run import CourseRun
from minewise.session.drill_run import DueDrills, PatternDrills
from minewise.session.new_game import today
from minewise.session.policy import Refused
from minewise.session.run import Puzzle
from minewise.session.rush import BONUS_S, SECONDS, Phase, Rush
from minewise.storage.database import StorageError
from minewise.storage.store import Store
from tests.support.games import game_on

VIEW = View.from_rows([".....", "11211", "00000"], 2)
SAFE, MINE, NUMBER = 0, 1, 5


@pytest.fixture(autouse=True)
def one_position(monkeypatch):
    def made_for(topic, checkpoint):
        return Puzzle(Drill(VIEW, topic), VIEW, frozenset([0, 2, 4]), False)

    monkeypatch.setattr(Puzzle, "made_for", made_for)


def posed(sitting, topic=SINGLE):
    run = PatternDrills(sitting.autosaver, topic)
    assert (run.is_asking, run.step, run.faces) == (False, 0, b"")
    run.go_on()
    return run


def test_a_puzzle_with_a_safe_cell_is_no_guess():
    assert not Puzzle.of(Drill(VIEW, SINGLE), Sketch.of(VIEW), None).is_guess


def test_only_a_right_answer_without_a_hint_is_solved_and_each_is_stored_once(sitting):
    run = posed(sitting)
    for cell, hinted in ((SAFE, False), (SAFE, False), (MINE, False), (SAFE, True)):
        run.go_on()
        if hinted:
            run.hint()
        run.posed_at = 10
        run.answer([cell], 12)
        run.answer([SAFE], 99)
        run.hint()
        assert (run.last_answer.right, run.last_answer.time_ms, run.step) == (cell == SAFE, 2000, hinted)
        assert "chord" not in run.last_answer.remark.text
    (stored,) = sitting.autosaver.flushed_store().statistics(today()).topics
    assert (run.answered, run.solved, stored.answers, stored.solved) == (4, 2, 4, 2)


def test_flags_go_only_on_covered_cells_of_an_open_question(sitting):
    run = posed(sitting)
    for cell in (MINE, NUMBER, 3, 3):
        run.toggle_flag(cell)
    assert (run.faces[MINE], run.faces[NUMBER], run.faces[3], run.targets(MINE)) == (FLAG, 1, COVERED, [])
    with pytest.raises(Refused):
        run.targets(9)
    run.answer(run.targets(NUMBER), 1)
    run.toggle_flag(MINE)
    assert (run.faces[MINE], run.targets(SAFE)) == (FLAG, [])


@pytest.mark.parametrize(
    ("targets", "right", "words"),
    [
        ([0, 2], True, "opens 2 cells at once"),
        ([0], True, "opens (1,1)"),
        ([0, MINE], False, "(1,2) is a mine"),
    ],
)
def test_a_chord_is_explained_by_its_wrong_cell(sitting, targets, right, words):
    run = posed(sitting, CHORDS)
    assert run.targets(MINE) == [MINE]
    run.answer(targets, 1)
    assert (run.last_answer.right, words in run.last_answer.remark.text) == (right, True)


def test_a_hinted_answer_does_not_count_toward_a_lesson_and_its_steps_are_not_walked(sitting):
    run = CourseRun(sitting.autosaver, LESSONS[1].topic)
    assert (run.is_example, run.right_so_far) == (False, 0)
    while not run.is_asking:
        run.go_on()
    run.hint()
    run.answer([SAFE], 1)
    run.go_on()
    assert (run.right_so_far, run.is_asking, run.step) == (0, True, 0)


def test_a_rush_counts_its_answers_and_refuses_hints_and_slips(sitting):
    rush = Rush(sitting.autosaver)
    rush.look_at_clock(0)
    rush.check_may_leave()
    while rush.needs_stock:
        rush.stock_up()
    rush.start(0)
    assert rush.needs_stock
    for refused in (rush.check_may_hint, rush.check_may_leave):
        with pytest.raises(Refused):
            refused()
    for _ in range(40):
        rush.answer([SAFE], 0)
    assert (rush.answered, rush.in_a_row, rush.seconds_left(0)) == (40, 40, SECONDS + 8 * BONUS_S)
    rush.answer([MINE], SECONDS + 8 * BONUS_S - 1)
    assert (rush.phase, rush.needs_stock) == (Phase.OVER, False)
    assert [rush.go_on() or rush.puzzle is None for _ in range(2)] == [False, True]


def test_an_answer_after_the_time_is_up_does_not_count(sitting):
    rush = Rush(sitting.autosaver)
    rush.start(0)
    rush.answer([SAFE], SECONDS + 1)
    assert (rush.phase, rush.answered) == (Phase.OVER, 0)


@pytest.fixture
def unwritable(monkeypatch):
    def refuse(*arguments, **options):
        raise StorageError("the disk is full")

    monkeypatch.setattr(Store, "add_answer", refuse)


def due(sitting, topic):
    sitting.autosaver.store.add([Entry(game_on("*.", "1 2", id="own").record)])
    sitting.autosaver.store.add_drills("own", [Drill(VIEW, topic)])
    run = DueDrills(sitting.autosaver)
    run.go_on()
    return run


def test_a_drill_that_cannot_be_stored_is_not_posed_without_end(sitting, unwritable):
    run = due(sitting, SINGLE)
    run.answer([min(run.puzzle.right)], 1)
    run.go_on()
    assert run.puzzle is None


def test_a_lesson_that_cannot_be_stored_still_ends(sitting, unwritable, monkeypatch):
    monkeypatch.setattr("minewise.session.course_run.LESSONS", LESSONS[1:2])
    run = CourseRun(sitting.autosaver)
    for _ in range(20):
        run.go_on()
        run.answer([SAFE], 1)
    assert run.puzzle is None


@pytest.mark.parametrize("topic", ["mine count", "no longer known"])
def test_a_drill_without_a_small_part_shows_the_whole_position(sitting, topic):
    puzzle = due(sitting, topic).puzzle
    assert puzzle.part is None
    assert sorted(puzzle.view.faces) == sorted(VIEW.faces)
