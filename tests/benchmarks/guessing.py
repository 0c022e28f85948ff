"""What fair and strict guessing cost, and that they keep their promise."""

from contextlib import ExitStack
from statistics import median

from minewise.dealing.redraw import redraw
from minewise.engine.game import Game
from minewise.engine.record import Action, Guessing, Logic, Outcome
from minewise.solver.odds import find_odds
from tests.benchmarks.interface import opening_time, playing
from tests.benchmarks.report import Row, new_home, percentile, timed, within
from tests.support.games import EXPERT, bot_game, guesser_game, openings

GAMES = 1000


def click_times():
    """Time one no-guess game in three terminals, clicking in each alternately."""
    played = bot_game(EXPERT, 1, logic=Logic.ANY)
    times = {guessing: [] for guessing in Guessing}
    with ExitStack() as stack:
        players = []
        for guessing in Guessing:
            stack.enter_context(new_home())
            game = Game(played.header)
            terminal = stack.enter_context(playing(game, options=("--no-guess", "--guessing", guessing)))
            game.apply(played.events[0])
            players.append((times[guessing], terminal, game))
        for event in played.events[1:-1]:
            for own, terminal, game in players:
                if event.action is Action.OPEN:
                    own.append(opening_time(terminal, game, event.cell))
    return {guessing: median(own) for guessing, own in times.items()}


def redraw_times(games):
    """Time the odds and a redraw at each guess."""
    for game in games:
        for view, event in openings(game):
            if (odds := find_odds(view)).risk(event.cell):
                yield timed(find_odds, view), timed(redraw, odds, {event.cell: False}, "bench")


def rows():
    clicks = click_times()
    for guessing in (Guessing.FAIR, Guessing.STRICT):
        yield within(
            f"Click to paint, {guessing}", clicks[guessing], clicks[Guessing.CLASSIC], "classic", 1.3
        )
    odds, redraws = zip(
        *redraw_times(guesser_game(EXPERT, n, Guessing.FAIR) for n in range(100)), strict=True
    )
    measure = f"A redraw, 99th percentile of {len(odds)}"
    yield within(measure, percentile(redraws, 0.99), percentile(odds, 0.99), "exact odds", 20)
    for first, guessing in enumerate((Guessing.FAIR, Guessing.STRICT)):
        seeds = range(first * GAMES, (first + 1) * GAMES)
        won = sum(guesser_game(EXPERT, seed, guessing).outcome is Outcome.WON for seed in seeds)
        yield Row(
            f"Expert wins of a random guesser, {guessing}", f"{won} of {GAMES}", "", "all", won == GAMES
        )
