"""The `minewise import` command, which adds exports and replays to the history."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from minewise.cli.output import print_error, print_message, report_storage_event
from minewise.cli.progress_bar import progress_bar
from minewise.coach.words import counted
from minewise.display.storage_messages import games_lost
from minewise.engine.errors import MinewiseError
from minewise.formats import files
from minewise.formats.export import Entry
from minewise.formats.profile import Profile
from minewise.storage import folder as names
from minewise.storage import recovery
from minewise.storage.store import Store

_INTERNAL_NAMES = (
    names.LOCKS,
    names.GUESTS,
    names.SERVER,
    names.TEXTUAL_SERVE,
    names.KEY_FILE,
    names.ERROR_LOG,
)
_INTERNAL_FILE = re.compile("|".join([*map(re.escape, _INTERNAL_NAMES), r".*\.db-(wal|shm|journal)"]))
"""Matches the names of the files and folders in a data folder that do not hold its owner's games."""


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def command(paths: tuple[str, ...]) -> None:
    """Add exports and replays to the history.

    PATH is an export, a replay (RAWVF, AVF, RMV, EVF, MVF), a database or a folder of them. Use - to read
    stdin. If a game is already in the history, the copy that was played further is kept. Training progress
    is merged, and a setting is imported only if you have never set it here. An invalid file changes nothing.

    \b
    Examples:
      minewise import history.jsonl
      minewise import replays
    """
    sources = [source for path in paths for source in _files_at(path)]
    added = 0
    known = 0
    merged_profile = False
    failures: list[str] = []
    damage: list[str] = []
    # A single file is probably a long export, so the bar counts its games. Otherwise it counts files.
    is_single_file = len(sources) == 1
    with (
        closing(Store(names.data_folder(), report_storage_event)) as store,
        progress_bar("Importing", None if is_single_file else len(sources)) as advance,
    ):
        store.check()
        for source in sources:
            try:
                entries = _games_in(source, damage.append)
                counts = store.add(_with_progress(entries, advance) if is_single_file else entries)
                added += counts.added
                known += counts.known
                merged_profile |= counts.merged_profile
            except MinewiseError as error:
                failures.append(str(error))
            advance()
    unread = f"; {counted(len(failures), 'file')} could not be read" if failures else ""
    print(f"Imported {counted(added, 'game')}; skipped {known:,} already here{unread}.", flush=True)
    if merged_profile:
        print_message("Training progress was merged, and settings that you had not set here were imported.")
    for failure in failures + damage:
        print_error(failure)
    if failures or damage:
        raise click.exceptions.Exit(1)


def _games_in(source: str, report_damage: Callable[[str], None]) -> Iterator[Entry | Profile]:
    """Yield the games and the profile in a file or a database.

    Errors are prefixed with the file's name here, so that they are not mistaken for errors of the store.
    """
    with files.prefix_errors(source):
        if source == files.STDIO or not recovery.is_database(Path(source)):
            yield from files.read_history(source)
            return
        entries, rescued = recovery.contents_of(Path(source))
        yield from entries
    if rescued.games_lost or rescued.is_truncated:
        report_damage(f"{files.display_name(source)}: it is damaged. Not rescued: {games_lost(rescued)}")


def _files_at(path: str) -> list[str]:
    """Return the path itself or, for a folder, all the files below it that may hold games."""
    folder = Path(path)
    try:
        if not folder.is_dir():
            return [path]
    except OSError:
        return [path]
    return sorted(str(file) for file in folder.rglob("*") if file.is_file() and not _is_skipped(file, folder))


def _is_skipped(path: Path, folder: Path) -> bool:
    """Return True if a path below `folder` should not be imported.

    That applies to hidden files, such as those that systems and archives add, to a data folder's internal
    files, and to everything inside a skipped folder.
    """
    if path == folder:
        return False
    is_internal = _INTERNAL_FILE.fullmatch(path.name) and any(
        path.with_name(name).exists() for name in (names.DATABASE, names.LOCKS)
    )
    return bool(is_internal) or path.name.startswith(".") or _is_skipped(path.parent, folder)


def _with_progress(
    entries: Iterator[Entry | Profile], advance: Callable[[], None]
) -> Iterator[Entry | Profile]:
    """Yield the entries, and advance the progress bar after each one."""
    for entry in entries:
        yield entry
        advance()
