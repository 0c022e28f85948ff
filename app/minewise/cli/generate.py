"""`minewise generate`."""

from __future__ import annotations

import sys
from dataclasses import replace
from random import SystemRandom

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import json_option, print_json, progress, say
from minewise.dealing.deal import deal, run_seed
from minewise.engine.errors import MoveError


def seed_of(options: BoardOptions) -> int:
    return SystemRandom().getrandbits(63) if options.seed is None else options.seed


@click.command("generate")
@board_options
@click.option("--start", type=(int, int), metavar="ROW COL", help="The first cell; by default the centre.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many boards to deal.")
@json_option
def command(options: BoardOptions, start: tuple[int, int] | None, count: int, as_json: bool) -> None:
    """Deal boards, as rows of * and . that --board reads.

    Only --json keeps the start, from which a no-guess board can be cleared.

    \b
    Examples:
      minewise generate --level expert --no-guess --json > board.json
      minewise generate --seed 7 --start 1 1 --count 100 --json
    """
    record, seed = options.record(), seed_of(options)
    board = record.board
    if start and record.start is not None:
        raise click.UsageError("--start cannot be used with a board that has a start of its own")
    try:
        cell = board.cell_at(*start) if start else board.centre if record.start is None else record.start
    except MoveError as error:
        raise click.UsageError(f"--start: {error}") from None
    with progress("Dealing", count, shown=not sys.stdout.isatty()) as advance:
        for index in range(count):
            layout = record.layout or deal(replace(record, seed=run_seed(seed, index)), cell)
            if as_json:
                print_json(
                    {"rows": layout.rows, "start": board.place(cell), "no_guess": record.logic is not None}
                )
            else:
                print(*[""] * bool(index), *layout.rows, sep="\n")
            advance()
    if record.logic and not as_json:
        say("Start at row {}, column {}.".format(*board.place(cell)))
