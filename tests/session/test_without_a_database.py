"""A database that cannot be read costs the comparisons and the memory of lessons, and nothing else."""

from contextlib import closing
from datetime import date

import pytest

from minewise.coach.course import LESSONS
from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.session.course_run import unsolved_lessons
from minewise.session.drill_run import DueDrills
from minewise.session.progress import analyse_finished
from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver
from minewise.storage.trouble import GamesUnsaved
from tests.support.games import WALL, game_on


@pytest.fixture
def sitting(home):
    home.write_text("a file where the folder should be")
    with closing(Autosaver(home)) as autosaver:
        yield Sitting(autosaver)


def test_a_daily_counts_as_a_first_try(sitting):
    sitting.start(daily(LEVELS["starter"], date(2027, 1, 1)), 0)
    assert not sitting.session.second_try


def test_the_player_is_new_and_has_no_drills(sitting):
    drills = DueDrills(sitting.autosaver)
    drills.go_on()
    assert (sitting.is_newcomer(), drills.puzzle) == (True, None)
    assert unsolved_lessons(sitting.autosaver) == list(LESSONS)


def test_a_finished_game_has_no_standing_and_is_kept_elsewhere(sitting):
    record = game_on(WALL, "1 1", "1 5", id="won").record
    sitting.start(record, 0)
    analyse_finished(sitting.autosaver, record)
    assert sitting.standing(sitting.session) is None
    with pytest.raises(GamesUnsaved):
        sitting.autosaver.close()
