"""The `minewise export` command, which writes stored games to a file."""

from __future__ import annotations

from contextlib import closing

import click

from minewise.cli.convert import write_contents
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
@click.option("--game", "game_id", metavar="ID", help="Export one game: an ID from minewise stats, or last.")
@force_option
def command(target: str, game_id: str | None, force: bool) -> None:
    """Write the history, or one game, to a file.

    The format is JSON Lines, which import reads back. An export of the whole history includes your
    settings, drills, course progress and best rush score. A single game can also be written in any format
    that convert supports, chosen by FILE's extension. Use - for stdout.

    \b
    Examples:
      minewise export history.jsonl
      minewise export --game last game.rawvf
    """
    format_name = format_for(target) or "jsonl"
    if format_name != "jsonl" and game_id is None:
        raise click.UsageError(
            f"a {format_name} file holds one game: add --game last, or export to a .jsonl file"
        )
    damage_messages: list[str] = []

    def report(event: StorageEvent) -> None:
        report_storage_event(event)
        if isinstance(event, DatabaseMissing):
            # Stop here, or an empty export could overwrite a good one.
            raise click.exceptions.Exit(1)

    with closing(Store(data_folder(), report, read_only=True)) as store:
        store.check()
        if game_id is not None:
            game_id = store.last_id() if game_id == "last" else game_id
            record = store.load(game_id)
            if format_name != "jsonl":
                write_contents(Contents.of_replay("a game", record), format_name, target, force=force)
                return
        with (
            files.writing(target, force=force) as stream,
            progress_bar("Exporting", store.count()) as advance,
        ):
            profile = None if game_id else store.profile()
            written = write_export(stream, profile, store.entries(damage_messages.append, game_id), advance)
    if target != files.STDIO:
        print_message(f"Exported {counted(written, 'game')} to {files.display_name(target)}.")
    for message in damage_messages:
        print_error(f"{message}, and was left out")
    if damage_messages:
        raise click.exceptions.Exit(1)
