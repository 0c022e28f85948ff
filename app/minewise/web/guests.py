"""Guest players. Each has a size-limited data folder, identified by a random cookie."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from minewise.storage.folder import DATABASE, GUESTS

COOKIE = "minewise"
MAX_SIDE = 100
MEGABYTE = 1_000_000
_HEX_ID = re.compile("[0-9a-f]{32}")
_SECONDS_PER_DAY = 86_400


class GuestLimits(NamedTuple):
    """The storage limits that the server's operator sets for guests."""

    megabytes_each: int = 20
    megabytes_in_all: int = 1000
    days_kept: int | None = None
    """The number of days after which an unused guest folder is deleted. None keeps folders forever."""


def visitor_of(cookie: str | None) -> str:
    """Return the visitor id in the cookie if it is well formed, or else a new random id."""
    return cookie if cookie and _HEX_ID.fullmatch(cookie) else secrets.token_hex(16)


class Guests:
    """The guests' data folders and their disk usage."""

    def __init__(self, home: Path, limits: GuestLimits) -> None:
        self._root = home / GUESTS
        self._limits = limits
        self._sizes: dict[Path, int] = {}
        self.measure(self._folders())

    def folder_of(self, visitor: str) -> Path:
        """Return a visitor's data folder.

        Its name is a hash, so that neither a directory listing nor a command line reveals the cookie.
        """
        return self._root / sha256(visitor.encode()).hexdigest()[:32]

    def measure(self, folders: Iterable[Path]) -> None:
        """Record the current size of the databases in these folders."""
        for folder in folders:
            try:
                self._sizes[folder] = (folder / DATABASE).stat().st_size
            except OSError:
                self._sizes.pop(folder, None)

    def quota_for(self, folder: Path) -> int:
        """Return the maximum size in bytes of a guest's database, given the space that the others use."""
        others = sum(self._sizes.values()) - self._sizes.get(folder, 0)
        available = self._limits.megabytes_in_all * MEGABYTE - others
        return max(0, min(self._limits.megabytes_each * MEGABYTE, available))

    def mark_used(self, folder: Path) -> None:
        """Record that the folder was just used, which postpones its deletion, and update its size."""
        with suppress(OSError):
            os.utime(folder)
        self.measure([folder])

    def delete_unused(self, in_use: Collection[Path]) -> list[Path]:
        """Delete and return the folders that have been unused for longer than `days_kept`, if that is set."""
        if self._limits.days_kept is None:
            return []
        oldest_kept = time.time() - self._limits.days_kept * _SECONDS_PER_DAY
        deleted = []
        for folder in self._folders():
            with suppress(OSError):
                if folder not in in_use and folder.stat().st_mtime < oldest_kept:
                    shutil.rmtree(folder)
                    deleted.append(folder)
        return deleted

    def _folders(self) -> Iterator[Path]:
        """Yield the guest folders that this server created, ignoring anything else in the directory."""
        databases = self._root.glob(f"*/{DATABASE}")
        return (path.parent for path in databases if _HEX_ID.fullmatch(path.parent.name))
