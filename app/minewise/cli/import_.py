"""`minewise import`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minewise.cli.output import complain, progress, report_trouble

if TYPE_CHECKING:
    from minewise.formats.export import Entry


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def command(paths: tuple[str, ...]) -> None:
    """Add exports and replays to the history.

    PATH is an export, a replay (RAWVF, AVF, RMV, EVF, MVF) or a folder of them; - is stdin. Games that are
    there already are skipped, and a bad file changes nothing.

    \b
    Examples:
      minewise import history.jsonl
      minewise import replays
    """
    from minewise.coach.words import counted
    from minewise.engine.errors import MinewiseError
    from minewise.formats import files
    from minewise.storage.database import data_folder
    from minewise.storage.store import Store

    sources = [source for path in paths for source in _files_at(path)]
    added = known = 0
    failures = []
    # One file is most likely a long export, so the bar counts games; otherwise it counts files.
    alone = len(sources) == 1
    with (
        closing(Store(data_folder(), report_trouble)) as store,
        progress("Importing", None if alone else len(sources)) as advance,
    ):
        for source in sources:
            try:
                with files.naming(source):
                    entries = files.read_games(source)
                    new, old = store.add(_counting(entries, advance) if alone else entries)
                added, known = added + new, known + old
            except MinewiseError as error:
                failures.append(str(error))
            advance()
    unread = f"; {counted(len(failures), 'file')} could not be read" if failures else ""
    print(f"Imported {counted(added, 'game')}; skipped {known:,} already here{unread}.", flush=True)
    for failure in failures:
        complain(failure)
    if failures:
        raise click.exceptions.Exit(1)


def _files_at(path: str) -> list[str]:
    """A folder's files, without those that the system or an archive keeps hidden there."""
    folder = Path(path)
    try:
        if not folder.is_dir():
            return [path]
    except OSError:
        return [path]
    found = (file for file in folder.rglob("*") if file.is_file())
    return sorted(
        str(file) for file in found if not any(part[0] == "." for part in file.relative_to(folder).parts)
    )


def _counting(entries: Iterator[Entry], advance: Callable[[], None]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        advance()
