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
    from minewise.cli.play import run_app, sitting_of
    from minewise.storage.autosaver import Autosaver
    from minewise.storage.database import data_folder

    with closing(Autosaver(data_folder())) as autosaver:
        autosaver.load_settings()
        run_app(sitting_of(autosaver), ascii_only=ascii_only)
