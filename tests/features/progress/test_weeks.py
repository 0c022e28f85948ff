"""Weeks, best times and the target, with a clock that the test sets."""

import random
from datetime import date, datetime, timedelta

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.features.progress.findings import PlayedGame, Progress
from minewise.features.progress.game_metrics import GameMetrics, analyse
from minewise.features.progress.improvement import describe_improvement
from minewise.features.progress.progress_text import describe_gone
from minewise.features.progress.target import describe_target, parse_time
from minewise.session.policy import Refused
from minewise.storage.game_list import GameFilter, Order
from minewise.storage.metrics_cache import Period
from tests.support.command import run
from tests.support.games import WALL, game_on
from tests.support.player import playing
from tests.support.stored_games import store_games
from tests.support.students import student_game

MONDAY = datetime(2027, 3, 1, 23, 30)


def play_six_weeks(session, monkeypatch, seconds_in_week):
    """Win one game every other day."""
    rng = random.Random(0)
    for day in range(0, 42, 2):
        now = round((MONDAY + timedelta(day)).timestamp() * 1000)
        monkeypatch.setattr("minewise.session.active_game.now_ms", lambda now=now: now)
        session.start(game_on(WALL).record, 0)
        session.active_game.play(Click(Action.OPEN, 0), 0)
        session.active_game.play(
            Click(Action.OPEN, 4), seconds_in_week(day // 7) * rng.lognormvariate(0, 0.1)
        )
    session.autosaver.flush()


@pytest.mark.parametrize(
    ("seconds_in_week", "answer"),
    [
        (lambda week: 60 - 5 * week, "Yes:"),
        (lambda week: 60, "No clear change"),
        (lambda week: 40 + 5 * week, "No:"),
    ],
)
def test_a_player_is_told_whether_six_weeks_have_made_them_faster(
    session, monkeypatch, seconds_in_week, answer
):
    play_six_weeks(session, monkeypatch, seconds_in_week)
    assert run("progress").out.partition("Am I improving?\n")[2].startswith(answer)
    weeks = run("progress", "--json", "--last", 1).objects[0]["weeks"]
    assert [week["start"] for week in weeks] == [str(MONDAY.date() + timedelta(7 * n)) for n in range(6)]
    assert [week["won"] for week in weeks] == [4, 3] * 3


def test_few_games_are_too_early_to_tell():
    assert "too early to tell" in describe_improvement([Period(date(2027, 3, 1), [90_000] * 5 + [9000] * 5)])
    assert "too early to tell" in describe_improvement([])


def test_chance_rarely_passes_for_improvement():
    rng = random.Random(1)

    def steady_week(number):
        results = [
            round(60_000 * rng.lognormvariate(0, 0.25)) if rng.random() < 0.6 else None for _ in range(15)
        ]
        return Period(date(2027, 3, 1) + timedelta(7 * number), results)

    answers = [describe_improvement([steady_week(number) for number in range(6)]) for _ in range(300)]
    assert sum(answer.startswith("Yes") for answer in answers) <= 6


async def test_the_screen_plots_dates_lists_the_best_times_and_keeps_a_target(session, monkeypatch):
    play_six_weeks(session, monkeypatch, lambda week: 60 - 5 * week)
    best = run("stats", "--json").objects[0]["boards"][0]["best"]
    times = [game["time"] for game in best]
    assert len(times) == 10
    assert times == sorted(times)
    async with playing() as player:
        await player.run_command("Progress")
        await player.press("a x enter")
        await player.sees("Type a time such as")
        await player.press("backspace 2 0 enter")
        await player.sees(f"{times[0] - 20:.2f} s to go")
        await player.press("tab")
        await player.sees("Yes: since 1 March 2027")
        await player.sees("1 Mar ")
        assert "Median time (s) by week" in player.text
        await player.press("d")
        await player.sees("by day")
        await player.press("tab")
        await player.sees("How your best has fallen")
        await player.sees(f"{times[1]:.3f}")
        await player.press("down enter")
        await player.sees(lambda: type(player.app.screen).__name__ == "ReviewScreen")
        assert player.app.screen._replay.record.id == best[1]["id"]
    assert "20.00 s." in run("progress").out


@pytest.mark.parametrize(
    ("text", "time"), [("45", 45_000), ("1:30", 90_000), ("9,5 s", 9500), ("0.25", 250), ("", 0)]
)
def test_a_target_is_read_as_people_type_it(text, time):
    assert parse_time(text) == time


@pytest.mark.parametrize("text", ["0", "-4", "1:5", "1:75", "1,000", "fast"])
def test_an_unclear_target_is_refused(text):
    with pytest.raises(Refused):
        parse_time(text)


def test_the_target_names_the_finding_that_would_bring_it_closest():
    games = [student_game(LEVELS["intermediate"], seed, "flags") for seed in range(14)]
    progress = Progress(
        [PlayedGame(not game.first_loss, game.time, 1, 1, analyse(game.record)) for game in games]
    )
    assert "Working on wasted clicks would bring it closest" in describe_target(1000, 2000, progress)


def test_a_finding_that_has_gone_says_so_and_a_slip_offers_no_drill():
    won = PlayedGame(True, 1000, 1, 1, GameMetrics("", "", 1, {}, {}, {}))
    slip = won._replace(won=False, metrics=won.metrics._replace(cause="slip", missed="single number"))
    still = Progress([slip, won] * 20)
    assert [(finding.about, finding.drill) for finding in still.findings] == [("slip", None)]
    assert describe_gone(still) == ""
    overcome = Progress([slip, won] * 10 + [won] * 20)
    assert overcome.findings == []
    assert describe_gone(overcome) == "Gone from your last 20 games: slips of the hand."


def test_sorting_by_time_puts_wins_first(session):
    store_games(session, "1 1,1 3", "1 1,1 3 F,2 3 F,1 5", "1 1,1 3 F,1 5")
    by_time = GameFilter(order=Order.TIME, descending=False)
    assert [game.id for game in session.autosaver.store.page(by_time, 9)] == ["g2", "g1", "g0"]
