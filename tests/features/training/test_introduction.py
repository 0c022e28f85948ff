"""The first lesson's example, which assumes no knowledge of the game."""

import pytest

from minewise.coach.annotation import Highlight
from minewise.display.cell_labels import CellLabeler
from minewise.engine.view import COVERED, FLAG
from minewise.features.training.course import Course
from minewise.solver.odds import find_odds
from minewise.storage.drills import Drill


@pytest.fixture
def course(session):
    course = Course(session.autosaver.flushed_store)
    course.advance()
    return course


def lit(step, highlight):
    return {cell for cell, role in step.highlights.items() if role is highlight}


def test_the_goal_comes_first(course):
    assert "You win by opening every cell that has no mine" in course.steps[0].text


def test_a_number_is_explained_with_its_eight_neighbours_lit(course):
    step = course.steps[1]
    [number] = lit(step, Highlight.CLUE)
    assert "eight cells around it" in step.text
    assert lit(step, Highlight.AREA) == set(course.puzzle.view.board.neighbours(number))
    assert len(lit(step, Highlight.AREA)) == 8


def test_no_number_needs_a_letter_to_tell_it_from_another(course):
    board = course.puzzle.view.board
    lettered = {cell for step in course.steps for cell in CellLabeler(step, board, course.faces).letters}
    assert {course.faces[cell] for cell in lettered} == {COVERED}


def test_the_first_flag_appears_with_the_page_that_explains_it(course):
    while "flag" not in course.steps[course.steps_shown - 1].text:
        assert FLAG not in course.faces
        course.advance()
    assert course.steps[course.steps_shown - 1].text.startswith("A flag is")
    assert find_odds(course.puzzle.view).chances[course.faces.index(FLAG)] == 1


@pytest.mark.parametrize(("highlight", "chance"), [(Highlight.MINE, 1), (Highlight.SAFE, 0)])
def test_the_solver_agrees_with_the_example(course, highlight, chance):
    chances = find_odds(course.puzzle.view).chances
    assert {chances[cell] for step in course.steps for cell in lit(step, highlight)} == {chance}


def test_a_first_lesson_completed_in_an_earlier_release_stays_complete(session, course):
    drill = Drill(course.puzzle.view, "the rules")
    session.autosaver.flushed_store().add_answer(drill, solved=True, time_ms=1, lesson=True)
    later = Course(session.autosaver.flushed_store)
    later.advance()
    assert later.lesson.topic == "single number"
