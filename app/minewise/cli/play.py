"""Starting a game, in the app or in plain mode."""

from __future__ import annotations

import gc
import os
import signal
import sys
import time
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from minewise.cli.board_options import BoardOptions
from minewise.cli.main import exit_at_once
from minewise.cli.output import say
from minewise.cli.process import AppCrashed
from minewise.cli.terminal import (
    announce_true_colour,
    can_draw,
    has_screen,
    reattach_terminal,
    shows_unicode,
    stderr_on_screen,
)
from minewise.engine.board import LEVELS
from minewise.engine.record import Origin, Record
from minewise.session import Session, same_daily, usual_board
from minewise.storage.database import data_folder
from minewise.storage.keeper import Keeper
from minewise.storage.settings import Settings

FRAME_RATE = "240"
"""At Textual's default of 60, a click that follows another waits up to 17 ms for its frame."""


def play(options: BoardOptions, *, plain: bool, clear: bool, ascii_only: bool) -> None:
    if options.board == "-":
        plain = plain or not can_draw()
    elif not has_screen():
        plain = True
    # Checked before anything is stored, so that a mistaken command changes nothing.
    asked = options.record(LEVELS["starter" if plain else "beginner"])
    if options.board == "-":
        plain = not reattach_terminal() or plain
    if plain:
        _play_plain(asked, clear=clear and can_draw())
        return
    with closing(Keeper(data_folder())) as keeper:
        saved = keeper.open()
        # A supplied board owes nothing to the settings, and stdin cannot be read twice.
        wanted = asked_for(options, keeper.settings) if options.board is None else asked
        run_app(keeper, first_session(keeper, saved, wanted), ascii_only=ascii_only)


def asked_for(options: BoardOptions, settings: Settings) -> Record | None:
    """Settings stand in for options that are not given, except that a seed means the same for everyone."""
    if not options.given:
        return None
    return options.record(settings.board, settings.first_click) if options.seed is None else options.record()


def first_session(keeper: Keeper, saved: Record | None, asked: Record | None) -> Session:
    """The board that was asked for, else the saved game, else a new board like the last."""
    settings = keeper.settings
    if asked is None or (saved and same_daily(saved, asked)):
        return Session(saved or usual_board(settings), keeper)
    if saved:
        Session(saved, keeper).leave(time.monotonic())
    if asked.origin is Origin.DEALT:
        keeper.save_settings(replace(settings, board=asked.board))
    return Session(replace(asked, rules=settings.rules, question_marks=settings.question_marks), keeper)


def run_app(keeper: Keeper, session: Session | None, *, ascii_only: bool = False, **options: Any) -> None:
    if not has_screen():
        raise click.UsageError("this command needs a terminal")
    os.environ.setdefault("TEXTUAL_FPS", FRAME_RATE)
    announce_true_colour()
    # Whatever the launch makes lives until exit, so collecting among it only costs time. The app resumes it.
    gc.disable()
    signal.signal(signal.SIGINT, exit_at_once)  # Until the app takes the signal.
    from minewise.ui.app import MinewiseApp

    app = MinewiseApp(keeper, session, ascii_only=ascii_only or not shows_unicode(), **options)
    with stderr_on_screen():
        app.run()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl-C must not cut the saving short.
    if report := app.error_report.getvalue():
        crash = AppCrashed(report)
        app.pause_game()
        if session and keeper.flush():
            crash.add_note("Your game is saved.")
        raise crash
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)


def _play_plain(record: Record, *, clear: bool) -> None:
    from minewise.plain import PlainGame

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    with closing(Keeper(data_folder(), "plain")) as keeper:
        keeper.listen(say)
        if left_over := keeper.open():
            Session(left_over, keeper).leave(time.monotonic())
        session = Session(record, keeper)
        PlainGame(session, sys.stdin, sys.stdout, clear=clear, verdicts=keeper.settings.verdicts).run()
