"""Sharing a game as a share code, a replay file or a position file."""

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
from minewise.formats.portable import UndoNotSupported
from minewise.session.new_game import Limits
from minewise.session.policy import Refused


class SharedFile(NamedTuple):
    """The contents of a file for the player to save or download."""

    suffix: str
    data: bytes
    note: str = ""
    """A sentence on what the file leaves out or changes, or ""."""


def file_name(suffix: str, number: int = 1) -> str:
    """Return a file name with the current date and time. A `number` above 1 is appended to it."""
    counter = f"-{number}" if number > 1 else ""
    return f"minewise-{datetime.now():%Y%m%d-%H%M%S}{counter}.{suffix}"


def save_to_current_folder(source: BinaryIO, suffix: str) -> Path:
    """Copy `source` to a new file in the current folder, and return its absolute path."""
    names = (file_name(suffix, number) for number in count(1))
    path = Path(next(name for name in names if not os.path.lexists(name)))
    try:
        with files.writing(str(path), force=False) as stream:
            shutil.copyfileobj(source, stream)
    except MinewiseError as error:
        raise Refused(f"Not saved: {error}.") from error
    return path.resolve()


def share_code(record: Record) -> str:
    """Return the share code of a game's board, or raise Refused if its mines are not laid yet."""
    contents = _contents(record)
    return share.write(contents.require_layout(), contents.safe_start, contents.opened)


def linked_board(code: str, limits: Limits) -> Record:
    """Return the board from a link to a served game, or raise Refused.

    Only a share code is accepted, never a file name or any other format.
    """
    if not share.PATTERN.match(code):
        raise Refused("This link has no share code.")
    try:
        record = files.supplied_board(code, paths=False)
        limits.check(record.board)
    except MinewiseError as error:
        raise Refused(f"This link's board cannot be played: {error}.") from error
    return record


def pasted_board(text: str, limits: Limits) -> Record:
    """Return the board of a pasted share code or link, or raise Refused. No file is ever opened."""
    if not (share.PATTERN.search(text) or text.strip().startswith(("http://", "https://"))):
        raise Refused(
            "That is not a share code or a link, so nothing was played. "
            "A position or a screenshot goes on the analysis board."
        )
    try:
        record = files.supplied_board(text.strip(), paths=False)
        limits.check(record.board)
    except MinewiseError as error:
        raise Refused(f"That board cannot be played: {error}.") from error
    return record


def code_file(record: Record) -> SharedFile:
    """Return a text file that contains the game's share code."""
    return SharedFile("txt", f"{share_code(record)}\n".encode())


def replay_file(record: Record) -> SharedFile:
    """Return the game as a RAWVF replay, or in the export format if it contains an undo."""
    from minewise.formats.writers import WRITERS, describe_losses  # noqa: PLC0415 - Keeps the launch fast.

    contents = _contents(record)
    try:
        data, note = WRITERS["rawvf"](contents)
    except UndoNotSupported:
        return SharedFile("jsonl", WRITERS["jsonl"](contents).data, "RAWVF cannot store an undo.")
    notes = note, describe_losses(contents, "rawvf")
    return SharedFile("rawvf", data, " ".join(map(sentence, filter(None, notes))))


def position_file(record: Record) -> SharedFile:
    """Return the game's visible position as a .mine file."""
    from minewise.formats import mine  # noqa: PLC0415 - Keeps the launch fast.

    return SharedFile("mine", mine.write(Game(record).view).encode())


def _contents(record: Record) -> Contents:
    if record.layout is None:
        raise Refused("This game has no mines yet, so there is nothing to share.")
    return Contents.of_replay("a game", record)
