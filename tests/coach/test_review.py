"""The review of a game: its grades, its verdict, its pauses and its clicks."""

import re
from functools import partial
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise.coach import comment, grading
from minewise.coach.annotation import MAX_ANNOTATION_CHARS, Highlight
from minewise.coach.grading import MARGIN, Grade, grade_moves
from minewise.coach.review import review
from minewise.coach.verdict import verdict, verdict_from_review
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import Action, Event, Guessing, Logic
from minewise.solver.budget import Budget, OutOfTime
from minewise.solver.guess import best_guess, safest_cell
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.games import (
    EXPERT,
    WALL,
    bot_game,
    for_toollib,
    game_on,
    guesser_game,
    needs_toollib,
    openings,
)

CORRIDOR = ".. .. *. .. .. *."
CORNER = "... *.. ..*"


def last_judgement(game):
    return list(grade_moves(game.record))[-1].judgement


@pytest.mark.parametrize(
    ("rows", "moves", "grade", "risk"),
    [
        (WALL, ["1 3"], Grade.FIRST, None),
        (WALL, ["1 1", "1 4"], Grade.SAFE, 0),
        (WALL, ["1 1", "2 3"], Grade.BLUNDER, 1),
        (CORRIDOR, ["1 1", "3 2"], Grade.FORCED, 0.5),
        (CORNER, ["1 1", "1 2", "2 2"], Grade.NEEDLESS, 0.5),
        ("*.. ... ..*", ["1 2", "2 2"], Grade.FORCED, 1 / 5),
        ("*..... .....*", ["2 1", "1 2"], Grade.RISKY, 1 / 3),
    ],
)
def test_each_example_move_gets_its_grade_and_risk(rows, moves, grade, risk):
    judgement = last_judgement(game_on(rows, *moves))
    assert judgement.grade == grade
    assert judgement.risk == (risk and pytest.approx(risk))


def test_past_the_solvers_limit_a_move_is_graded_unknown(monkeypatch):
    for module in (grading, comment):
        monkeypatch.setattr(module, "find_odds", partial(find_odds, budget=Budget(0)))
    game = game_on(CORRIDOR, "1 1", "3 1")
    assert last_judgement(game).grade == Grade.UNKNOWN
    assert last_judgement(game).risk is None
    assert "too large to judge" in verdict(game.record).text


def test_a_chord_is_graded_by_its_riskiest_cell_and_names_its_unproven_flag():
    judgement = last_judgement(game_on(CORNER, "1 1", "1 2", "2 1 F", "1 1 C"))
    assert judgement.grade == Grade.NEEDLESS
    assert judgement.risk == 0.5
    assert judgement.target == 4
    assert judgement.flag == 3


@settings(max_examples=200)
@given(brute.small_games, st.integers(0, 100))
@pytest.mark.slow
def test_grades_agree_with_brute_force(game, choice):
    true = brute.chances(game.view)
    cells = [cell for cell in true if game.targets(Action.OPEN, cell)]
    cell = cells[choice % len(cells)]
    game.apply(Event(0, Action.OPEN, cell))
    judgement = last_judgement(game)
    risk = true[cell]
    safest = min(true.values())
    assert judgement.risk == pytest.approx(risk)
    if risk in (0, 1):
        assert judgement.grade is (Grade.BLUNDER if risk else Grade.SAFE)
    elif judgement.fifty:
        assert judgement.grade == Grade.FORCED
        assert risk == 0.5
    elif safest == 0:
        assert judgement.grade is Grade.NEEDLESS
    else:
        assert judgement.grade is Grade.FORCED or (judgement.grade is Grade.RISKY and risk > safest + MARGIN)


