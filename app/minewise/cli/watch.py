"""`minewise watch`."""

from __future__ import annotations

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
    from minewise.cli.play import opened_sitting, run_app
    from minewise.cli.terminal import reattach_terminal
    from minewise.formats import files

    with files.naming(source):
        record = files.read(source).need_record()
    if source == files.STDIO:
        reattach_terminal()

    def opening() -> Message:
        from minewise.ui.messages import ReplayRequested

        return ReplayRequested(record, playing=True)

    with opened_sitting() as sitting:
        run_app(sitting, opening=opening, ascii_only=ascii_only)
