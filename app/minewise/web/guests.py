"""Guests: each has a data folder of their own, found by a random cookie, with a limit on its size."""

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
_NAME = re.compile("[0-9a-f]{32}")
_SECONDS_A_DAY = 86_400


class GuestLimits(NamedTuple):
    """What the operator allows."""

    megabytes_each: int = 20
    megabytes_in_all: int = 1000
    days_kept: int | None = None
    """How long a guest's folder may go unused before it is deleted. None keeps it for ever."""


def visitor_of(cookie: str | None) -> str:
    """The cookie if it is one of ours, else a new one."""
    return cookie if cookie and _NAME.fullmatch(cookie) else secrets.token_hex(16)


class Guests:
    """The guests' folders, and the space that they take."""

    def __init__(self, home: Path, limits: GuestLimits) -> None:
        self._root = home / GUESTS
        self._limits = limits
        self._sizes: dict[Path, int] = {}
        self.measure(self._folders())

    def folder_of(self, visitor: str) -> Path:
        """Named by a hash, so that neither a listing nor a command line gives the cookie away."""
        return self._root / sha256(visitor.encode()).hexdigest()[:32]

    def measure(self, folders: Iterable[Path]) -> None:
        """Note the current size of these guests' databases."""
        for folder in folders:
            try:
                self._sizes[folder] = (folder / DATABASE).stat().st_size
            except OSError:
                self._sizes.pop(folder, None)

    def quota_for(self, folder: Path) -> int:
        """Return the size in bytes to which a guest's database may grow, given what the others take."""
        others = sum(self._sizes.values()) - self._sizes.get(folder, 0)
        room = self._limits.megabytes_in_all * MEGABYTE - others
        return max(0, min(self._limits.megabytes_each * MEGABYTE, room))

    def mark_used(self, folder: Path) -> None:
        with suppress(OSError):
            os.utime(folder)
        self.measure([folder])

    def delete_unused(self, in_use: Collection[Path]) -> list[Path]:
        """Delete and return the folders that have gone unused for too long, if the operator has asked."""
        if self._limits.days_kept is None:
            return []
        oldest_kept = time.time() - self._limits.days_kept * _SECONDS_A_DAY
        deleted = []
        for folder in self._folders():
            with suppress(OSError):
                if folder not in in_use and folder.stat().st_mtime < oldest_kept:
                    shutil.rmtree(folder)
                    deleted.append(folder)
        return deleted

    def _folders(self) -> Iterator[Path]:
        """Yield only what this server has made. Anything else in the folder is left alone."""
        databases = self._root.glob(f"*/{DATABASE}")
        return (path.parent for path in databases if _NAME.fullmatch(path.parent.name))
