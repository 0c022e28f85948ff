"""Drills and lessons: their positions, their right answers and their schedule."""

import pytest
from hypothesis import given

from minewise.coach.grading import Grade, judge_opening
from minewise.coach.hint import find_hint
from minewise.coach.patterns import Patterns
from minewise.coach.review import review
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, View
from minewise.features.training.excerpt import excerpt
from minewise.features.training.lessons import LESSONS, worked_steps
from minewise.features.training.own_drills import drills_from, explain_answer, right_answers, symmetric_views
from minewise.features.training.pattern_positions import TOPICS, position_for
from minewise.solver.odds import find_odds
from minewise.solver.proof import Reason, prove, prove_in
from minewise.solver.solution import solve
from minewise.storage.drills import Drill
from tests.support import brute
from tests.support.games import EXPERT, bot_game, game_on, openings

DAY = 86_400_000


def turned(view):
    return [position.view(view.board.mines) for position in symmetric_views(PartialPosition.of(view))]


@given(brute.small_games)
def test_every_provably_safe_cell_is_right_and_no_other(game):
    true = brute.chances(game.view)
    if 0 in true.values():
        assert right_answers(find_odds(game.view)) == [cell for cell in true if not true[cell]]
        for cell, chance in true.items():
            annotation = explain_answer(game.view, cell)
            mark, words = {0: ("safe", "is safe"), 1: ("mine", "is a mine")}.get(
                chance, ("guess", "is a guess")
            )
            assert annotation.highlights[cell] == mark
            assert words in annotation.text[:18]
            assert "safe" in annotation.highlights.values()


def test_rotations_and_reflections_differ_but_keep_the_odds():
    view = View.from_rows(["12..", "....", "...1"], 4)
    turns = [view, *turned(view)]
    assert len(set(turns)) == 8
    assert len({tuple(sorted(filter(None, find_odds(one).chances))) for one in turns}) == 1


def test_a_wide_position_is_mirrored_but_never_transposed():
    view = View.from_rows(["1" + "." * 29, "." * 30], 4)
    assert {(other.board.width, other == view) for other in turned(view)} == {(30, False)}


def test_mistakes_and_slow_moves_become_drills():
    wall = "..*.. ..*.. ..*.."
    (drill,) = drills_from(review(game_on(wall, "1 1", "2 3").record))
    assert drill.view.rows[0] == "02..."
    assert drill.topic == "mine count"
    assert drills_from(review(game_on(wall, "1 1", "1 5", pace=4000).record)) == [drill]
    assert drills_from(review(game_on(wall, "1 1", "1 5").record)) == []


def test_right_answers_lengthen_the_interval_and_a_wrong_one_resets_it():
    drill = Drill(View.from_rows(["0."], 0), "any")
    waits = []
    for right in [True] * 6 + [False, True]:
        drill = drill.answered(right, 0)
        waits.append(drill.due)
    assert waits == [DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY, 60 * DAY, 120_000, DAY]


@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic != "guessing"])
def test_each_position_needs_its_pattern_and_has_a_wrong_answer(topic):
    basics = dict.fromkeys(
        ["the rules", "single number", "flags and chords", "the keyboard"], "single number"
    )
    for seed in "abcd":
        for view in turned(position_for(topic, seed))[::3]:
            odds = find_odds(view)
            hint = find_hint(odds, odds.safe[-1])
            named = Patterns(view).topic(hint.proof)
            if topic == "reduction":
                assert "by reduction" in hint.text
            else:
                assert named == basics.get(topic, topic)
            assert (hint.proof.reason is Reason.SINGLE) == (topic in basics)
            assert len(odds.safe) < view.faces.count(COVERED)
            assert all(odds.risk(cell) == 1 for cell, face in enumerate(view.faces) if face == FLAG)


def test_a_guessing_drill_takes_the_guesses_that_a_review_calls_forced():
    for seed in "ab":
        odds = find_odds(position_for("guessing", seed))
        grades = {cell: judge_opening(odds, [cell]).grade for cell in brute.covered(odds.view)}
        assert right_answers(odds) == [cell for cell in grades if grades[cell] is Grade.FORCED]
        assert Grade.RISKY in grades.values()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic)
def test_each_lesson_has_a_worked_example_with_highlights(lesson):
    steps = worked_steps(position_for(lesson.topic, "a"), lesson.topic)
    assert len(steps) > 1
    assert bool(steps[-1].highlights)


@pytest.mark.parametrize(
    ("rows", "mines", "name"),
    [
        ("..101.. ..212.. ...1... ....... .......", 8, "hole"),
        ("..11... ...1... ....... .......", 6, "triangle"),
        ("....... ..211.. ..101.. ..113.. ....... .......", 10, "1-3-1 corner"),
        ("....... ..113.. ..102.. ..322.. ....... .......", 12, "2-2-2 corner"),
        ("12.2.21 ....... .......", 5, "dependency chain"),
        (".10001. .22222. ....... .......", 7, "larger group"),
        ("11.. .... ....", 3, "1-1"),
        (".1. .1. ... ...", 3, "1-1"),
    ],
)
def test_a_name_is_used_only_where_the_pattern_is(rows, mines, name):
    odds = find_odds(View.from_rows(rows.split(), mines))
    assert Patterns(odds.view).topic(prove(odds, odds.safe, 0)) == name


def is_at(part, view, top, left):
    """Return True if the part matches the Expert view at that offset, and is cut where the view continues."""
    cells = [(top + y) * 30 + left + x for y in range(part.height) for x in range(part.width)]
    continues = top > 0, top + part.height < 16, left > 0, left + part.width < 30
    same = all(
        min(view.faces[cell], COVERED) == min(face, COVERED)
        for cell, face in zip(cells, part.faces, strict=True)
    )
    return same and tuple(side in part.cut for side in Side) == continues


def test_an_excerpt_shows_the_real_numbers_with_cut_edges_and_needs_the_same_pattern():
    parts = 0
    for view, _ in list(openings(bot_game(EXPERT, 2, lucky=True)))[::6]:
        if (odds := find_odds(view)).safe:
            topic = Patterns(view).topic(prove(odds, odds.safe, view.board.centre))
            part = excerpt(view, topic)
            own = solve(part)
            assert Patterns(own.view).topic(prove_in(own.view, own.safe, own.view.board.centre)) == topic
            corners = [(top, left) for top in range(17 - part.height) for left in range(31 - part.width)]
            assert any(is_at(part, view, *corner) for corner in corners)
            parts += len(part.faces) <= 150
    assert parts > 20


def test_the_cut_sides_of_a_partial_position_rotate_with_it():
    part = PartialPosition(
        3, 2, bytes([COVERED] * 3 + [1, 1, COVERED]), cut=frozenset([Side.TOP, Side.RIGHT])
    )
    assert {len(solve(other).safe) for other in symmetric_views(part)} == {2}


def test_the_chord_example_highlights_the_mines_that_it_mentions():
    for seed in range(40):
        steps = worked_steps(position_for("flags and chords", str(seed)), "flags and chords")
        assert "mine" in steps[0].highlights.values()
