"""The process that `minewise serve` starts for each browser tab. It is not a public command."""

from __future__ import annotations

import os
import time
from contextlib import closing
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.play import FRAME_RATE, requested_game, run_app
from minewise.cli.process import run_command
from minewise.session.new_game import Limits, Role
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.folder import data_folder
from minewise.web import guests


@click.command()
@board_options
@click.option("--folder", type=Path, required=True, help="The history's folder, within the data folder.")
@click.option("--tab", required=True)
@click.option("--guest-quota", type=int, help="A guest's storage limit in bytes. Omit it for the owner.")
def command(options: BoardOptions, folder: Path, tab: str, guest_quota: int | None) -> None:
    os.environ["TEXTUAL_FPS"] = FRAME_RATE
    os.environ.pop("NO_COLOR", None)  # It describes the server's terminal, not the visitor's browser.
    limits = Limits(files=False)
    if guest_quota is not None:
        limits = Limits(guests.MAX_SIDE, files=False, role=Role.GUEST)
    with closing(Autosaver(data_folder() / folder, tab=tab, guest_quota_bytes=guest_quota)) as autosaver:
        autosaver.load_settings()
        session = PlayerSession(autosaver, limits, options.first_click_rule, options.guessing_rule)
        session.open_tab(
            requested_game(options, autosaver.settings), time.monotonic(), any_daily=options.any_daily
        )
        run_app(session)


if __name__ == "__main__":
    run_command(command)
