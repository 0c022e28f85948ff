"""The process that `minewise serve` starts for each tab. It is no public command."""

from __future__ import annotations

import os
import time
from contextlib import closing
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.play import FRAME_RATE, asked_for, run_app
from minewise.cli.process import run_command
from minewise.engine.board import MAX_SIDE
from minewise.engine.game import Game
from minewise.session.new_game import Limits
from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver
from minewise.web import guests


@click.command()
@board_options
@click.option("--home", type=Path, required=True)
@click.option("--tab", required=True)
@click.option("--guest", is_flag=True)
def command(options: BoardOptions, home: Path, tab: str, guest: bool) -> None:
    os.environ["TEXTUAL_FPS"] = FRAME_RATE
    os.environ.pop("NO_COLOR", None)  # It speaks of the server's terminal, not of the visitor's browser.
    with closing(Autosaver(home, tab=tab, max_games=guests.MAX_GAMES if guest else None)) as autosaver:
        saved, asked = autosaver.open(), asked_for(options, autosaver.settings)
        if saved and asked and (Game(saved).started or autosaver.flushed_store().was_in_this_tab(saved.id)):
            asked = None
        limits = Limits(guests.MAX_SIDE if guest else MAX_SIDE, files=False)
        sitting = Sitting(autosaver, limits, options.first_click_rule, options.guessing_rule)
        sitting.begin(saved, asked, time.monotonic())
        run_app(sitting)


if __name__ == "__main__":
    run_command(command)
