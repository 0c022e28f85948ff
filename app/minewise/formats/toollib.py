"""Reading AVF, RMV, EVF, EVFS and MVF replays with ms-toollib, which runs in a child process."""

from __future__ import annotations

import atexit
import json
import re
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from importlib.util import find_spec
from tempfile import TemporaryDirectory
from typing import Any

from minewise.engine.layout import Layout
from minewise.engine.record import LAST_DATE
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.mouse_events import MouseEvent, local_time, replay, unsupported_rule

KINDS = ("avf", "rmv", "evf", "mvf")
TIME_LIMIT = 20.0

_MODES = {
    0: "",
    1: "UPK",
    2: "Cheat",
    3: "Density",
    4: "Win7",
    5: "Competitive Solvable",
    6: "Strong Solvable",
    7: "Weak Solvable",
    8: "To Be Solvable",
    9: "Strong Guessable",
    10: "Weak Guessable",
}
_RECURSIVE_RULES = ("Chording Recursive", "Flag Recursive", "Chording Flag Recursive")
_FIRST_RECURSIVE = 11
_CODES = frozenset({"lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m", "sc", "mt"})


def kind_of(data: bytes) -> str | None:
    """Return the format that the data appears to be in, or None. Only RMV has a real signature."""
    if data.startswith(b"*rmv"):
        return "rmv"
    if len(data) < 32:
        return None
    if data.startswith((b"\x11Minesweeper", b"\0\0")) and b"Minesweeper" in data[:200]:
        return "mvf"
    if 3 <= data[5] <= 6 and re.search(rb"\[[0-3]\|[\dW]", data[:140_000]):
        return "avf"
    # From EVF version 3, a settings byte precedes the size.
    rows, columns, mines, _, mode = struct.unpack_from(">BBHBH", data, 3 if data[0] >= 3 else 2)
    return "evf" if data[0] <= 5 and mines <= rows * columns != 0 and mode < 256 else None


def _has_question_marks(kind: str, data: bytes, layout: Layout) -> bool:
    """Return True if question marks were enabled. ms-toollib ignores this, so read the raw bytes."""
    board = layout.board
    if kind == "avf":
        stamps = re.search(rb"\[[0-3]\|[\dW]", data)
        return stamps is not None and data[stamps.start() - 2] == 17
    if kind == "rmv":
        # The header gives the lengths of the sections before the properties.
        first_version = data[4:6] == b"\0\1"
        lengths = (
            struct.unpack_from(">5H", data, 10) if first_version else struct.unpack_from(">4H", data, 12)
        )
        properties = (28 if first_version else 30) + sum(lengths)
        return data[properties : properties + 1] == b"\1"
    if kind == "mvf":
        size = data.find(struct.pack(">BBH", board.width, board.height, board.mines), 96, 400)
        return size > 0 and data[size - 1] != 0
    return False


def is_replay_set(data: bytes) -> bool:
    """Return True if the data starts like an .evfs file: a version, a checksum length, a name and an EVF."""
    start = re.match(rb"\0..[^\0]{0,1000}\0(....)", data, re.DOTALL)
    return bool(start and int.from_bytes(start[1]) < len(data) and kind_of(data[start.end() :]) == "evf")


def read_set(data: bytes) -> Contents:
    """Read an .evfs replay set. The last game becomes `record` and the others `earlier_games`."""
    *earlier, last = (_contents("evf", b"", parsed) for parsed in _parse("evfs", data))
    note = f"This is the last of the file's {len(earlier) + 1} games" if earlier else ""
    return replace(last, earlier_games=tuple(game.require_record() for game in earlier), note=note)


def read(kind: str, data: bytes) -> Contents:
    """Read a single replay in the format `kind`, which is one of KINDS."""
    return _contents(kind, data, _parse(kind, data)[0])


def _parse(kind: str, data: bytes) -> list[Any]:
    """Return the data that ms-toollib parses for each game, or [None] if parsing fails."""
    if find_spec("ms_toollib") is None:
        raise FormatError(f"{kind.upper()} replays need the ms-toollib package: pip install ms-toollib")
    return _child.parse(kind, data) or [None]


def _contents(kind: str, data: bytes, parsed: Any) -> Contents:
    """Convert one game parsed by ms-toollib to Contents. Raise FormatError if it is invalid."""
    name = kind.upper()
    is_complete = parsed and parsed["rows"] and parsed["cell_size"] > 0
    if not is_complete or not _CODES.issuperset(event[1] for event in parsed["events"]):
        raise FormatError(
            f"this {name} replay is damaged, cut short or of a version that ms-toollib cannot read"
        )
    mode = parsed["mode"]
    if _FIRST_RECURSIVE <= mode < _FIRST_RECURSIVE + 2 * len(_RECURSIVE_RULES):
        raise unsupported_rule(_RECURSIVE_RULES[(mode - _FIRST_RECURSIVE) % len(_RECURSIVE_RULES)])
    layout = Layout.from_rows(parsed["rows"])
    date = parsed["date"]
    if kind in ("avf", "mvf") and 0 < date < LAST_DATE:  # ms-toollib reads local time as UTC.
        date = local_time(datetime(1970, 1, 1) + timedelta(milliseconds=date))
    record = replay(
        layout,
        map(MouseEvent._make, parsed["events"]),
        cell_size=parsed["cell_size"],
        player=parsed["player"],
        date=date,
        question_marks=_has_question_marks(kind, data, layout),
        mode=_MODES.get(mode, f"mode {mode}"),
    )
    return Contents.of_replay(f"an {name} replay", record, parsed["program"])


class _Child:
    """The child process that runs ms-toollib. It is reused for each file, and restarted after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._folder: TemporaryDirectory[str] | None = None
        """The child's working folder. It is temporary because ms-toollib writes crash.log there."""
        self._lock = threading.Lock()
        atexit.register(self.stop)

    def parse(self, kind: str, data: bytes) -> Any:
        """Send a file to the child and return its parsed games, or None if it crashes or times out."""
        with self._lock:
            self._folder = self._folder or TemporaryDirectory(prefix="minewise-", ignore_cleanup_errors=True)
            process = self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", "minewise.formats.toollib_child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._folder.name,
            )
            assert process.stdin
            assert process.stdout
            timer = threading.Timer(TIME_LIMIT, process.kill)
            timer.start()
            cannot_load = None
            try:
                with suppress(OSError, ValueError):
                    process.stdin.write(f"{kind} {len(data)}\n".encode() + data)
                    process.stdin.flush()
                    for line in process.stdout:
                        if line.startswith(b'{"replay"'):
                            return json.loads(line)["replay"]
                        if line.startswith(b'{"cannot_load"'):
                            cannot_load = json.loads(line)["cannot_load"]
            finally:
                timer.cancel()
            self.stop()
            if cannot_load:
                raise FormatError(f"ms-toollib is installed but cannot be loaded ({cannot_load[:200]})")
            return None

    def stop(self) -> None:
        """Kill the child process and delete its working folder."""
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
        if folder := self._folder:
            self._folder = None
            folder.cleanup()


_child = _Child()
