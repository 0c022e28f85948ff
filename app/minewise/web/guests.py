"""Guests: each has a data folder of their own, found by a random cookie and cleared when left unused."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

COOKIE = "minewise"
DAYS_KEPT = 7
SECONDS_KEPT = DAYS_KEPT * 86_400
MAX_SIDE = 100
MAX_GAMES = 500


def visitor_of(cookie: str | None) -> str:
    """The cookie if it is one of ours, else a new one."""
    return cookie if cookie and re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


def folder_of(home: Path, visitor: str) -> Path:
    """Named by a hash, so that neither a listing nor a command line gives the cookie away."""
    return home / "guests" / sha256(visitor.encode()).hexdigest()[:32]


def mark_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


def clear_unused(home: Path, in_use: Collection[Path]) -> None:
    for folder in (home / "guests").glob("*"):
        with suppress(OSError):
            if folder not in in_use and time.time() - folder.stat().st_mtime > SECONDS_KEPT:
                shutil.rmtree(folder)
