"""Starting a game, in the app or in plain mode."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minewise.cli.board_options import BoardOptions
from minewise.cli.interrupts import exit_at_once
from minewise.cli.output import report_trouble
from minewise.cli.process import AppCrashed
from minewise.cli.terminal import (
    announce_true_colour,
    can_draw,
    has_screen,
    is_served,
    reattach_terminal,
    shows_unicode,
    stderr_on_screen,
)
from minewise.engine.board import LEVELS
from minewise.engine.record import Record
from minewise.session.new_game import Limits, Role
from minewise.session.session import Session
from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver
from minewise.storage.folder import TEXTUAL_SERVE, data_folder, make_private_folder
from minewise.storage.settings import Settings

if TYPE_CHECKING:
    from textual.message import Message

FRAME_RATE = "240"
"""At Textual's default of 60, a click that follows another waits for its frame: 17 ms at the 99th
percentile, against 11."""


def play(options: BoardOptions, *, plain: bool, clear: bool, ascii_only: bool) -> None:
    if options.board == "-":
        plain = plain or not can_draw()
    elif not has_screen():
        plain = True
    # Checked before anything is stored, so that a mistaken command changes nothing.
    asked = options.record(Settings(board=LEVELS["starter" if plain else "beginner"]))
    if options.board == "-":
        plain = not reattach_terminal() or plain
    if plain:
        _play_plain(asked, clear=clear and can_draw())
        return
    with opened_sitting(options) as sitting:
        # A supplied board owes nothing to the settings, and stdin cannot be read twice.
        wanted = asked_for(options, sitting.settings) if options.board is None else asked
        begin = sitting.open_tab if is_served() else sitting.launch
        begin(wanted, time.monotonic(), any_daily=options.any_daily)
        run_app(sitting, ascii_only=ascii_only)


def asked_for(options: BoardOptions, settings: Settings) -> Record | None:
    """The game that the options ask for. Settings fill the gaps, unless a seed must mean the same for all."""
    if not options.given:
        return None
    return options.record(settings if options.seed is None else None)


@contextmanager
def opened_sitting(options: BoardOptions | None = None) -> Iterator[Sitting]:
    """Yield a sitting with its settings loaded, and save it afterwards.

    Under `textual serve`, any web page could be the player, so it gets no files and a separate history.
    """
    options = options or BoardOptions()
    limits = Limits(files=False, role=Role.ANYONE) if is_served() else Limits()
    with closing(Autosaver(_history_folder())) as autosaver:
        autosaver.load_settings()
        yield Sitting(autosaver, limits, options.first_click_rule, options.guessing_rule)


def _history_folder() -> Path:
    if not is_served():
        return data_folder()
    with suppress(OSError):  # Saving will then fail too, and say why.
        make_private_folder(data_folder())
    return data_folder() / TEXTUAL_SERVE


def run_app(
    sitting: Sitting, *, opening: Callable[[], Message] | None = None, ascii_only: bool = False
) -> None:
    """`opening` asks for the first screen. It is called late, as Textual reads its settings on import."""
    if not has_screen():
        raise click.UsageError("this command needs a terminal")
    os.environ.setdefault("TEXTUAL_FPS", FRAME_RATE)
    announce_true_colour()
    # Whatever the launch makes lives until exit, so collecting among it would only add 18% to it.
    # The app resumes collecting.
    gc.disable()
    signal.signal(signal.SIGINT, exit_at_once)  # Until the app takes the signal.
    _import_asyncio_without_tls()
    from minewise.ui.app import MinewiseApp

    app = MinewiseApp(sitting, opening=opening and opening(), ascii_only=ascii_only or not shows_unicode())
    with stderr_on_screen():
        app.run()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl-C must not cut the saving short.
    if report := app.error_report.getvalue():
        crash = AppCrashed(report)
        sitting.pause(time.monotonic())
        if sitting.has_game and sitting.autosaver.flush():
            crash.add_note("Your game is saved.")
        raise crash
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)


def _import_asyncio_without_tls() -> None:
    """A game opens no connection, and doing without the ssl module saves 2% of the launch."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]  # Python's way to say that it is missing.
        try:
            import_module("asyncio")
        finally:
            del sys.modules["ssl"]


def _play_plain(record: Record, *, clear: bool) -> None:
    from minewise.plain import PlainGame

    gc.enable()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    with closing(Autosaver(_history_folder(), "plain")) as autosaver:
        autosaver.listen(report_trouble)
        autosaver.load_settings()
        session = Session(record, autosaver)
        PlainGame(session, autosaver, sys.stdin, sys.stdout, clear=clear).run()
