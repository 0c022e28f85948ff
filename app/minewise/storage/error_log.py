"""The log file for the details of unexpected errors."""

from __future__ import annotations

import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from minewise import __version__
from minewise.storage.folder import ERROR_LOG, data_folder, make_private_folder

_MAX_BYTES = 1 << 20


def log_error(details: str) -> Path | None:
    """Append an entry to the log and return its path, or None if it cannot be written.

    A log that has grown past its size limit is emptied first.
    """
    heading = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S} Minewise {__version__}, Python {sys.version}, {sys.platform}"
    )
    path = data_folder() / ERROR_LOG
    with suppress(OSError):
        make_private_folder(path.parent)
        full = path.exists() and path.stat().st_size > _MAX_BYTES
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{heading}\n{details}\n")
        return path
    return None
