"""The metrics of single games, and the findings that are drawn from many."""

from functools import cache

import pytest

from minewise.coach.review import review
from minewise.coach.verdict import verdict
from minewise.coach.waste import wasted_clicks
from minewise.engine.board import Board
from minewise.engine.game import game_before
from minewise.engine.record import Action, Outcome
from minewise.features.progress.charts import round_ticks
from minewise.features.progress.findings import PlayedGame, Progress
from minewise.features.progress.game_metrics import GameMetrics, analyse
from minewise.features.review.key_moments import explain_moment, key_moments
from tests.support.games import WALL, game_on
from tests.support.students import student_game

VERDICT_PHRASES = {
    "luck": "Bad luck",
    "slip": "slip of the hand",
    "needless": "was a guess with",
    "risky": "safer cell",
}


@cache
def student(weakness):
    """Return 30 games by a simulated player with the given weakness, and their progress report."""
    games = [student_game(Board(12, 10, 24), seed, weakness) for seed in range(30)]
    return games, Progress(
        [PlayedGame(game.outcome is Outcome.WON, game.time, 0, 0, analyse(game.record)) for game in games]
    )


@pytest.mark.parametrize(
    ("weakness", "about"),
    [
        ("needless", ["needless"]),
        ("1-2", ["1-2"]),
        ("flags", ["flags and chords"]),
        ("slip", ["slip"]),
        (None, []),
    ],
)
@pytest.mark.slow
def test_a_planted_weakness_is_the_only_finding_and_causes_agree_with_verdicts(weakness, about):
    games, progress = student(weakness)
    assert [finding.about for finding in progress.findings] == about
    for game, played in zip(games, progress.games, strict=True):
        if game.outcome is Outcome.LOST:
            assert VERDICT_PHRASES[played.metrics.cause] in verdict(game.record).text
    assert Progress(progress.games[:9]).findings == []


def played_game(cause, cleared):
    return PlayedGame(not cause, 1000, 1, 1, GameMetrics(cause, "1-1", cleared, {}, {}, {}))


def test_the_luck_only_win_rate_censors_games_lost_by_an_error():
    """Half of the games are lost to luck at the start, and so are half of those that reach the end."""
    games = (
        [played_game("luck", 0.1)] * 8
        + [played_game("needless", 0.5)] * 4
        + [played_game("luck", 0.9), played_game("", 1)] * 2
    )
    assert Progress(games).win_rate_by_luck_alone == pytest.approx(0.25)
    assert Progress(games[:12]).win_rate_by_luck_alone is None


def test_the_cause_of_a_loss_survives_an_undo():
    undone = analyse(game_on(WALL, "1 1", "2 3", Action.UNDO, "1 5").record)
    assert undone.cause == "blunder"
    assert undone.missed == "single number"


def test_moves_are_timed_only_until_the_first_help():
    assert analyse(game_on(WALL, "1 1", "1 5").record).pauses == {"mine count": [1, 1000, 10**6]}
    assert analyse(game_on(WALL, "1 1", Action.HINT, "1 5").record).pauses == {}


def test_wasted_clicks_are_classified_by_kind():
    moves = "1 1", "1 2", "1 2 C", "1 5 F", "1 5 F", "1 3 F", "1 4", "2 3 F", "3 3 F", "1 4 C"
    found = [(click.index, click.kind) for click in wasted_clicks(game_on(WALL, *moves).record)]
    assert found == [
        (1, "idle clicks"),
        (2, "idle chords"),
        (3, "wrong flags"),
        (4, "lifted flags"),
        (8, "unused flags"),
    ]
    assert wasted_clicks(game_on(WALL, "1 1", "1 3 F").record) == []


def test_key_moments_explain_slow_moves_and_the_verdict_says_where_time_was_lost():
    record = game_on(WALL, "1 1", "1 2 C", "1 5", pace=2000).record
    moments = key_moments(review(record))
    texts = [explain_moment(record, one, view=game_before(record, one.index).view).text for one in moments]
    assert "opened nothing" in texts[0]
    assert texts[1].startswith("It took 4.0 s to find (1,5).")
    slow = game_on(WALL, "1 1", *["1 1"] * 4, "1 4", "2 4", "1 5").record
    assert verdict(slow).text.endswith("Most time was lost on mine count: 4.0 s in 1 slow move.")
    assert "Most time" not in verdict(record).text


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(62.1, 104, [60, 80, 100, 120]), (1.7, 2.6, [1.5, 2, 2.5, 3]), (100, 100, [99.99, 100])],
)
def test_axis_ticks_are_round_numbers_that_span_the_range(low, high, ticks):
    assert round_ticks(low, high) == ticks


@pytest.mark.parametrize(("spread", "expected"), [(100, ["1-2"]), (1400, [])])
def test_a_slow_pattern_is_a_weakness_only_if_that_is_significant(spread, expected):
    def game(number):
        time = 1500 + spread * (-1) ** number
        pauses = {"single number": [4, 4 * 500, 4 * 500**2], "1-2": [1, time, time**2]}
        return PlayedGame(True, 4000, 0, 0, GameMetrics(None, "", 1.0, pauses, {}, {}))

    findings = Progress(list(map(game, range(10)))).findings
    assert [finding.about for finding in findings] == expected
