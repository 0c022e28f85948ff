"""`minewise drill`."""

from __future__ import annotations

from contextlib import closing

import click


@click.command("drill")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
def command(ascii_only: bool) -> None:
    """Practise on your own mistakes, or take the beginner's course.

    \b
    Example:
      minewise drill
    """
    from minewise.cli.play import run_app
    from minewise.storage.database import data_folder
    from minewise.storage.keeper import Keeper

    with closing(Keeper(data_folder())) as keeper:
        keeper.load_settings()
        run_app(keeper, None, ascii_only=ascii_only)
