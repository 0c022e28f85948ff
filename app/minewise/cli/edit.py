"""`minewise edit`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from minewise.cli.output import ascii_option

if TYPE_CHECKING:
    from textual.message import Message


@click.command("edit")
@click.argument("source", metavar="[FILE_OR_CODE]", required=False)
@ascii_option
def command(source: str | None, ascii_only: bool) -> None:
    """Open the analysis board: enter any position and ask why, or lay mines by hand.

    It opens on the position or board that is given, and else on the last one.

    \b
    Examples:
      minewise edit
      minewise edit position.txt
    """
    from minewise.cli.play import opened_sitting, run_app
    from minewise.cli.terminal import reattach_terminal
    from minewise.formats import files
    from minewise.formats.grid.reader import AmbiguousGrid
    from minewise.session.drafts import open_draft
    from minewise.session.new_game import Limits

    opened = doubt = None
    try:
        opened = None if source is None else open_draft(source, Limits())
    except AmbiguousGrid as error:
        doubt = error
    if source == files.STDIO:
        reattach_terminal()
    with opened_sitting() as sitting:

        def opening() -> Message:
            from minewise.ui.messages import AnalysisRequested

            return AnalysisRequested(*opened) if opened else AnalysisRequested(doubt=doubt)

        run_app(sitting, opening=opening, ascii_only=ascii_only)
