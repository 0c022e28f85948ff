import pytest
from hypothesis import given

from minewise.coach.course import LESSONS, lesson_position
from minewise.coach.drills import Drill, drills_from, mark_answer, other_ways_round
from minewise.coach.hint import find_hint
from minewise.coach.review import review
from minewise.engine.view import View
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason
from tests.support import brute
from tests.support.games import game_on

DAY = 86_400_000


@given(brute.small_games)
def test_every_provably_safe_cell_is_right_and_no_other(game):
    true = brute.chances(game.view)
    if 0 in true.values():
        for cell, chance in true.items():
            right, remark = mark_answer(game.view, cell)
            assert right == (chance == 0)
            assert "safe" in remark.highlights.values()


def test_turns_differ_and_keep_the_odds():
    view = View.from_rows(["12..", "....", "...1"], 4)
    turns = [view, *other_ways_round(view)]
    assert len(set(turns)) == 8
    assert len({tuple(sorted(filter(None, find_odds(one).chances))) for one in turns}) == 1


def test_a_wide_position_stays_wide_but_never_the_same():
    view = View.from_rows(["1" + "." * 29, "." * 30], 4)
    assert {(other.board.width, other == view) for other in other_ways_round(view)} == {(30, False)}


def test_mistakes_and_slow_moves_become_drills():
    wall = "..*.. ..*.. ..*.."
    (drill,) = drills_from(review(game_on(wall, "1 1", "2 3").record))
    assert (drill.view.rows[0], drill.topic) == ("02...", "mine count")
    assert drills_from(review(game_on(wall, "1 1", "1 5", pace=4000).record)) == [drill]
    assert drills_from(review(game_on(wall, "1 1", "1 5").record)) == []


def test_the_schedule():
    drill, waits = Drill(View.from_rows(["0."], 0), "any"), []
    for right in [True] * 6 + [False, True]:
        waits.append((drill := drill.answered(right, 0)).due)
    assert waits == [DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 60 * DAY, 120_000, DAY]


def test_a_lesson_can_be_answered_wrongly():
    for seed in range(100):
        view = lesson_position(LESSONS[0], str(seed))
        assert "".join(view.rows).count("F") < view.board.mines


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic)
def test_each_lesson_needs_its_pattern(lesson):
    words = {"the rules": "already touches", "single number": "touches only", "mine count": "left"}
    words["reduction"] = "once the known mines are taken off"
    for seed in "ab":
        view = lesson_position(lesson, seed)
        hint = find_hint(find_odds(view))
        assert words.get(lesson.topic, f"A {lesson.topic} pattern") in mark_answer(view, hint.cell)[1].text
        assert (hint.proof.reason is Reason.SINGLE) == (lesson in LESSONS[:2])
