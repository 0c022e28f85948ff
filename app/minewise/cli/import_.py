"""`minewise import`."""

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

_NO_GAMES = (names.LOCKS, names.GUESTS, names.SERVER, names.TEXTUAL_SERVE, names.KEY_FILE, names.ERROR_LOG)
_BESIDE_A_DATABASE = re.compile("|".join([*map(re.escape, _NO_GAMES), r".*\.db-(wal|shm|journal)"]))
"""What a data folder holds besides its owner's games."""


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
def command(paths: tuple[str, ...]) -> None:
    """Add exports and replays to the history.

    PATH is an export, a replay (RAWVF, AVF, RMV, EVF, MVF), a database or a folder of them; - is stdin.
    Of two copies of a game, the one played further stays. Training progress is merged, and a setting is
    taken only if it was never chosen here. A bad file changes nothing.

    \b
    Examples:
      minewise import history.jsonl
      minewise import replays
    """
    sources = [source for path in paths for source in _files_at(path)]
    added = known = 0
    merged_profile = False
    failures: list[str] = []
    damage: list[str] = []
    # One file is most likely a long export, so the bar counts games; otherwise it counts files.
    alone = len(sources) == 1
    with (
        closing(Store(names.data_folder(), report_storage_event)) as store,
        progress_bar("Importing", None if alone else len(sources)) as advance,
    ):
        store.check()
        for source in sources:
            try:
                entries = _games_in(source, damage.append)
                counts = store.add(_counting(entries, advance) if alone else entries)
                added += counts.added
                known += counts.known
                merged_profile |= counts.merged_profile
            except MinewiseError as error:
                failures.append(str(error))
            advance()
    unread = f"; {counted(len(failures), 'file')} could not be read" if failures else ""
    print(f"Imported {counted(added, 'game')}; skipped {known:,} already here{unread}.", flush=True)
    if merged_profile:
        print_message(
            "Training progress was merged, and settings were taken where none had been chosen here."
        )
    for failure in failures + damage:
        print_error(failure)
    if failures or damage:
        raise click.exceptions.Exit(1)


def _games_in(source: str, on_damage: Callable[[str], None]) -> Iterator[Entry | Profile]:
    """The games of a file. What goes wrong with it gets its name here, before the store can be blamed."""
    with files.prefix_errors(source):
        if source == files.STDIO or not recovery.is_database(Path(source)):
            yield from files.read_history(source)
            return
        entries, rescued = recovery.contents_of(Path(source))
        yield from entries
    if rescued.games_lost or rescued.cut_short:
        on_damage(f"{files.shown_name(source)}: it is damaged. Not rescued: {games_lost(rescued)}")


def _files_at(path: str) -> list[str]:
    """A file, or those of a folder that may hold games."""
    folder = Path(path)
    try:
        if not folder.is_dir():
            return [path]
    except OSError:
        return [path]
    return sorted(str(file) for file in folder.rglob("*") if file.is_file() and not _is_skipped(file, folder))


def _is_skipped(path: Path, folder: Path) -> bool:
    """Whether the system or an archive keeps it hidden there, or a data folder has it for another purpose."""
    if path == folder:
        return False
    is_own = _BESIDE_A_DATABASE.fullmatch(path.name) and any(
        path.with_name(name).exists() for name in (names.DATABASE, names.LOCKS)
    )
    return bool(is_own) or path.name[0] == "." or _is_skipped(path.parent, folder)


def _counting(entries: Iterator[Entry | Profile], advance: Callable[[], None]) -> Iterator[Entry | Profile]:
    for entry in entries:
        yield entry
        advance()
