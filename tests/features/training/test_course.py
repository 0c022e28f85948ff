"""The order of the course's lessons, and what completes one."""

import pytest

from minewise.features.training.course import ANSWERS_PER_LESSON, Course, unsolved_lessons
from minewise.features.training.lessons import LESSONS
from tests.support.training import answer, solve_all


@pytest.mark.slow
def test_the_course_starts_with_an_example_and_wraps_around_to_cover_every_lesson(session):
    course = Course(session.autosaver.flushed_store, "1-2")
    course.advance()
    assert course.is_example is True
    assert course.awaits_answer is False
    assert course.steps[0].text == LESSONS[4].text
    topics = [drill.topic for drill in solve_all(course)]
    assert topics == [
        lesson.topic for lesson in (*LESSONS[4:], *LESSONS[:4]) for _ in range(ANSWERS_PER_LESSON)
    ]
    assert unsolved_lessons(session.autosaver.flushed_store()) == []


def test_two_right_answers_and_a_miss_do_not_complete_a_lesson(session):
    course = Course(session.autosaver.flushed_store)
    for right in (True, False, True):
        course.advance()
        while not course.awaits_answer:
            course.advance()
        answer(course, right=right)
    assert unsolved_lessons(session.autosaver.flushed_store()) == list(LESSONS)
