"""Letting the bot play many games."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import sqrt

from minewise.coach import referee
from minewise.dealing.deal import deal, run_seed
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, Outcome, Record
from minewise.solver.bot import Bot, first_move


def bot_wins(record: Record, seed: int, index: int) -> bool:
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
    """Whether each game was won. A game depends on the seed and its index alone, so not on `jobs`."""
    play = partial(bot_wins, record, seed)
    if min(jobs, games) == 1:
        yield from map(play, range(games))
        return
    # The new processes inherit this, which covers the time before they can ignore Ctrl-C themselves.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(jobs, games), _ignore_interrupts) as pool:
        signal.signal(signal.SIGINT, handler)
        yield from pool.imap(play, range(games), chunksize=max(1, min(20, games // (8 * jobs))))


def _ignore_interrupts() -> None:
    """Leave Ctrl-C to the parent, since it reaches every process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def win_rate_interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    z = 1.959964
    rate = won / games
    centre = rate + z * z / (2 * games)
    reach = z * sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)
