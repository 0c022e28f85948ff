"""`make bot`: win rates, beside a bot that always takes the safest cell, on the same boards."""

import multiprocessing
import sys
import time
from math import sqrt
from unittest.mock import patch

from minewise.autoplay import bot_wins, win_rate_interval
from minewise.engine.board import LEVELS
from minewise.engine.record import FirstClick, Record
from minewise.solver.guess import safest_cell

SEED = 2027
"""The guess was tuned on seed 1. Never tune on this one."""


def both_bots(record, index):
    began = time.process_time()
    won = bot_wins(record, SEED, index)
    seconds = time.process_time() - began
    with patch("minewise.solver.bot.best_guess", safest_cell):
        return won, bot_wins(record, SEED, index), seconds


def main(games):
    print("| Level | First click | Wins | 95% interval | Safest cell only | Gain | Time a game |")
    print("|---|---|---|---|---|---|---|")
    with multiprocessing.Pool() as pool:
        for level in ("expert", "intermediate", "beginner"):
            for rule in (FirstClick.SAFE, FirstClick.OPENING):
                record = Record(LEVELS[level], first_click=rule)
                results = pool.starmap(both_bots, ((record, index) for index in range(games)), 50)
                won, simple, seconds = map(sum, zip(*results, strict=True))
                low, high = win_rate_interval(won, games)
                # Only the boards on which the two differ carry any doubt about the gain.
                doubt = 196 * sqrt(sum(one != other for one, other, _ in results)) / games
                print(
                    f"| {level.title()} | {rule} | {won / games:.2%} | {low:.2%} to {high:.2%} "
                    f"| {simple / games:.2%} | {100 * (won - simple) / games:+.2f} ± {doubt:.2f} "
                    f"| {1000 * seconds / games:.0f} ms |",
                    flush=True,
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
