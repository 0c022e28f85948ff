"""`minewise watch`."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

import click

from minewise.cli.output import ascii_option

if TYPE_CHECKING:
    from textual.message import Message


@click.command("watch")
@click.argument("source", metavar="FILE")
@ascii_option
def command(source: str, ascii_only: bool) -> None:
    """Open a replay in the viewer, with the coach's review.

    FILE is a replay (RAWVF, AVF, RMV, EVF, MVF) or an export, of which the last game is shown.

    \b
    Example:
      minewise watch game.rawvf
    """
    from minewise.cli.play import run_app, sitting_of
    from minewise.cli.terminal import reattach_terminal
    from minewise.formats import files
    from minewise.storage.autosaver import Autosaver
    from minewise.storage.database import data_folder

    with files.naming(source):
        record = files.read(source).need_record()
    if source == files.STDIO:
        reattach_terminal()

    def opening() -> Message:
        from minewise.ui.messages import ReplayRequested

        return ReplayRequested(record, playing=True)

    with closing(Autosaver(data_folder())) as autosaver:
        autosaver.load_settings()
        run_app(sitting_of(autosaver), opening=opening, ascii_only=ascii_only)
