"""Answering, hints and scores in drills, the course and the rush."""

import pytest

from minewise.coach.patterns import CHORDS, SINGLE
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED, FLAG, View
from minewise.features.training.course import Course
from minewise.features.training.drill_sequences import DueDrills, PatternDrills
from minewise.features.training.lessons import LESSONS
from minewise.features.training.puzzle_sequence import Puzzle
from minewise.features.training.rush import BONUS_S, SECONDS, Phase, Rush
from minewise.formats.export import Entry
from minewise.session.new_game import today
from minewise.session.policy import Refused
from minewise.storage.database import StorageError
from minewise.storage.drills import Drill
from minewise.storage.store import Store
from tests.support.games import game_on

VIEW = View.from_rows([".....", "11211", "00000"], 2)
SAFE = 0
MINE = 1
NUMBER = 5


@pytest.fixture(autouse=True)
def one_position(monkeypatch):
    def made_for(topic, checkpoint):
        return Puzzle(Drill(VIEW, topic), VIEW, frozenset([0, 2, 4]), False)

    monkeypatch.setattr(Puzzle, "made_for", made_for)


def posed(session, topic=SINGLE):
    run = PatternDrills(session.autosaver, topic)
    assert run.is_asking is False
    assert run.step == 0
    assert run.faces == b""
    run.advance()
    return run


def test_a_puzzle_with_a_safe_cell_is_no_guess():
    assert not Puzzle.of(Drill(VIEW, SINGLE), PartialPosition.of(VIEW), None).is_guess


def test_only_a_right_answer_without_a_hint_is_solved_and_each_is_stored_once(session):
    run = posed(session)
    for cell, hinted in ((SAFE, False), (SAFE, False), (MINE, False), (SAFE, True)):
        run.advance()
        if hinted:
            run.hint()
        run.posed_at = 10
        run.answer([cell], 12)
        run.answer([SAFE], 99)
        run.hint()
        assert run.last_answer.right == (cell == SAFE)
        assert run.last_answer.time_ms == 2000
        assert run.step == hinted
        assert "chord" not in run.last_answer.annotation.text
    (stored,) = session.autosaver.flushed_store().statistics(today()).topics
    assert run.answered == 4
    assert run.solved == 2
    assert stored.answers == 4
    assert stored.solved == 2


def test_flags_go_only_on_covered_cells_of_an_open_question(session):
    run = posed(session)
    for cell in (MINE, NUMBER, 3, 3):
        run.toggle_flag(cell)
    assert run.faces[MINE] == FLAG
    assert run.faces[NUMBER] == 1
    assert run.faces[3] == COVERED
    assert run.targets(MINE) == []
    with pytest.raises(Refused):
        run.targets(9)
    run.answer(run.targets(NUMBER), 1)
    run.toggle_flag(MINE)
    assert run.faces[MINE] == FLAG
    assert run.targets(SAFE) == []


@pytest.mark.parametrize(
    ("targets", "right", "words"),
    [
        ([0, 2], True, "opens 2 cells at once"),
        ([0], True, "opens (1,1)"),
        ([0, MINE], False, "(1,2) is a mine"),
    ],
)
def test_a_chord_is_explained_by_its_wrong_cell(session, targets, right, words):
    run = posed(session, CHORDS)
    assert run.targets(MINE) == [MINE]
    run.answer(targets, 1)
    assert run.last_answer.right == right
    assert words in run.last_answer.annotation.text


def test_a_hinted_answer_does_not_count_toward_a_lesson_and_its_steps_are_not_walked(session):
    run = Course(session.autosaver, LESSONS[1].topic)
    assert run.is_example is False
    assert run.right_so_far == 0
    while not run.is_asking:
        run.advance()
    run.hint()
    run.answer([SAFE], 1)
    run.advance()
    assert run.right_so_far == 0
    assert run.is_asking is True
    assert run.step == 0


def test_a_rush_counts_its_answers_and_refuses_hints_and_slips(session):
    rush = Rush(session.autosaver)
    rush.check_time_limit(0)
    rush.check_may_leave()
    while rush.needs_puzzles:
        rush.prepare_puzzles()
    rush.start(0)
    assert rush.needs_puzzles
    for refused in (rush.check_may_hint, rush.check_may_leave):
        with pytest.raises(Refused):
            refused()
    for _ in range(40):
        rush.answer([SAFE], 0)
    assert rush.answered == 40
    assert rush.in_a_row == 40
    assert rush.seconds_left(0) == SECONDS + 8 * BONUS_S
    rush.answer([MINE], SECONDS + 8 * BONUS_S - 1)
    assert rush.phase == Phase.OVER
    assert rush.needs_puzzles is False
    assert [rush.advance() or rush.puzzle is None for _ in range(2)] == [False, True]


def test_an_answer_after_the_time_is_up_does_not_count(session):
    rush = Rush(session.autosaver)
    rush.start(0)
    rush.answer([SAFE], SECONDS + 1)
    assert rush.phase == Phase.OVER
    assert rush.answered == 0


@pytest.fixture
def unwritable(monkeypatch):
    def refuse(*arguments, **options):
        raise StorageError("the disk is full")

    monkeypatch.setattr(Store, "add_answer", refuse)


def due(session, topic):
    session.autosaver.store.add([Entry(game_on("*.", "1 2", id="own").record)])
    session.autosaver.store.add_drills("own", [Drill(VIEW, topic)])
    run = DueDrills(session.autosaver)
    run.advance()
    return run


def test_a_drill_that_cannot_be_stored_is_not_posed_without_end(session, unwritable):
    run = due(session, SINGLE)
    run.answer([min(run.puzzle.right)], 1)
    run.advance()
    assert run.puzzle is None


def test_a_lesson_that_cannot_be_stored_still_ends(session, unwritable, monkeypatch):
    monkeypatch.setattr("minewise.features.training.course.LESSONS", LESSONS[1:2])
    run = Course(session.autosaver)
    for _ in range(20):
        run.advance()
        run.answer([SAFE], 1)
    assert run.puzzle is None


@pytest.mark.parametrize("topic", ["mine count", "no longer known"])
def test_a_drill_without_a_small_part_shows_the_whole_position(session, topic):
    puzzle = due(session, topic).puzzle
    assert puzzle.part is None
    assert sorted(puzzle.view.faces) == sorted(VIEW.faces)
