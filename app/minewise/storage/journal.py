"""Recognising a journal that was left behind by another database file.

SQLite applies whatever journal it finds beside a database. If a process was killed and a backup was then
copied in, that would corrupt the backup. The layouts are those of https://www.sqlite.org/fileformat2.html.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

_JOURNAL_SIGNATURE = bytes.fromhex("d9d505f920a163d7")
_FIRST_PAGE_RECORD = b"\0\0\0\1SQLite format 3\0"
"""The start of a rollback journal's copy of the first page: the page number, then the file signature."""
_WRITE_VERSION = slice(18, 19)
_CHANGE_COUNTER = slice(24, 28)


def remove_foreign_journals(database: Path) -> None:
    """Delete a journal that cannot belong to the database. Call it while no connection is open."""
    for suffix, is_foreign in (("-journal", _is_foreign_journal), ("-wal", _is_foreign_log)):
        journal = database.with_name(database.name + suffix)
        with suppress(FileNotFoundError):
            data = journal.read_bytes()
            with database.open("rb") as file:
                header = file.read(100)
            # Read again: a journal that has changed meanwhile belongs to a running process.
            if is_foreign(data, header) and journal.read_bytes() == data:
                journal.unlink()


def _is_foreign_journal(journal: bytes, header: bytes) -> bool:
    """Return True if a rollback journal's change counter does not fit the database header.

    A commit adds one to the header's counter, and its journal holds the previous value.
    """
    start = journal.find(_FIRST_PAGE_RECORD)
    if start < 0 or not journal.startswith(_JOURNAL_SIGNATURE):
        return False
    before = int.from_bytes(journal[start + 4 : start + 104][_CHANGE_COUNTER])
    return int.from_bytes(header[_CHANGE_COUNTER]) - before not in (0, 1)


def _is_foreign_log(log: bytes, header: bytes) -> bool:
    """Return True if the database header says that the file does not use a write-ahead log.

    Only database versions 1 to 4 used one.
    """
    return header[_WRITE_VERSION] == b"\1"
