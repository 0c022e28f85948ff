"""The `minewise autoplay` command, which measures the solver's win rate."""

from __future__ import annotations

import click

from minewise.autoplay import play_games, win_rate_interval
from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.generate import seed_or_random
from minewise.cli.output import json_option, print_json
from minewise.cli.progress_bar import progress_bar
from minewise.parallel import cores


@click.command("autoplay")
@board_options
@click.option("--games", type=click.IntRange(1), required=True, metavar="N", help="Number of games to play.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Number of processes (default: one per core)."
)
@json_option
def command(options: BoardOptions, games: int, jobs: int | None, as_json: bool) -> None:
    """Let the solver play, and report its win rate.

    \b
    Example:
      minewise autoplay --level expert --first-click safe --games 200 --seed 1
    """
    record = options.record()
    seed = seed_or_random(options)
    won = 0
    with progress_bar("Playing", games) as advance:
        for is_win in play_games(record, seed, games, jobs or cores()):
            won += is_win
            advance()
    low, high = win_rate_interval(won, games)
    if as_json:
        print_json({"games": games, "won": won, "interval": [low, high], "seed": seed})
    else:
        rate = f"{won / games:.2%} (95% interval {low:.2%} to {high:.2%})"
        print(f"{record.board.name}: won {won} of {games} games, {rate}")
