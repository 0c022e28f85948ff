"""`minewise convert`."""

from __future__ import annotations

import click

from minewise.cli.output import force_option, print_message
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.writers import WRITERS, format_for, note_on_losses


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option(
    "--to",
    "form",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    metavar="FORMAT",
    help=f"One of {', '.join(WRITERS)}.",
)
@force_option
def command(source: str, target: str, form: str | None, force: bool) -> None:
    """Convert a board, a position or a replay.

    IN is recognised by its content, and may be a code or a link. OUT's extension chooses the format, unless
    --to does. - is stdin or stdout.

    \b
    Examples:
      minewise convert board.txt board.mbf
      minewise convert game.rawvf - --to code
    """
    form = form or ("grid" if target == files.STDIO else format_for(target))
    if form is None:
        raise click.UsageError(f"OUT's extension names no format: add --to with one of {', '.join(WRITERS)}")
    with files.prefix_errors(source):
        contents = files.read(source)
    write(contents, form, target, force=force, source=source)


def write(contents: Contents, form: str, target: str, *, force: bool, source: str | None = None) -> None:
    with files.prefix_errors(source or target):
        data, note = WRITERS[form](contents)
    with files.writing(target, force=force) as stream:
        stream.write(data)
    for annotation in filter(None, (contents.note, note, note_on_losses(contents, form))):
        print_message(f"{annotation}.")
