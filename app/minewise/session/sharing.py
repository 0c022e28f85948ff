"""Handing a game to the player: its share code, its replay, a position."""

from __future__ import annotations

import os
import shutil
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from minewise.coach.words import sentence
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Record
from minewise.formats import files, share
from minewise.formats.contents import Contents
from minewise.formats.portable import HasUndo
from minewise.session.new_game import Limits
from minewise.session.policy import Refused


class SharedFile(NamedTuple):
    """A file for the player to keep."""

    suffix: str
    data: bytes
    note: str = ""
    """How it departs from the game."""


def file_name(suffix: str, copy: int = 1) -> str:
    return f"minewise-{datetime.now():%Y%m%d-%H%M%S}{f'-{copy}' if copy > 1 else ''}.{suffix}"


def save_here(source: BinaryIO, suffix: str) -> Path:
    """Write a file to the current folder, under a name that is free."""
    names = (file_name(suffix, copy) for copy in count(1))
    path = Path(next(name for name in names if not os.path.lexists(name)))
    try:
        with files.writing(str(path), force=False) as stream:
            shutil.copyfileobj(source, stream)
    except MinewiseError as error:
        raise Refused(f"Not saved: {error}.") from error
    return path.resolve()


def share_code(record: Record) -> str:
    contents = _contents(record)
    return share.write(contents.require_layout(), contents.safe_start, contents.opened)


def linked_board(code: str, limits: Limits) -> Record:
    """The board of a link to a served game, which holds a share code and nothing else."""
    if not share.PATTERN.match(code):
        raise Refused("This link holds no share code.")
    try:
        record = files.supplied_board(code, paths=False)
        limits.check(record.board)
    except MinewiseError as error:
        raise Refused(f"This link's board cannot be played: {error}.") from error
    return record


def code_file(record: Record) -> SharedFile:
    return SharedFile("txt", f"{share_code(record)}\n".encode())


def replay_file(record: Record) -> SharedFile:
    """The game as RAWVF, or as an export where that cannot hold it."""
    from minewise.formats.writers import WRITERS, note_on_losses  # noqa: PLC0415 - As in formats/files.py.

    contents = _contents(record)
    try:
        data, note = WRITERS["rawvf"](contents)
    except HasUndo:
        return SharedFile("jsonl", WRITERS["jsonl"](contents).data, "It is no RAWVF, which has no undo.")
    notes = note, note_on_losses(contents, "rawvf")
    return SharedFile("rawvf", data, " ".join(map(sentence, filter(None, notes))))


def position_file(record: Record) -> SharedFile:
    from minewise.formats import mine  # noqa: PLC0415 - As in formats/files.py.

    return SharedFile("mine", mine.write(Game(record).view).encode())


FILES = {"code file": code_file, "replay": replay_file, "position": position_file}


def _contents(record: Record) -> Contents:
    if record.layout is None:
        raise Refused("This game has no mines yet, so there is nothing to share.")
    return Contents.of_replay("a game", record)
