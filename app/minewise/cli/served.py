"""The process that `minewise serve` starts for each tab. It is no public command."""

from __future__ import annotations

import os
import signal
from contextlib import closing
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.play import FRAME_RATE, asked_for, first_session, run_app
from minewise.engine.board import MAX_SIDE
from minewise.engine.record import Record
from minewise.storage.keeper import Keeper
from minewise.web import guests


@click.command()
@board_options
@click.option("--home", type=Path, required=True)
@click.option("--tab", required=True)
@click.option("--guest", is_flag=True)
def command(options: BoardOptions, home: Path, tab: str, guest: bool) -> None:
    # Ctrl-C reaches every process, and the server ends its games itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["TEXTUAL_FPS"] = FRAME_RATE
    os.environ.pop("NO_COLOR", None)  # It speaks of the server's terminal, not of the visitor's browser.
    with closing(Keeper(home, tab=tab, most_games=guests.MOST_GAMES if guest else None)) as keeper:
        saved, asked = keeper.open(), asked_for(options, keeper.settings)
        if saved and asked and (keeper.was_in_this_tab(saved) or _answers(saved, asked)):
            asked = None
        session = first_session(keeper, saved, asked)
        run_app(keeper, session, longest_side=guests.LONGEST_SIDE if guest else MAX_SIDE)


def _answers(saved: Record, asked: Record) -> bool:
    """Whether the last visit left a started game of the very kind that the server's options ask for."""
    same_kind = (saved.board, saved.origin, saved.logic) == (asked.board, asked.origin, asked.logic)
    same_deal = asked.layout == saved.layout if asked.layout else asked.seed in ("", saved.seed)
    return bool(saved.events) and same_kind and same_deal


if __name__ == "__main__":
    command()
