"""Challenges: a board with its start and one player's name, time and pace, as a code and as a message."""

from __future__ import annotations

import struct

from minewise.coach.race import ANONYMOUS, seconds
from minewise.engine.board import Board
from minewise.engine.pace import STEPS, Pace
from minewise.formats.errors import FormatError
from minewise.formats.text import plain

MAX_NAME_CHARS = 20
MAX_TIME = 2**32 - 1
_MAX_NAME_BYTES = 48
_SIZES = struct.Struct(">IBB")
"""The time in milliseconds, the number of splits and the name's length in bytes."""
_SPLIT_UNITS = 255


def clean_name(name: str) -> str:
    """Return a name as one short line of printable text that fits in a code, or "" if nothing is left."""
    text = "".join(filter(str.isprintable, plain(name)))[:MAX_NAME_CHARS]
    return text.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip()


def pack(pace: Pace) -> bytes:
    """Return a pace as the bytes that follow the mines in a code."""
    if pace.time > MAX_TIME:
        raise FormatError("this game took too long to make a challenge")
    name = clean_name(pace.name).encode()
    splits = bytes(round(_SPLIT_UNITS * split / max(1, pace.time)) for split in pace.splits)
    return _SIZES.pack(pace.time, len(splits), len(name)) + splits + name


def packed_length(data: bytes) -> int:
    """Return the length of the packed pace with which `data` begins."""
    _, splits, name = _SIZES.unpack(data[: _SIZES.size].ljust(_SIZES.size, b"\0"))
    return int(_SIZES.size + splits + name)


def unpack(data: bytes) -> Pace:
    """Return the pace in a code's bytes. Raise FormatError if it is not a possible one."""
    time, count, _ = _SIZES.unpack_from(data)
    splits = tuple(round(time * units / _SPLIT_UNITS) for units in data[_SIZES.size :][:count])
    return checked(Pace(data[_SIZES.size + count :].decode(errors="replace"), time, splits))


def checked(pace: Pace) -> Pace:
    """Return a pace from outside with its name cleaned. Raise FormatError if it is not a possible one."""
    times = [0, *pace.splits, pace.time, MAX_TIME]
    if len(pace.splits) > STEPS or times != sorted(times) or (pace.won and pace.splits[-1] != pace.time):
        raise FormatError("this challenge's pace is not a possible one")
    return pace._replace(name=clean_name(pace.name) or ANONYMOUS)


def message(board: Board, pace: Pace, code: str, page_url: str = "", rival: Pace | None = None) -> str:
    """Return the text to paste into a chat. With a `rival`, it is the reply to that player's challenge."""
    did = f"cleared this {board.name} Minesweeper board in {seconds(pace.time)}"
    if not pace.won:
        did = f"got through {len(pace.splits) / STEPS:.0%} of this {board.name} Minesweeper board"
    if rival is None:
        line = f"{pace.name} {did}. Can you beat that?"
    else:
        line = f"{pace.name} {did}" + (
            f", against {seconds(rival.time)} by {rival.name}." if rival.won else "."
        )
    if page_url:
        return f"{line} Open the link, or paste this message into Minewise.\n{page_url}#{code}"
    return f"{line} Paste this message into Minewise.\n{code}"
