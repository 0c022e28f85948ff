"""Edge cases in the grading of moves."""

from dataclasses import replace

import pytest

from minewise.coach.grading import Grade, Judgement, Move, grade_moves, judge_opening
from minewise.engine.record import Action, Guessing
from minewise.engine.view import View
from minewise.solver.odds import find_odds
from tests.support.games import game_on


def move(grade, guessing, *, lost):
    return Move(1, 0, False, 0, 0, lost, Judgement(grade, 0), guessing)


@pytest.mark.parametrize(("lost", "protected"), [(False, True), (True, False)])
def test_a_needed_guess_is_protected_only_if_it_did_not_lose(lost, protected):
    assert move(Grade.FORCED, Guessing.FAIR, lost=lost).protected == protected


@pytest.mark.parametrize(
    ("grade", "lost", "doomed"),
    [(Grade.NEEDLESS, True, True), (Grade.NEEDLESS, False, False), (Grade.BLUNDER, True, False)],
)
def test_only_a_needless_guess_that_lost_is_doomed(grade, lost, doomed):
    assert move(grade, Guessing.STRICT, lost=lost).doomed == doomed


def test_a_move_says_whether_it_was_punished():
    record = game_on("..*.. ..*.. ..*..", "1 1", "2 3").record
    assert [one.punished for one in grade_moves(replace(record, punished=(1,)))] == [False, True]


def test_grading_forgets_what_an_undone_opening_revealed():
    undone = game_on(".... .*.. .... ..*.", "1 1", "1 2", "1 3", Action.UNDO, Action.UNDO, "2 3")
    grades = [one.judgement.grade for one in grade_moves(undone.record, roughly=True)]
    assert grades[2:] == [Grade.SAFE, Grade.FORCED]


def test_a_chord_proved_safe_by_counting_layouts_names_no_unproven_flag(monkeypatch):
    monkeypatch.setattr("minewise.coach.grading.quickly_safe", lambda *_: False)
    *_, chord = grade_moves(game_on(".*.. .... ....", "1 1", "2 1", "2 2", "1 2 F", "2 2 C").record)
    assert chord.chord is True
    assert chord.judgement.grade == Grade.SAFE
    assert chord.judgement.flag is None


def test_a_guess_has_its_chance_of_survival():
    guess = judge_opening(find_odds(View.from_rows(["1..", "...", "..."], 2)), [8])
    assert guess.fifty == frozenset()
    assert guess.survival == pytest.approx(0.8)


def test_a_blunder_has_no_chance_of_survival():
    blunder = judge_opening(find_odds(View.from_rows(["1."], 1)), [1])
    assert blunder.grade == Grade.BLUNDER
    assert blunder.survival == 0


@pytest.mark.parametrize(("best", "better"), [(8, 8), (3, 2)])
def test_the_suggested_guess_is_the_solvers_best_if_that_is_clearly_safer(monkeypatch, best, better):
    monkeypatch.setattr("minewise.coach.grading.best_guess", lambda odds, checkpoint: best)
    judgement = judge_opening(find_odds(View.from_rows(["1..", "...", "..."], 2)), [1])
    assert judgement.grade == Grade.RISKY
    assert judgement.better == better


def test_rough_grading_calls_a_risky_guess_forced():
    record = game_on("... .*. ..*", "1 1", "1 2").record
    grades = [list(grade_moves(record, roughly=roughly))[-1].judgement.grade for roughly in (False, True)]
    assert grades == [Grade.RISKY, Grade.FORCED]
