"""Detecting what the terminal can do, and connecting the standard streams to it."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def is_served() -> bool:
    """Return True if stdin and stdout lead to a browser rather than to a terminal."""
    return "TEXTUAL_DRIVER" in os.environ


def can_draw() -> bool:
    """Return True if stdout is a terminal that can do more than print lines."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_screen() -> bool:
    """Return True if the full-screen app can run, in a terminal or in a browser."""
    return is_served() or (sys.stdin.isatty() and can_draw())


def shows_unicode() -> bool:
    """Return True if the terminal can show the Unicode tiles.

    The locale is checked too, because in Python's UTF-8 mode stdout's encoding says nothing about the
    terminal.
    """
    if is_served():
        return True
    # A locale that is set but not installed, which is common over ssh, reports ASCII. So check its name too.
    locale_name = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or ""
    locale_is_unicode = (
        sys.platform == "win32" or _is_unicode(locale_name) or _is_unicode(locale.getencoding())
    )
    return locale_is_unicode and _is_unicode(sys.stdout.encoding)


def announce_true_colour() -> None:
    """Set COLORTERM under xterm itself, which accepts any colour but advertises only sixteen by default."""
    if "XTERM_VERSION" in os.environ and os.environ.get("TERM", "").startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")


def enable_escape_codes() -> bool:
    """Turn on escape codes, which are off in the old Windows console. Return False if that fails."""
    if sys.platform == "win32":
        from textual.drivers import win32  # noqa: PLC0415

        mode = win32.get_console_mode(sys.stdout) | win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(win32.set_console_mode(sys.stdout, mode))
    return True


def _is_unicode(name: str) -> bool:
    return "utf" in name.lower()


def reattach_terminal() -> bool:
    """Reconnect stdin to the terminal after a file was piped in. Return False if there is no terminal."""
    try:
        terminal = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
    except OSError:
        return False
    os.dup2(terminal, 0)
    os.close(terminal)
    return True


@contextmanager
def stderr_on_screen() -> Iterator[None]:
    """Temporarily redirect stderr to the terminal.

    Textual draws on stderr, so the app would be invisible if the user had redirected that to a file.
    """
    original = os.dup(2)
    if not is_served():
        os.dup2(1, 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
