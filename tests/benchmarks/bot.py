"""`make bot`: win rates. `--scores` saves each game's score, to compare with another version."""

import argparse
import json
import multiprocessing
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from minewise.engine.board import LEVELS
from minewise.engine.record import FirstClick, Record
from tests.support.immortal import worth

SEED = 2028
"""Never tune on this one."""


def points(scores, sign=""):
    """The mean in percent, with its 95% interval."""
    return f"{100 * fmean(scores):{sign}.2f} ± {196 * stdev(scores) / sqrt(len(scores)):.2f}"


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["expert", "intermediate", "beginner"])
    parser.add_argument("--rules", nargs="+", type=FirstClick, default=[FirstClick.SAFE, FirstClick.OPENING])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--scores", type=Path, help="a file to write them to")
    parser.add_argument("--beside", type=Path, help="the scores of another version, for the same seed")
    return parser.parse_args()


def main(asked):
    others = json.loads(asked.beside.read_text("utf-8")) if asked.beside else {}
    scores = {}
    print("| Level | First click | Games | Wins, % | Gain |\n|---|---|---|---|---|")
    with multiprocessing.Pool() as pool:
        for level in asked.levels:
            for rule in asked.rules:
                name = f"{level} {rule} {asked.seed}"
                record = Record(LEVELS[level], first_click=rule)
                own = scores[name] = pool.map(partial(worth, record, asked.seed), range(asked.games), 50)
                gains = [ours - theirs for ours, theirs in zip(own, others.get(name, ()), strict=False)]
                gain = points(gains, "+") if gains else ""
                print(f"| {level.title()} | {rule} | {len(own):,} | {points(own)} | {gain} |", flush=True)
                if asked.scores:
                    asked.scores.write_text(json.dumps(scores))


if __name__ == "__main__":
    main(arguments())
