"""Answering, hints and scores in drills, the course and Rush, on one fixed position."""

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
def fixed_position(monkeypatch):
    """Make every generated puzzle show VIEW."""

    def generate(topic, checkpoint):
        return Puzzle(Drill(VIEW, topic), VIEW, frozenset([0, 2, 4]), False)

    monkeypatch.setattr(Puzzle, "generate", generate)


def started_drills(session, topic=SINGLE):
    """Return drills on a pattern, advanced to their first puzzle."""
    sequence = PatternDrills(session.autosaver.flushed_store, topic)
    assert sequence.awaits_answer is False
    assert sequence.steps_shown == 0
    assert sequence.faces == b""
    sequence.advance()
    return sequence


def test_a_puzzle_with_a_safe_cell_is_not_a_guess():
    assert not Puzzle.of(Drill(VIEW, SINGLE), PartialPosition.of(VIEW), None).is_guess


def test_each_answer_is_stored_once_and_counts_as_solved_only_if_right_without_a_hint(session):
    sequence = started_drills(session)
    for cell, hinted in ((SAFE, False), (SAFE, False), (MINE, False), (SAFE, True)):
        sequence.advance()
        if hinted:
            sequence.hint()
        sequence.shown_at = 10
        sequence.answer([cell], 12)
        sequence.answer([SAFE], 99)
        sequence.hint()
        assert sequence.last_answer.right == (cell == SAFE)
        assert sequence.last_answer.time_ms == 2000
        assert sequence.steps_shown == hinted
        assert "chord" not in sequence.last_answer.annotation.text
    (stored,) = session.autosaver.flushed_store().statistics(today()).topics
    assert sequence.answered == 4
    assert sequence.solved == 2
    assert stored.answers == 4
    assert stored.solved == 2


def test_only_covered_cells_of_an_unanswered_puzzle_can_be_flagged(session):
    sequence = started_drills(session)
    for cell in (MINE, NUMBER, 3, 3):
        sequence.toggle_flag(cell)
    assert sequence.faces[MINE] == FLAG
    assert sequence.faces[NUMBER] == 1
    assert sequence.faces[3] == COVERED
    assert sequence.targets(MINE) == []
    with pytest.raises(Refused):
        sequence.targets(9)
    sequence.answer(sequence.targets(NUMBER), 1)
    sequence.toggle_flag(MINE)
    assert sequence.faces[MINE] == FLAG
    assert sequence.targets(SAFE) == []


@pytest.mark.parametrize(
    ("targets", "right", "words"),
    [
        ([0, 2], True, "opens 2 cells at once"),
        ([0], True, "opens (1,1)"),
        ([0, MINE], False, "(1,2) is a mine"),
    ],
)
def test_a_chord_is_right_only_if_all_its_cells_are_and_a_wrong_cell_is_explained(
    session, targets, right, words
):
    sequence = started_drills(session, CHORDS)
    assert sequence.targets(MINE) == [MINE]
    sequence.answer(targets, 1)
    assert sequence.last_answer.right == right
    assert words in sequence.last_answer.annotation.text


def test_a_hinted_answer_does_not_count_toward_a_lesson_and_the_next_puzzle_follows(session):
    sequence = Course(session.autosaver.flushed_store, LESSONS[1].topic)
    assert sequence.is_example is False
    assert sequence.solved_in_lesson == 0
    while not sequence.awaits_answer:
        sequence.advance()
    sequence.hint()
    sequence.answer([SAFE], 1)
    sequence.advance()
    assert sequence.solved_in_lesson == 0
    assert sequence.awaits_answer is True
    assert sequence.steps_shown == 0


def test_a_running_rush_counts_its_answers_and_refuses_hints(session):
    rush = Rush(session.autosaver.flushed_store, session.autosaver.save_rush_score)
    rush.check_time_limit(0)
    while rush.needs_puzzles:
        rush.prepare_puzzle()
    rush.start(0)
    assert rush.needs_puzzles
    with pytest.raises(Refused):
        rush.check_may_hint()
    for _ in range(40):
        rush.answer([SAFE], 0)
    assert rush.answered == 40
    assert rush.streak == 40
    assert rush.seconds_left(0) == SECONDS + 8 * BONUS_S
    rush.answer([MINE], SECONDS + 8 * BONUS_S - 1)
    assert rush.phase == Phase.OVER
    assert rush.needs_puzzles is False
    rush.advance()
    assert rush.puzzle is not None
    rush.advance()
    assert rush.puzzle is None


def test_an_answer_after_the_time_is_up_does_not_count(session):
    rush = Rush(session.autosaver.flushed_store, session.autosaver.save_rush_score)
    rush.start(0)
    rush.answer([SAFE], SECONDS + 1)
    assert rush.phase == Phase.OVER
    assert rush.answered == 0


@pytest.fixture
def unwritable_store(monkeypatch):
    def refuse(*arguments, **options):
        raise StorageError("the disk is full")

    monkeypatch.setattr(Store, "add_answer", refuse)


def started_due_drill(session, topic):
    """Store VIEW as the only due drill, and return a sequence that is showing it."""
    session.autosaver.store.add([Entry(game_on("*.", "1 2", id="own").record)])
    session.autosaver.store.add_drills("own", [Drill(VIEW, topic)])
    sequence = DueDrills(session.autosaver.flushed_store)
    sequence.advance()
    return sequence


def test_a_drill_whose_answer_cannot_be_stored_is_not_repeated(session, unwritable_store):
    sequence = started_due_drill(session, SINGLE)
    sequence.answer([min(sequence.puzzle.right)], 1)
    sequence.advance()
    assert sequence.puzzle is None


def test_a_lesson_that_cannot_be_stored_still_ends(session, unwritable_store, monkeypatch):
    monkeypatch.setattr("minewise.features.training.course.LESSONS", LESSONS[1:2])
    sequence = Course(session.autosaver.flushed_store)
    for _ in range(20):
        sequence.advance()
        sequence.answer([SAFE], 1)
    assert sequence.puzzle is None


@pytest.mark.parametrize("topic", ["mine count", "no longer known"])
def test_a_drill_that_cannot_be_cropped_shows_the_whole_position(session, topic):
    puzzle = started_due_drill(session, topic).puzzle
    assert puzzle.excerpt_solution is None
    assert sorted(puzzle.view.faces) == sorted(VIEW.faces)
