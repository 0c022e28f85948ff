"""Writing the whole history, or a single game, in the export format."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

from minewise.formats import export
from minewise.formats.profile import Profile
from minewise.solver.budget import Checkpoint
from minewise.storage.database import explained
from minewise.storage.store import Store


class ExportedHistory(NamedTuple):
    """A whole history in a temporary file, which is deleted when it is closed."""

    file: BinaryIO
    games: int
    damaged: int
    """The number of games that were left out because they could not be read."""


def write_export(
    stream: BinaryIO, profile: Profile | None, entries: Iterable[export.Entry], after_each: Callable[[], None]
) -> int:
    """Write the header and the games, calling `after_each` after each game. Return the number of games."""
    stream.write(f"{export.header(profile)}\n".encode())
    count = 0
    for entry in entries:
        stream.write(f"{export.to_line(entry)}\n".encode())
        count += 1
        after_each()
    return count


def export_history(
    store: Store, get_unsaved_games: Callable[[], list[export.Entry]], checkpoint: Checkpoint
) -> ExportedHistory:
    """Export the stored games, and those that could not be saved, to a temporary file. This blocks.

    An unsaved game replaces the stored version of the same game.
    """
    unsaved = {entry.record.id: entry for entry in get_unsaved_games()}
    damaged: list[str] = []

    def entries() -> Iterable[export.Entry]:
        yield from (entry for entry in store.entries(damaged.append) if entry.record.id not in unsaved)
        yield from unsaved.values()

    store.check()
    with explained():
        file = TemporaryFile()  # noqa: SIM115 - The caller closes it.
        try:
            count = write_export(file, store.profile(), entries(), checkpoint)
        except BaseException:
            file.close()
            raise
    file.seek(0)
    return ExportedHistory(file, count, len(damaged))
