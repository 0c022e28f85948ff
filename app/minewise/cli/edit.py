"""The `minewise edit` command, which opens the analysis board."""

from __future__ import annotations

from typing import Any

import click

from minewise.cli.output import ascii_option
from minewise.cli.play import open_session, run_app
from minewise.cli.terminal import reattach_terminal
from minewise.features.analysis.loading import open_document
from minewise.formats import files
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.new_game import Limits


@click.command("edit")
@click.argument("source", metavar="[FILE_OR_CODE]", required=False)
@ascii_option
def command(source: str | None, ascii_only: bool) -> None:
    """Open the analysis board: explore any position, or place mines by hand.

    Without an argument, it opens the position or board that you edited last.

    \b
    Examples:
      minewise edit
      minewise edit position.txt
      minewise edit screenshot.png
    """
    arguments: dict[str, Any] = {}
    if source is not None:
        try:
            document, note = open_document(source, Limits())
        except AmbiguousGrid as error:
            arguments = {"ambiguity": error}
        else:
            arguments = {"document": document.content, "note": note}
    if source == files.STDIO:
        reattach_terminal()
    with open_session() as session:
        run_app(session, "analysis", ascii_only=ascii_only, **arguments)
