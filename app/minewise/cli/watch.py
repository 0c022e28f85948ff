"""The `minewise watch` command, which opens a replay in the viewer."""

from __future__ import annotations

import click

from minewise.cli.output import ascii_option
from minewise.cli.play import open_session, run_app
from minewise.cli.terminal import reattach_terminal
from minewise.formats import files


@click.command("watch")
@click.argument("source", metavar="FILE")
@ascii_option
def command(source: str, ascii_only: bool) -> None:
    """Open a replay in the viewer, with the coach's review.

    FILE is a replay (RAWVF, AVF, RMV, EVF, MVF) or an export. For an export, the last game is shown.

    \b
    Example:
      minewise watch game.rawvf
    """
    with files.prefix_errors(source):
        record = files.read(source).require_record()
    if source == files.STDIO:
        reattach_terminal()
    with open_session() as session:
        run_app(session, "review", record=record, playing=True, ascii_only=ascii_only)
