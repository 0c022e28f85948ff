"""The last resort for games that could not be written to the database."""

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


def write_emergency_export(entries: list[export.Entry], data_folder: Path) -> Path | None:
    """Export games to the data, home or temporary folder, whichever is the first that can be written.

    Return the path of the file, or None if all three failed.
    """
    name = f"minewise-unsaved-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.jsonl"
    text = export.write(entries)
    # Each folder is looked up only when it is needed, because the lookup itself can fail.
    folder_getters: list[Callable[[], Path | str]] = [lambda: data_folder, Path.home, gettempdir]
    for get_folder in folder_getters:
        with suppress(MinewiseError, OSError, RuntimeError):
            folder = Path(get_folder())
            with files.writing(str(folder / name), force=False) as stream:
                stream.write(text.encode())
            make_private(folder / name)
            return folder / name
    return None
