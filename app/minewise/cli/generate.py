"""`minewise generate`."""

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
from minewise.formats.writers import KEEPS_START, REPLAY_FORMATS, WRITERS, note_on_losses


def seed_of(options: BoardOptions) -> int:
    return SystemRandom().getrandbits(63) if options.seed is None else options.seed


@click.command("generate")
@board_options
@click.option("--start", type=(int, int), metavar="ROW COL", help="The first cell; by default the centre.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many boards to deal.")
@click.option(
    "--to",
    "form",
    type=click.Choice([name for name in WRITERS if name not in REPLAY_FORMATS], case_sensitive=False),
    metavar="FORMAT",
    help=f"A format of convert. These keep the start: {', '.join(KEEPS_START)}.",
)
@json_option
def command(
    options: BoardOptions, start: tuple[int, int] | None, count: int, form: str | None, as_json: bool
) -> None:
    """Deal boards, as rows of * and . that --board reads.

    Those rows lose the start, from which a no-guess board can be cleared. --to code and --json keep it.

    \b
    Examples:
      minewise generate --level expert --no-guess --to code
      minewise generate --seed 7 --start 1 1 --count 100 --json
    """
    if form and as_json:
        raise click.UsageError("--to and --json cannot be used together")
    if form in ("mbf", "abf") and count > 1:
        raise click.UsageError(f"an {form} file holds one board, so --count must be 1")
    record = options.record()
    seed = seed_of(options)
    board = record.board
    if start and (record.start is not None or record.given):
        raise click.UsageError("--start cannot be used with a board that has a start of its own")
    try:
        cell = board.cell_at(*start) if start else board.centre if record.start is None else record.start
    except MoveError as error:
        raise click.UsageError(f"--start: {error}") from None
    note = ""
    puzzle = Contents("a puzzle", record.layout, view=Game(record).view) if record.given else None
    with progress_bar("Dealing", count, shown=not sys.stdout.isatty()) as advance:
        for index in range(count):
            layout = record.layout or deal(replace(record, seed=run_seed(seed, index)), cell)
            if as_json:
                print_json(
                    {"rows": layout.rows, "start": board.place(cell), "no_guess": record.logic is not None}
                )
            elif form and form != "grid":
                start_of_board = None if layout.is_mine[cell] else cell
                data, note = WRITERS[form](puzzle or Contents("a board", layout, start_of_board))
                sys.stdout.buffer.write(data)
            else:
                print(*[""] * bool(index), *layout.rows, sep="\n")
            advance()
    if note:
        print_message(f"{note}.")
    if puzzle:
        if losses := note_on_losses(puzzle, form or "grid"):
            print_message(f"{losses}.")
    elif (record.logic or form) and not as_json and form not in KEEPS_START:
        advice = "This format leaves the start out: --to code keeps it."
        print_message("Start at row {}, column {}. {}".format(*board.place(cell), advice))
