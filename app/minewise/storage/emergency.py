"""The last resort for games that the database would not take."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir

from minewise.engine.errors import MinewiseError
from minewise.formats import export, files
from minewise.storage.folder import make_private


def write_elsewhere(entries: list[export.Entry], data_folder: Path) -> Path | None:
    """Write an export into the data folder, else the home folder, else the temporary one."""
    name = f"minewise-unsaved-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.jsonl"
    text = export.write(entries)
    finders: list[Callable[[], Path | str]] = [lambda: data_folder, Path.home, gettempdir]
    for find in finders:
        with suppress(MinewiseError, OSError, RuntimeError):
            folder = Path(find())
            with files.writing(str(folder / name), force=False) as stream:
                stream.write(text.encode())
            make_private(folder / name)
            return folder / name
    return None
