"""The secret that tells the server's owner from other visitors, and opening it in a browser."""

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
    """A random token that is kept in the data folder, so that a bookmark still works after a restart."""

    def __init__(self, token: str) -> None:
        self.token = token

    @classmethod
    def load(cls, home: Path) -> OwnerSecret:
        """Read the token, or make one. Where it cannot be kept, it lasts for this run only."""
        token = secrets.token_hex(_SECRET_BYTES)
        with suppress(OSError):
            path = _private_path(home, "secret")
            with suppress(FileNotFoundError):
                kept = path.read_text("ascii", "replace").strip()
                if re.fullmatch(f"[0-9a-f]{{{2 * _SECRET_BYTES}}}", kept):
                    return cls(kept)
            _write_privately(path, token)
        return cls(token)

    @property
    def cookie_name(self) -> str:
        """It differs between data folders, since a browser shares its cookies among the ports of a host."""
        return f"minewise-owner-{sha256(self.token.encode()).hexdigest()[:8]}"

    def matches(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(errors="replace"), self.token.encode())

    def added_to(self, address: str) -> str:
        return f"{address.rstrip('/')}/?token={self.token}"


def has_browser() -> bool:
    """Return False without a desktop, where a text browser would take over the terminal."""
    if sys.platform in ("win32", "darwin"):
        return True
    return any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))


@contextmanager
def opened_in_browser(home: Path, address: str) -> Iterator[None]:
    """Open the address through a private file that redirects to it, and remove that file afterwards.

    Other users can read a command line, so the address must not be on the browser's.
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
