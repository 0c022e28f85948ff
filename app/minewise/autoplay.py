"""Running the bot over many games to measure its win rate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import sqrt

from minewise.coach import referee
from minewise.dealing.deal import deal, run_seed
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, Outcome, Record
from minewise.parallel import parallel_map
from minewise.solver.bot import Bot, first_move


def bot_wins(record: Record, seed: int, index: int) -> bool:
    """Play game number `index` of the series for `seed`, and return True if the bot wins it."""
    start = first_move(record.board, record.first_click) if record.start is None else record.start
    record = replace(record, seed=run_seed(seed, index))
    layout = record.layout or deal(record, start)
    game = Game(replace(record, layout=layout))
    bot = Bot(record.board)
    game.apply(Event(0, Action.OPEN, start))
    while not game.over:
        for cell in bot.moves(game.view):
            referee.play(game, Event(0, Action.OPEN, cell))
    return game.outcome is Outcome.WON


def play_games(record: Record, seed: int, games: int, jobs: int) -> Iterator[bool]:
    """Play `games` games in up to `jobs` processes, and yield True for each win and False for each loss.

    Each game depends only on the seed and its index, so `jobs` does not affect the results.
    """
    play = partial(bot_wins, record, seed)
    return parallel_map(play, range(games), min(jobs, games), chunk=max(1, min(20, games // (8 * jobs))))


def win_rate_interval(won: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval for the win rate."""
    z = 1.959964
    rate = won / games
    centre = rate + z * z / (2 * games)
    margin = z * sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
