"""The data folder: its location, the names of the files in it, and its permissions."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

DATABASE = "minewise.db"
LOCKS = "seats"
"""The subfolder with the lock files of running instances."""
KEY_FILE = "keys.toml"
ERROR_LOG = "errors.log"
GUESTS = "guests"
SERVER = "server"
"""The subfolder with the secret of `minewise serve`."""
TEXTUAL_SERVE = "textual-serve"
"""The subfolder with the separate history that is used under `textual serve`."""


def data_folder() -> Path:
    """Return the folder named by MINEWISE_HOME, or else the platform's folder for user data."""
    if home := os.environ.get("MINEWISE_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path("minewise", appauthor=False)


def make_private_folder(folder: Path) -> None:
    """Create the folder if it is missing, and deny other users access to it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    make_private(folder)


def make_private(path: Path) -> None:
    """Remove all access to a file or folder from other users, where the file system allows that.

    A folder with the sticky bit, such as /tmp, is shared on purpose and is left as it is.
    """
    with suppress(OSError):
        mode = path.stat().st_mode
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(mode & 0o700)
