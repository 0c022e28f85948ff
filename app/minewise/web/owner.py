"""The secret token that identifies the server's owner, and opening the owner's URL in a browser."""

from __future__ import annotations

import html
import os
import re
import secrets
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from minewise.storage.folder import SERVER, make_private_folder

_SECRET_BYTES = 24


class OwnerSecret:
    """A random token, stored in the data folder so that a bookmark still works after a restart."""

    def __init__(self, token: str) -> None:
        self.token = token

    @classmethod
    def load(cls, home: Path) -> OwnerSecret:
        """Load the token, or create and store a new one.

        If it cannot be stored, it lasts for this run only.
        """
        token = secrets.token_hex(_SECRET_BYTES)
        with suppress(OSError):
            path = _private_path(home, "secret")
            with suppress(FileNotFoundError):
                stored = path.read_text("ascii", "replace").strip()
                if re.fullmatch(f"[0-9a-f]{{{2 * _SECRET_BYTES}}}", stored):
                    return cls(stored)
            _write_privately(path, token)
        return cls(token)

    @property
    def cookie_name(self) -> str:
        """Return the name of the cookie that stores the token.

        It is different for each data folder, because a browser shares cookies among all ports of a host.
        """
        return f"minewise-owner-{sha256(self.token.encode()).hexdigest()[:8]}"

    def matches(self, offered: str | None) -> bool:
        """Return True if the offered value is the token, comparing in constant time."""
        return secrets.compare_digest((offered or "").encode(errors="replace"), self.token.encode())

    def add_to_url(self, address: str) -> str:
        """Return the URL with the token added as a query parameter."""
        return f"{address.rstrip('/')}/?token={self.token}"


def has_browser() -> bool:
    """Return True if a browser should be opened.

    Without a graphical desktop or $BROWSER, a text browser would take over the terminal.
    """
    if sys.platform in ("win32", "darwin"):
        return True
    return any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))


@contextmanager
def opened_in_browser(home: Path, address: str) -> Iterator[None]:
    """Open the URL in a browser through a private redirect file, and delete the file on exit.

    The URL contains the secret, so it must not appear on the browser's command line, which other users can
    read.
    """
    target = html.escape(address)
    page = (
        f'<!DOCTYPE html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={target}">'
        f'<title>Minewise</title><a href="{target}">Open Minewise</a>\n'
    )
    path = None
    with suppress(OSError):  # The printed address still works.
        path = _private_path(home, f"open-{os.getpid()}.html")
        _write_privately(path, page)
        threading.Thread(target=webbrowser.open, args=(path.as_uri(),), name="browser", daemon=True).start()
    try:
        yield
    finally:
        if path:
            with suppress(OSError):
                path.unlink()


def _private_path(home: Path, name: str) -> Path:
    make_private_folder(home)
    make_private_folder(home / SERVER)
    return home / SERVER / name


def _write_privately(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text, "utf-8")
