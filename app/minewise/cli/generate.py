"""The `minewise generate` command, which deals boards."""

from __future__ import annotations

import sys
from dataclasses import replace
from random import SystemRandom

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import json_option, print_json, print_message
from minewise.cli.progress_bar import progress_bar
from minewise.dealing.deal import deal, run_seed
from minewise.engine.errors import MoveError
from minewise.engine.game import Game
from minewise.formats.contents import Contents
from minewise.formats.writers import KEEPS_START, REPLAY_FORMATS, WRITERS, describe_losses


def seed_or_random(options: BoardOptions) -> int:
    """Return the value of --seed, or a random seed if it was not given."""
    return SystemRandom().getrandbits(63) if options.seed is None else options.seed


@click.command("generate")
@board_options
@click.option(
    "--start", type=(int, int), metavar="ROW COL", help="The first cell to open (default: the centre)."
)
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="Number of boards to deal.")
@click.option(
    "--to",
    "format_name",
    type=click.Choice([name for name in WRITERS if name not in REPLAY_FORMATS], case_sensitive=False),
    metavar="FORMAT",
    help=f"Output format, as for convert. These keep the starting cell: {', '.join(KEEPS_START)}.",
)
@json_option
def command(
    options: BoardOptions, start: tuple[int, int] | None, count: int, format_name: str | None, as_json: bool
) -> None:
    """Deal boards and print them as rows of * and . for --board.

    The rows do not record the starting cell, which is needed to clear a no-guess board. Use --to code or
    --json to keep it.

    \b
    Examples:
      minewise generate --level expert --no-guess --to code
      minewise generate --seed 7 --start 1 1 --count 100 --json
    """
    if format_name and as_json:
        raise click.UsageError("--to and --json cannot be used together")
    if format_name in ("mbf", "abf") and count > 1:
        raise click.UsageError(f"an {format_name} file holds one board, so --count must be 1")
    record = options.record()
    seed = seed_or_random(options)
    board = record.board
    if start and (record.start is not None or record.given):
        raise click.UsageError("--start cannot be used with a board that already has a starting cell")
    default_start = board.centre if record.start is None else record.start
    try:
        first_cell = board.cell_at(*start) if start else default_start
    except MoveError as error:
        raise click.UsageError(f"--start: {error}") from None
    note = ""
    puzzle = Contents("a puzzle", record.layout, view=Game(record).view) if record.given else None
    with progress_bar("Dealing", count, shown=not sys.stdout.isatty()) as advance:
        for index in range(count):
            layout = record.layout or deal(replace(record, seed=run_seed(seed, index)), first_cell)
            if as_json:
                print_json(
                    {
                        "rows": layout.rows,
                        "start": board.place(first_cell),
                        "no_guess": record.logic is not None,
                    }
                )
            elif format_name and format_name != "grid":
                safe_start = None if layout.is_mine[first_cell] else first_cell
                data, note = WRITERS[format_name](puzzle or Contents("a board", layout, safe_start))
                sys.stdout.buffer.write(data)
            else:
                if index > 0:
                    print()
                print(*layout.rows, sep="\n")
            advance()
    if note:
        print_message(f"{note}.")
    if puzzle:
        if losses := describe_losses(puzzle, format_name or "grid"):
            print_message(f"{losses}.")
    elif (record.logic or format_name) and not as_json and format_name not in KEEPS_START:
        advice = "This format leaves the start out: --to code keeps it."
        print_message("Start at row {}, column {}. {}".format(*board.place(first_cell), advice))
