"""The process that `minewise serve` starts for each tab. It is no public command."""

from __future__ import annotations

import os
from contextlib import closing
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.play import FRAME_RATE, asked_for, first_session, run_app
from minewise.cli.process import run_command
from minewise.engine.board import MAX_SIDE
from minewise.engine.game import Game
from minewise.storage.keeper import Keeper
from minewise.web import guests


@click.command()
@board_options
@click.option("--home", type=Path, required=True)
@click.option("--tab", required=True)
@click.option("--guest", is_flag=True)
def command(options: BoardOptions, home: Path, tab: str, guest: bool) -> None:
    os.environ["TEXTUAL_FPS"] = FRAME_RATE
    os.environ.pop("NO_COLOR", None)  # It speaks of the server's terminal, not of the visitor's browser.
    with closing(Keeper(home, tab=tab, max_games=guests.MAX_GAMES if guest else None)) as keeper:
        saved, asked = keeper.open(), asked_for(options, keeper.settings)
        if saved and asked and (Game(saved).started or keeper.was_in_this_tab(saved)):
            asked = None
        session = first_session(keeper, saved, asked)
        run_app(keeper, session, max_side=guests.MAX_SIDE if guest else MAX_SIDE)


if __name__ == "__main__":
    run_command(command)
