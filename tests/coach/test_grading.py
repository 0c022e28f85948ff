"""The grading's rules at their edges."""

from dataclasses import replace

import pytest

from minewise.coach.grading import Grade, Judgement, Move, grade_moves, judge_opening
from minewise.engine.record import Action, Guessing
from minewise.engine.view import View
from minewise.solver.odds import find_odds
from tests.support.games import game_on


def move(grade, guessing, *, lost):
    return Move(1, 0, False, 0, 0, lost, Judgement(grade, 0), guessing)


def test_only_a_needed_guess_that_held_was_protected_and_only_a_needless_one_that_lost_was_doomed():
    assert [move(Grade.FORCED, Guessing.FAIR, lost=lost).protected for lost in (False, True)] == [True, False]
    cases = (Grade.NEEDLESS, True), (Grade.NEEDLESS, False), (Grade.BLUNDER, True)
    assert [move(grade, Guessing.STRICT, lost=lost).doomed for grade, lost in cases] == [True, False, False]


def test_a_move_says_whether_it_was_punished():
    record = game_on("..*.. ..*.. ..*..", "1 1", "2 3").record
    assert [one.punished for one in grade_moves(replace(record, punished=(1,)))] == [False, True]


def test_what_an_undone_number_proved_is_forgotten():
    undone = game_on(".... .*.. .... ..*.", "1 1", "1 2", "1 3", Action.UNDO, Action.UNDO, "2 3")
    grades = [one.judgement.grade for one in grade_moves(undone.record, roughly=True)]
    assert grades[2:] == [Grade.SAFE, Grade.FORCED]


def test_a_chord_that_only_the_counts_prove_safe_blames_no_flag(monkeypatch):
    monkeypatch.setattr("minewise.coach.grading.quickly_safe", lambda *_: False)
    *_, chord = grade_moves(game_on(".*.. .... ....", "1 1", "2 1", "2 2", "1 2 F", "2 2 C").record)
    assert chord.chord is True
    assert chord.judgement.grade == Grade.SAFE
    assert chord.judgement.flag is None


def test_the_chance_of_surviving_a_guess_and_a_blunder():
    guess = judge_opening(find_odds(View.from_rows(["1..", "...", "..."], 2)), [8])
    assert guess.fifty == frozenset()
    assert guess.survival == pytest.approx(0.8)
    blunder = judge_opening(find_odds(View.from_rows(["1."], 1)), [1])
    assert blunder.grade == Grade.BLUNDER
    assert blunder.survival == 0


@pytest.mark.parametrize(("best", "better"), [(8, 8), (3, 2)])
def test_the_better_guess_is_the_solvers_own_if_that_is_clearly_safer(monkeypatch, best, better):
    monkeypatch.setattr("minewise.coach.grading.best_guess", lambda odds, checkpoint: best)
    judgement = judge_opening(find_odds(View.from_rows(["1..", "...", "..."], 2)), [1])
    assert judgement.grade == Grade.RISKY
    assert judgement.better == better


def test_roughly_no_guess_is_risky():
    record = game_on("... .*. ..*", "1 1", "1 2").record
    grades = [list(grade_moves(record, roughly=roughly))[-1].judgement.grade for roughly in (False, True)]
    assert grades == [Grade.RISKY, Grade.FORCED]
