"""What the terminal can do, and getting hold of it."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def is_served() -> bool:
    """Whether a browser is at the other end of stdin and stdout."""
    return "TEXTUAL_DRIVER" in os.environ


def can_draw() -> bool:
    """Whether stdout is a terminal that can do more than print lines."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_screen() -> bool:
    return is_served() or (sys.stdin.isatty() and can_draw())


def shows_unicode() -> bool:
    """Whether the tiles can be drawn. In Python's UTF-8 mode, only the locale tells of the terminal."""
    if is_served():
        return True
    # A locale that is named but not installed, as after many an ssh login, reads as ASCII.
    named = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or ""
    locale_can = sys.platform == "win32" or _is_unicode(named) or _is_unicode(locale.getencoding())
    return locale_can and _is_unicode(sys.stdout.encoding)


def announce_true_colour() -> None:
    """Set COLORTERM for xterm itself, which takes any colour but by default claims only sixteen."""
    if "XTERM_VERSION" in os.environ and os.environ.get("TERM", "").startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")


def _is_unicode(name: str) -> bool:
    return "utf" in name.lower()


def reattach_terminal() -> bool:
    """Take input from the terminal itself, after a file has come through stdin. False if there is none."""
    try:
        terminal = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
    except OSError:
        return False
    os.dup2(terminal, 0)
    os.close(terminal)
    return True


@contextmanager
def stderr_on_screen() -> Iterator[None]:
    """Point stderr at the terminal for a while. Textual draws there, even where it was sent to a file."""
    original = os.dup(2)
    if not is_served():
        os.dup2(1, 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
