"""The registry of writable formats, looked up by name or by file extension."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from minewise.coach.race import ANONYMOUS, pace_of, why_no_challenge
from minewise.coach.words import join_with_and
from minewise.engine.game import Game
from minewise.engine.record import HELP, Action
from minewise.engine.view import COVERED, FLAG, View
from minewise.formats import evf, export, link, mbf, mine, rawvf, share, tatham, toollib
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError


class WrittenFile(NamedTuple):
    """The bytes of a file, with a note on what they omit."""

    data: bytes
    note: str = ""
    """A message on how the file differs from its source, or "" if it does not."""


def _text(text: str, note: str = "") -> WrittenFile:
    return WrittenFile(text.removesuffix("\n").encode() + b"\n", note)


def _mine(contents: Contents) -> WrittenFile:
    if contents.view is not None:
        return _text(mine.write(contents.view, contents.layout))
    layout = contents.require_layout()
    return _text(mine.write(View(layout.board, bytes([COVERED]) * layout.board.cells), layout))


def _tatham(contents: Contents, masked: bool) -> WrittenFile:
    layout = contents.require_layout()
    crowded = layout.board.mines > layout.board.cells - 9
    note = "Tatham's own game refuses a board with fewer than 9 safe cells" if crowded else ""
    return _text(tatham.write(layout, contents.safe_start, masked=masked), note)


def _challenge(contents: Contents) -> WrittenFile:
    record = contents.require_record("win to make a challenge from")
    if reason := why_no_challenge(record):
        raise FormatError(reason)
    pace = pace_of(record, record.player or ANONYMOUS)
    return _text(share.write(contents.require_layout(), Game(record).first_cell, pace=pace))


WRITERS: dict[str, Callable[[Contents], WrittenFile]] = {
    "grid": lambda contents: _text("\n".join(contents.require_layout().rows)),
    "mbf": lambda contents: WrittenFile(mbf.write(contents.require_layout())),
    "abf": lambda contents: WrittenFile(mbf.write(contents.require_layout())),
    "hex": lambda contents: _text(mbf.write(contents.require_layout()).hex(" ")),
    "mine": _mine,
    "tatham": lambda contents: _tatham(contents, masked=True),
    "tatham-plain": lambda contents: _tatham(contents, masked=False),
    "link": lambda contents: _text(link.write(contents.require_layout())),
    "pttacg": lambda contents: _text(link.write_query(contents.require_layout())),
    "code": lambda contents: _text(
        share.write(contents.require_layout(), contents.safe_start, contents.opened)
    ),
    "challenge": _challenge,
    "rawvf": lambda contents: _text(*rawvf.write(contents.require_record())),
    "evf": lambda contents: WrittenFile(*evf.write(contents.require_record(), contents.program)),
    "jsonl": lambda contents: _text(export.write([export.Entry(contents.require_record("game to export"))])),
}
KEEPS_START = ("code", "tatham", "tatham-plain")
REPLAY_FORMATS = ("rawvf", "evf", "jsonl")


def describe_losses(contents: Contents, form: str) -> str:
    """Return a sentence, without a full stop, on what the format omits. Return "" if it keeps everything."""
    lost = _dropped(contents, form)
    advice = f" ({', '.join(KEEPS_START)} keep the start)" if "the starting cell" in lost else ""
    return f"The format {form} leaves out {join_with_and(lost)}{advice}" if lost else ""


def _dropped(contents: Contents, form: str) -> list[str]:
    """Return the names of the parts of the contents that the format cannot store."""
    record = contents.record
    view = contents.view
    actions = {event.action for event in record.events} if record else set()
    if form in ("jsonl", "challenge"):
        return []
    if form in REPLAY_FORMATS:
        uses_marks = record and (record.question_marks or Action.MARKS in actions)
        lost: dict[str, object] = {
            "the pauses": not actions.isdisjoint({Action.PAUSE, Action.RESUME}),
            "when help was used": not actions.isdisjoint(HELP),
            "which cells were open from the start": record and record.given,
            "which guesses were forgiven or punished": record and (record.forgiven or record.punished),
            "the question marks": form == "evf" and uses_marks,
            "the starting cell": record and record.start not in (None, Game(record).first_cell),
        }
    else:
        is_puzzle_code = form == "code" and contents.opened
        shows_position = not record and view and set(view.faces) != {COVERED}
        lost = {
            "the moves": bool(actions),
            "the time to beat": contents.rival,
            "the flags": is_puzzle_code and not record and view and FLAG in view.faces,
            "the open cells and flags": form != "mine" and not is_puzzle_code and shows_position,
            "the starting cell": form not in KEEPS_START and contents.start is not None,
        }
    return [what for what, is_lost in lost.items() if is_lost]


def format_for(path: str) -> str | None:
    """Return the format implied by a path's extension, or None. Raise FormatError if it is read-only."""
    suffix = PurePath(path).suffix.lower().lstrip(".")
    if suffix in toollib.KINDS and suffix not in WRITERS:
        raise FormatError(
            f"{suffix.upper()} can be read but not written: a replay can be written as .rawvf or .evf"
        )
    name = {"txt": "grid", "json": "jsonl"}.get(suffix, suffix)
    return name if name in WRITERS else None
