"""The `minewise convert` command, which converts between file formats."""

from __future__ import annotations

from dataclasses import replace

import click

from minewise.cli.output import force_option, print_message
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.writers import WRITERS, describe_losses, format_for


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option(
    "--to",
    "format_name",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    metavar="FORMAT",
    help=f"The output format: one of {', '.join(WRITERS)}.",
)
@click.option("--name", metavar="NAME", help="The name on a challenge (default: the replay's player).")
@force_option
def command(source: str, target: str, format_name: str | None, name: str | None, force: bool) -> None:
    """Convert a board, a position or a replay.

    IN is a file, a share code or a link, and its format is detected from its content. The output format is
    taken from --to, or else from OUT's extension. Use - for stdin or stdout.

    \b
    Examples:
      minewise convert board.txt board.mbf
      minewise convert game.rawvf - --to code
      minewise convert win.avf - --to challenge --name Ada
    """
    format_name = format_name or ("grid" if target == files.STDIO else format_for(target))
    if format_name is None:
        raise click.UsageError(f"unknown extension for OUT: add --to with one of {', '.join(WRITERS)}")
    if name is not None and format_name != "challenge":
        raise click.UsageError("--name goes only with --to challenge")
    with files.prefix_errors(source):
        contents = files.read(source)
    if name and contents.record:
        contents = replace(contents, record=replace(contents.record, player=name))
    write_contents(contents, format_name, target, force=force, source=source)


def write_contents(
    contents: Contents, format_name: str, target: str, *, force: bool, source: str | None = None
) -> None:
    """Write contents to a file in the given format, and tell the user what that format cannot hold."""
    with files.prefix_errors(source or target):
        data, note = WRITERS[format_name](contents)
    with files.writing(target, force=force) as stream:
        stream.write(data)
    for message in filter(None, (contents.note, note, describe_losses(contents, format_name))):
        print_message(f"{message}.")