@needs_toollib
@pytest.mark.parametrize("seed", [1, 2])
def test_risks_agree_with_another_solver_over_whole_games(seed):
    ms_toollib = pytest.importorskip("ms_toollib")

    game = bot_game(EXPERT, seed, lucky=True)
    for (view, event), move in zip(openings(game), list(grade_moves(game.record))[1:], strict=True):
        chances, _ = ms_toollib.cal_probability_onboard(for_toollib(view), EXPERT.mines)
        assert move.judgement.risk == pytest.approx(chances[event.cell // 30][event.cell % 30], abs=1e-8)


def test_on_a_no_guess_board_nothing_is_forced():
    for seed in range(10):
        game = bot_game(LEVELS["beginner"], seed, logic=Logic.ANY)
        for view, _ in openings(game):
            odds = find_odds(view)
            assert Grade.FORCED not in {
                grading.judge_opening(odds, [cell]).grade for cell in brute.covered(view)
            }


@pytest.mark.parametrize(
    ("rows", "moves", "words"),
    [
        (".. .. *.", ["1 1", "3 1"], "Bad luck: (3,1) was a 50/50"),
        ("*.. ... ..*", ["1 2", "1 1"], "Bad luck: no cell could be proved safe"),
        (
            WALL,
            ["1 1", "2 3"],
            "The mine at (2,3) could be seen. The 2 at (1,2) touches only 2 covered cells",
        ),
        (CORNER, ["1 1", "1 2", "2 1"], "(2,1) was a guess with a risk of 50%, while (2,3) was safe."),
        ("*..... .....*", ["2 1", "1 1"], "a safer cell was there"),
        (CORRIDOR, ["1 1", "3 2 F", "2 1 C"], "The chord at (2,1) trusted a wrong flag at (3,2)."),
        (WALL, ["1 1", "1 5"], "A clean win"),
        (".. .. *.", ["1 1", "3 2"], "You survived 1 guess, whose chance of being safe was 50%."),
    ],
)
def test_the_verdict_says_why_the_game_was_lost_or_how_it_was_won(rows, moves, words):
    assert words in verdict(game_on(rows, *moves).record).text


def test_a_quick_click_beside_a_safe_cell_is_a_slip_unless_it_was_typed():
    record = game_on("... ... ..* ... ..*", "1 1", "3 3", pace=200).record
    assert "slip of the hand" in verdict(record).text
    assert "slip" not in verdict(record, typed=True).text


@pytest.mark.parametrize("between", [Action.PAUSE, Action.RESUME, Action.HINT])
def test_a_click_just_after_a_pause_is_not_a_slip(between):
    record = game_on("... ... ..* ... ..*", "1 1", between, "3 3", pace=200).record
    assert "slip" not in verdict(record).text


def test_a_verdict_highlights_its_clues():
    assert verdict(game_on(WALL, "1 1", "2 3").record).highlights[1] is Highlight.CLUE


def test_a_review_shows_the_better_move_for_a_blunder():
    record = game_on("... ... ..* ... ..*", "1 1", "3 3").record
    annotation = comment.advice(record, review(record).mistakes[0])
    assert annotation.text.startswith("(3,3) was provably a mine, while (4,3) was safe. Single numbers show")
    assert annotation.text.endswith("The 1 at (3,2) already touches its mine at (3,3), so (4,3) is safe.")
    assert annotation.highlights[8] == Highlight.MINE
    assert annotation.highlights[11] == Highlight.SAFE


def test_verdicts_fit_under_the_board():
    for seed in range(12):
        assert 10 < len(verdict(bot_game(EXPERT, seed).record).text) <= MAX_ANNOTATION_CHARS


def test_a_review_describes_the_pauses_and_the_clicks():
    found = review(game_on(WALL, "1 1", "1 1", "1 1", "1 5").record)
    assert found.describe_pauses == "Longest pause: 3.0 s before (1,5) (mine count)."
    assert (
        found.describe_clicks
        == "Clicks: 4 left, 0 right, 0 chords. ZiNi 2, human ZiNi 2. Wasted clicks: 2 idle clicks."
    )


def test_a_guess_is_sound_within_two_points_of_the_safest():
    gaps = {Grade.FORCED: [], Grade.RISKY: []}
    for seed in range(6):
        for view, _ in openings(bot_game(EXPERT, seed, lucky=True)):
            odds = find_odds(view)
            if odds.safe:
                continue
            best = best_guess(odds)
            safest = odds.risk(safest_cell(odds))
            for cell in {odds.risk(cell): cell for cell in brute.covered(view) if cell != best}.values():
                if (gap := odds.risk(cell) - safest) < 0.05:
                    judgement = grading.judge_opening(odds, [cell])
                    if not judgement.fifty:
                        gaps[judgement.grade].append(gap)
    assert 0.015 < max(gaps[Grade.FORCED]) <= 0.02
    assert 0.02 < min(gaps[Grade.RISKY]) < 0.03


def verdict_after(record, checkpoints):
    """Return the verdict that results if time runs out after the given number of checkpoints."""
    passed = count()

    def checkpoint():
        if next(passed) >= checkpoints:
            raise OutOfTime

    return verdict(record, checkpoint)


def test_a_verdict_that_runs_out_of_time_says_what_it_left_out():
    won = game_on(WALL, "1 1", "1 5").record
    lost = game_on(WALL, "1 1", "2 3").record
    assert verdict_after(won, 1).text.endswith("so that is left to the review.")
    longer = bot_game(EXPERT, 1, lucky=True).record
    told = re.match(
        r"There was time to judge only the first (\d+) moves; the rev", verdict_after(longer, 60).text
    )
    assert 2 <= int(told[1]) <= 60
    texts = {verdict_after(won, checkpoints).text for checkpoints in range(40)}
    assert any(text.endswith("safe. The review tells where the time went.") for text in texts), texts
    found = verdict_after(lost, 1)
    assert found.cause == comment.Cause.UNKNOWN
    assert "left to the review" in found.text


@pytest.mark.parametrize("guessing", Guessing)
def test_the_verdict_is_the_same_with_and_without_a_review(guessing):
    for seed in range(8):
        record = guesser_game(Board(9, 9, 16), seed, guessing).record
        assert verdict_from_review(review(record)) == verdict(record)
