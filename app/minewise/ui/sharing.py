"""Handing a game to the player: its share code, its replay, a position."""

from __future__ import annotations

import io
from datetime import datetime
from pathlib import Path
from typing import Any

from textual.app import App

from minewise.engine.errors import MinewiseError
from minewise.engine.record import Record
from minewise.engine.view import View
from minewise.formats import files, mine, rawvf
from minewise.formats import share as share_code
from minewise.formats.contents import Contents
from minewise.ui.screens.share_code import ShareCodeDialog


def share(app: App[Any], what: str, record: Record, view: View) -> str:
    """`what` is code, replay or position. Returns what to tell the player."""
    if what == "position":
        return _deliver(app, mine.write(view), "mine")
    return copy_code(app, record) if what == "code" else _save_replay(app, record)


def copy_code(app: App[Any], record: Record) -> str:
    if record.layout is None:
        return "There is no board to share yet: the mines are laid at the first opening."
    code = share_code.write(record.layout, Contents.of_replay("a game", record).safe_start)
    app.push_screen(ShareCodeDialog(code, lambda: _deliver(app, f"{code}\n", "txt")))
    return ""


def _save_replay(app: App[Any], record: Record) -> str:
    try:
        text, note = rawvf.write(record)
    except MinewiseError as error:
        return f"Not saved: {error}."
    return f"{_deliver(app, text, 'rawvf')} {note}{'.' if note else ''}".strip()


def _deliver(app: App[Any], text: str, suffix: str) -> str:
    name = f"minewise-{datetime.now():%Y%m%d-%H%M%S}.{suffix}"
    if app.is_web:
        app.deliver_binary(io.BytesIO(text.encode()), save_filename=name, mime_type="text/plain")
        return f"Downloading {name}."
    try:
        with files.writing(name, force=False) as stream:
            stream.write(text.encode())
    except MinewiseError as error:
        return f"Not saved: {error}."
    return f"Saved as {Path(name).resolve()}."
