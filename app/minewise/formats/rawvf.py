"""Reading and writing RAWVF, the Minesweeper community's text format for replays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, islice

from minewise import __version__
from minewise.engine.board import MAX_SIDE
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Guessing, Record
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import cells_of_row
from minewise.formats.mouse_events import MouseEvent, local_time, replay, unsupported_rule
from minewise.formats.portable import portable
from minewise.formats.text import Line, plain

_CELL_SIZE = 16
_MAX_HEAD_LINES = 1000
_UNSUPPORTED_RULES = ("Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_OFF = ("", "off", "0", "no", "false", "none")
_HEADER = re.compile(r"(rawvf_version|width|height)\s*:", re.IGNORECASE)
_SECONDS = r"-?\d{1,9}(?:[.,]\d+)?"
_MAX_MISSING_SECONDS = 5
_EVENT = re.compile(rf"({_SECONDS})\s+([a-z]+)\b(.*)")
_PIXELS = re.compile(r"[\s\d-]*\(\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*\)\s*(?:\([lrm\s]*\))?")
_MOUSE_CODES = frozenset({"lc", "lr", "rc", "rr", "mc", "mr", "mv", "sc", "mt"})
_SKIPPED_CODES = frozenset({"start", "won", "boom", "nonstandard", "solved", "sx", "sy"})
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
"""Dates are added to this, since on Windows `fromtimestamp` fails after the year 3000."""
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (30, 16, 99): "Expert"}

Header = dict[str, Line]


def recognises(lines: list[Line]) -> bool:
    """Return True if the lines start with a RAWVF header."""
    names = {match[1].lower() for line in lines[:200] if (match := _HEADER.match(line.text))}
    return "rawvf_version" in names or (
        bool(names)
        and any(line.text.lower().replace(" ", "") in ("board:", "events:") for line in lines[:600])
    )


def _starts_board(line: Line) -> bool:
    """Return True if the line is `Board:`, or a board row in a file that lacks that line."""
    return re.fullmatch(r"board\s*:|[*0][*0\s]*", line.text, re.IGNORECASE) is not None


def read(stream: Iterable[Line]) -> Contents:
    """Read a replay. The events are consumed lazily, so a large file needs little memory."""
    stream = iter(stream)
    lines = list(islice(stream, _MAX_HEAD_LINES))
    starts = [index for index, line in enumerate(lines) if _starts_board(line)]
    split = min(starts, key=lambda index: not lines[index].text.endswith(":"), default=None)
    if split is None:
        raise FormatError.at(lines[-1].number, "the replay has no board up to here")
    if not lines[split].text.endswith(":"):
        lines.insert(split, Line(lines[split].number, "Board:"))
    header: Header = {}
    for number, text in lines[:split]:
        name, _, value = text.partition(":")
        header[name.strip().lower()] = Line(number, value.strip())

    def text_of(name: str) -> str:
        return header[name].text if name in header else ""

    def is_on(name: str) -> bool:
        return text_of(name.lower()).lower() not in _OFF

    for rule in filter(is_on, _UNSUPPORTED_RULES):
        raise FormatError.at(header[rule.lower()].number, unsupported_rule(rule))
    layout = _layout(header, lines[split:])
    mode = text_of("mode")
    last = _LastEvent(lines[-1].number)
    record = replay(
        layout,
        _events(chain(lines[split + 1 + layout.board.height :], stream), last),
        cell_size=_number(header, "SquareSize", 1, 9999) if text_of("squaresize") else _CELL_SIZE,
        player=text_of("player"),
        date=_date(text_of("timestamp")),
        mode="" if mode.lower() == "classic" else mode,
        question_marks=is_on("Marks") or is_on("QuestionMarks"),
        left_chords=is_on("SuperClick"),
    )
    _reject_if_truncated(record, text_of("time"), last)
    return Contents.of_replay("a RAWVF replay", record, text_of("program"))


@dataclass
class _LastEvent:
    """The line number and the time of the most recently read event."""

    number: int
    seconds: str = "0"


def _reject_if_truncated(record: Record, claimed: str, last: _LastEvent) -> None:
    """Raise FormatError if the events stop long before the time stated in the header.

    The stated time can be wrong, so a finished game is always accepted.
    """
    missing = _seconds(claimed) - _seconds(last.seconds) if re.fullmatch(_SECONDS, claimed) else 0
    if missing > _MAX_MISSING_SECONDS and not Game(record).over:
        raise FormatError.at(last.number, f"the replay is cut short: its last {missing:.0f} s are missing")


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))


def _number(header: Header, name: str, minimum: int, maximum: int) -> int:
    """Return an integer header field. Raise FormatError if it is missing or out of range."""
    if name.lower() not in header:
        raise FormatError(f"the replay's header has no {name}: line")
    number, text = header[name.lower()]
    if not re.fullmatch(r"[0-9]{1,9}", text) or not minimum <= int(text) <= maximum:
        raise FormatError.at(number, f"{name} must be from {minimum} to {maximum}, not {text[:20]!r}")
    return int(text)


def _layout(header: Header, lines: list[Line]) -> Layout:
    """Read the mine layout. `lines` must start with the `Board:` line."""
    width = _number(header, "Width", 1, MAX_SIDE)
    height = _number(header, "Height", 1, MAX_SIDE)
    if len(lines) <= height:
        raise FormatError.at(lines[-1].number, f"the board ends after {len(lines) - 1} of {height} rows")
    rows = ["".join(cells_of_row(line.text[: 10 * width])) for line in lines[1 : height + 1]]
    for line, row in zip(lines[1:], rows, strict=False):
        if len(row) != width or row.strip("*0"):
            raise FormatError.at(line.number, f"a row of this board must have {width} cells, each * or 0")
    layout = Layout.from_rows([row.replace("0", ".") for row in rows])
    if "mines" in header and (mines := _number(header, "Mines", 0, width * height)) != layout.board.mines:
        raise FormatError.at(header["mines"].number, f"{mines} mines, but the board has {layout.board.mines}")
    return layout


def _events(lines: Iterable[Line], last: _LastEvent) -> Iterator[MouseEvent]:
    """Yield the button presses and releases, and keep `last` up to date."""
    for number, text in lines:
        if text[0] not in "-0123456789":
            continue
        event = _EVENT.fullmatch(text.lower())
        if event:
            last.number = number
            last.seconds = event[1]
            if event[2] in _SKIPPED_CODES:
                continue
        pixels = _PIXELS.fullmatch(event[3]) if event and event[2] in _MOUSE_CODES else None
        if not event or not (pixels or event[2] == "mt"):
            raise FormatError.at(number, f"{text[:40]!r} is not an event such as '0.250 lc (40 8)'")
        if event[2] != "mv":
            x, y = map(int, pixels.groups()) if pixels else (0, 0)
            yield MouseEvent(round(_seconds(event[1]) * 1000), event[2], x, y)


def _date(text: str) -> int:
    """Parse a timestamp into milliseconds since 1970.

    RAWVF does not specify a timestamp format, so return 0 (unknown) for any that is not recognized.
    """
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"\d{9,10}|\d{13}", text):
            return int(text) * (1000 if len(text) < 13 else 1)
        if arbiter := re.match(r"(\d+)\.(\d+)\.(\d{4})\.(\d+):(\d+):(\d+)", text):
            day, month, year, hour, minute, second = map(int, arbiter.groups())
            moment = datetime(year, month, day, hour, minute, second)
        else:
            moment = datetime.fromisoformat(text)
        return local_time(moment)
    return 0


def write(record: Record) -> tuple[str, str]:
    """Return the game as RAWVF text, and a note on how the text differs from the game, if it does."""
    played = portable(record, "RAWVF", has_marks=True)
    board = record.board
    if played.game.assisted:
        mode = "Cheat"
    elif record.guessing is not Guessing.CLASSIC:
        mode = "Lucky"
    else:
        mode = "UPK" if played.known_layout else "Classic"
    header = {
        "RawVF_Version": "Rev6",
        "Program": "Minewise",
        "Version": __version__,
        "Player": plain(record.player),
        "Timestamp": (_EPOCH + timedelta(milliseconds=record.date)).isoformat() if record.date else "",
        "Level": _LEVELS.get((board.width, board.height, board.mines), "Custom"),
        "Width": board.width,
        "Height": board.height,
        "Mines": board.mines,
        "Marks": "On" if record.question_marks else "Off",
        "Mode": plain(record.mode) or mode,
        "Time": f"{played.time / 1000:.3f}",
    }
    rows = record.layout.rows if record.layout else []
    lines = [f"{name}: {value}" for name, value in header.items() if value != ""]
    lines += ["Board:", *(row.replace(".", "0") for row in rows), "Events:"]
    lines += [line for event in played.events for line in _lines_for(record, event)]
    return "\n".join(lines) + "\n", played.note


def _lines_for(record: Record, event: Event) -> list[str]:
    """Return the press and release lines for one event. An event without a cell is placed off the board."""
    time, action, cell, *_ = event
    codes = {
        Action.OPEN: ["lc", "lr"],
        Action.FLAG: ["rc", "rr"],
        Action.CHORD: ["lc", "rc", "lr", "rr"],
        Action.MARKS: ["mt"],
    }[action]
    board = record.board
    row, column = (board.height + 1, board.width + 1) if cell is None else board.place(cell)
    x = column * _CELL_SIZE - _CELL_SIZE // 2
    y = row * _CELL_SIZE - _CELL_SIZE // 2
    return [f"{time / 1000:.3f} {code} {column} {row} ({x} {y})" for code in codes]
