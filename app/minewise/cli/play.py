"""Starting the app, or a game in plain mode."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from minewise.cli.board_options import BoardOptions
from minewise.cli.interrupts import exit_at_once, ignore_interrupts
from minewise.cli.output import report_storage_event
from minewise.cli.process import AppCrashed
from minewise.cli.terminal import (
    announce_true_colour,
    can_draw,
    enable_escape_codes,
    has_screen,
    is_served,
    reattach_terminal,
    shows_unicode,
    stderr_on_screen,
)
from minewise.engine.board import LEVELS
from minewise.engine.record import Record
from minewise.plain import PlainGame
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Limits, Role
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.folder import TEXTUAL_SERVE, data_folder, make_private_folder
from minewise.storage.settings import Settings

FRAME_RATE = "240"
"""Frames per second. At Textual's default of 60, a click that closely follows another has to wait for the
next frame: it takes 17 ms at the 99th percentile, rather than 11 ms."""


def play(options: BoardOptions, *, plain: bool, clear: bool, draws_board: bool, ascii_only: bool) -> None:
    """Play in the app, or in plain mode if that was requested or there is no usable terminal."""
    if options.board == "-":
        plain = plain or not can_draw()
    elif not has_screen():
        plain = True
    # The options are validated before anything is stored, so that an invalid command changes nothing.
    requested = options.record(Settings(board=LEVELS["starter" if plain else "beginner"]))
    if options.board == "-":
        plain = not reattach_terminal() or plain
    if plain:
        _play_plain(requested, clear=clear and can_draw() and enable_escape_codes(), draws_board=draws_board)
        return
    with open_session(options) as session:
        # A supplied board does not depend on the settings, and stdin cannot be read twice.
        record = requested_game(options, session.settings) if options.board is None else requested
        begin = session.open_tab if is_served() else session.launch
        begin(record, time.monotonic(), any_daily=options.any_daily)
        run_app(session, ascii_only=ascii_only)


def requested_game(options: BoardOptions, settings: Settings) -> Record | None:
    """Return the game that the options ask for, or None if no option was given.

    The settings supply the missing options, except with --seed, which must give everyone the same board.
    """
    if not options.given:
        return None
    return options.record(settings if options.seed is None else None)


@contextmanager
def open_session(options: BoardOptions | None = None) -> Iterator[PlayerSession]:
    """Yield a player session with its settings loaded, and save it afterwards.

    Under `textual serve` any web page could connect as the player, so the session gets no access to files and
    has a separate history.
    """
    options = options or BoardOptions()
    limits = Limits(files=False, role=Role.ANYONE) if is_served() else Limits()
    with closing(Autosaver(_history_folder())) as autosaver:
        autosaver.load_settings()
        yield PlayerSession(autosaver, limits, options.first_click_rule, options.guessing_rule)


def _history_folder() -> Path:
    """Return the folder for saved games, which is a separate one under `textual serve`."""
    if not is_served():
        return data_folder()
    with suppress(OSError):  # Saving will then fail too, and report the reason.
        make_private_folder(data_folder())
    return data_folder() / TEXTUAL_SERVE


def run_app(
    session: PlayerSession, screen: str = "", *, ascii_only: bool = False, **arguments: object
) -> None:
    """Run the app. Start on `screen`, passing it `arguments`, or on the game if none is named.

    Raise AppCrashed if the app ends with an unexpected error.
    """
    if not has_screen():
        raise click.UsageError("this command needs a terminal")
    os.environ.setdefault("TEXTUAL_FPS", FRAME_RATE)
    announce_true_colour()
    # Objects created during the launch live until exit, so collecting garbage would only make the launch 18%
    # slower. The app turns collection back on.
    gc.disable()
    if is_served():
        ignore_interrupts()  # The server gets the same Ctrl-C, and ends the game after its last move.
    else:
        signal.signal(signal.SIGINT, exit_at_once)  # Until the app installs its own handler.
    # Imported late: Textual reads its environment variables on import, and other commands do not need it.
    from minewise.app import MinewiseApp  # noqa: PLC0415
    from minewise.ui.messages import ScreenRequested  # noqa: PLC0415

    opening = ScreenRequested(screen, **arguments) if screen else None
    app = MinewiseApp(session, opening=opening, ascii_only=ascii_only or not shows_unicode())
    with stderr_on_screen():
        app.run()
    ignore_interrupts()  # A second Ctrl-C must not interrupt saving.
    if report := app.error_report.getvalue():
        crash = AppCrashed(report)
        session.pause(time.monotonic())
        if session.has_game and session.autosaver.flush():
            crash.add_note("Your game is saved.")
        raise crash
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)


def _play_plain(record: Record, *, clear: bool, draws_board: bool) -> None:
    """Play one game in plain mode. SIGTERM and SIGHUP exit normally, so that the game is saved."""
    gc.enable()
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    with closing(Autosaver(_history_folder(), "plain")) as autosaver:
        autosaver.listen(report_storage_event)
        autosaver.load_settings()
        active_game = ActiveGame(record, autosaver)
        PlainGame(active_game, autosaver, sys.stdin, sys.stdout, clear=clear, draws_board=draws_board).run()
