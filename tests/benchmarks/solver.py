"""Odds and dealing beside ms-toollib, and the coach."""

import subprocess
import sys
from statistics import median

import ms_toollib

from minewise.coach.hint import find_hint
from minewise.coach.review import review
from minewise.coach.verdict import verdict
from minewise.dealing.deal import deal
from minewise.engine.board import Board
from minewise.engine.record import Action, Event, Logic, Record
from minewise.engine.view import View
from minewise.solver.bot import Bot
from minewise.solver.guess import best_guess
from minewise.solver.odds import find_odds
from tests.benchmarks.report import QUICK, Row, as_fast, ms, percentile, timed, under
from tests.support.games import EXPERT, SHARED, bot_game, dealt, for_toollib, openings, shared_positions

ROUNDS = 3 if QUICK else 5
DEALS = 100 if QUICK else 400
GAMES = 11 if QUICK else 41


def positions(games):
    if SHARED.is_dir():
        return [View.from_rows(one["rows"], one["mines"]) for one in shared_positions("played.jsonl")]
    print("../shared is missing, so the odds are timed on the bot's own games.", file=sys.stderr)
    return [view for game in games for view, _ in openings(game)][::40]


def odds_times(views):
    """The best of a few rounds for each position. Whole rounds, so that it never follows itself."""
    ours = []
    theirs = []
    for _ in range(ROUNDS):
        ours.append([timed(find_odds, view) for view in views])
        boards = [(for_toollib(view), view.board.mines) for view in views]
        theirs.append([timed(ms_toollib.cal_probability_onboard, *board) for board in boards])
    return list(map(min, *ours)), list(map(min, *theirs))


def dealing_time(board, seed):
    return timed(deal, Record(board, logic=Logic.ANY, seed=f"bench {seed}"), board.centre)


def guess_hint_times():
    """From the view to the hint's words, at each of the bot's guesses."""
    times = []

    def guess(odds):
        times.append(timed(lambda: find_hint(find_odds(odds.view))))
        return best_guess(odds)

    for seed in range(150):
        game = dealt(EXPERT, seed)
        bot = Bot(EXPERT, guess)
        game.apply(Event(0, Action.OPEN, EXPERT.centre))
        while not game.over:
            for cell in bot.moves(game.view):
                game.apply(Event(0, Action.OPEN, cell))
    return times


def rows():
    games = [bot_game(EXPERT, seed) for seed in range(GAMES)]
    ours, theirs = odds_times(positions(games))
    yield as_fast("Exact odds, median", median(ours), median(theirs), 3)
    yield as_fast("Exact odds, 99th percentile", percentile(ours, 0.99), percentile(theirs, 0.99), 5)
    pairs = [
        (dealing_time(EXPERT, seed), timed(ms_toollib.laymine_solvable, 16, 30, 99, 8, 15))
        for seed in range(DEALS)
    ]
    yield as_fast("Expert no-guess dealing, median", *map(median, zip(*pairs, strict=True)), 3)
    if QUICK:
        return
    for board in (Board(30, 16, 170), Board(100, 100, 2000)):
        yield Row(
            f"No-guess dealing of {board.name}, median", ms(median(dealing_time(board, n) for n in range(15)))
        )
    yield under(
        "Verdict of an Expert game, median", median(timed(verdict, game.record) for game in games), 0.1
    )
    yield under("Review of an Expert game, median", median(timed(review, game.record) for game in games), 0.5)
    hints = guess_hint_times()
    yield under(f"A hint's guess on Expert, 99th percentile of {len(hints)}", percentile(hints, 0.99), 0.2)
    bot = [
        sys.executable,
        "-m",
        "minewise",
        "autoplay",
        "--level=expert",
        "--games=200",
        "--jobs=1",
        "--seed=2",
    ]
    seconds = timed(lambda: subprocess.run(bot, check=True, capture_output=True))
    yield under("The bot's time for an Expert game, mean", seconds / 200, 0.25)
