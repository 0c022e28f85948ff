"""`minewise export`."""

from __future__ import annotations

from contextlib import closing

import click

from minewise.cli.convert import write
from minewise.cli.output import force_option, print_error, print_message, report_storage_event
from minewise.cli.progress_bar import progress_bar
from minewise.coach.words import counted
from minewise.features.history.exporting import write_export
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.writers import format_for
from minewise.storage.events import DatabaseMissing, StorageEvent
from minewise.storage.folder import data_folder
from minewise.storage.store import Store


@click.command("export")
@click.argument("target", metavar="FILE")
@click.option("--game", "game_id", metavar="ID", help="Only this game: an ID from minewise stats, or last.")
@force_option
def command(target: str, game_id: str | None, force: bool) -> None:
    """Write the history, or one game, to a file.

    The format is JSON Lines, which import reads back. The whole history also takes along the settings,
    drills, course and best rush. One game can also take any format of convert, by
    FILE's extension. - is stdout.

    \b
    Examples:
      minewise export history.jsonl
      minewise export --game last game.rawvf
    """
    form = format_for(target) or "jsonl"
    if form != "jsonl" and game_id is None:
        raise click.UsageError(f"a {form} file holds one game: add --game last, or export to a .jsonl file")
    damaged: list[str] = []

    def report(storage_event: StorageEvent) -> None:
        report_storage_event(storage_event)
        if isinstance(storage_event, DatabaseMissing):  # An empty export could be written over a good one.
            raise click.exceptions.Exit(1)

    with closing(Store(data_folder(), report, only_reads=True)) as store:
        store.check()
        if game_id is not None:
            game_id = store.last_id() if game_id == "last" else game_id
            record = store.load(game_id)
            if form != "jsonl":
                write(Contents.of_replay("a game", record), form, target, force=force)
                return
        with (
            files.writing(target, force=force) as stream,
            progress_bar("Exporting", store.count()) as advance,
        ):
            profile = None if game_id else store.profile()
            written = write_export(stream, profile, store.entries(damaged.append, game_id), advance)
    if target != files.STDIO:
        print_message(f"Exported {counted(written, 'game')} to {files.shown_name(target)}.")
    for message in damaged:
        print_error(f"{message}, and was left out")
    if damaged:
        raise click.exceptions.Exit(1)
