"""AVF, RMV, EVF and MVF replays, read by ms-toollib in a child process."""

from __future__ import annotations

import atexit
import base64
import json
import re
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from minewise.engine.layout import Layout
from minewise.formats.contents import Contents, FormatError
from minewise.formats.replaying import MouseEvent, refuse_rule, replay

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
    """The format that the bytes look like. Only RMV has a true signature."""
    if data.startswith(b"*rmv"):
        return "rmv"
    if len(data) < 32:
        return None
    if data.startswith((b"\x11Minesweeper", b"\0\0")) and b"Minesweeper" in data[:200]:
        return "mvf"
    if 3 <= data[5] <= 6 and re.search(rb"\[[0-3]\|[\dW]", data[:140_000]):
        return "avf"
    return "evf" if data[0] <= 5 and b"\0" in data else None


def read(kind: str, data: bytes) -> Contents:
    name = kind.upper()
    if find_spec("ms_toollib") is None:
        raise FormatError(f"{name} replays need the ms-toollib package: pip install ms-toollib")
    found = _child.parse(kind, data)
    whole = found and found["rows"] and found["cell_size"] > 0
    if not whole or not _CODES.issuperset(event[1] for event in found["events"]):
        raise FormatError(
            f"this {name} replay is damaged, cut short or of a version that ms-toollib cannot read"
        )
    mode = found["mode"]
    if _FIRST_RECURSIVE <= mode < _FIRST_RECURSIVE + 2 * len(_RECURSIVE_RULES):
        raise refuse_rule(_RECURSIVE_RULES[(mode - _FIRST_RECURSIVE) % len(_RECURSIVE_RULES)])
    record = replay(
        Layout.from_rows(found["rows"]),
        map(MouseEvent._make, found["events"]),
        cell_size=found["cell_size"],
        player=found["player"],
        date=found["date"],
        mode=_MODES.get(mode, f"mode {mode}"),
    )
    return Contents.of_replay(f"an {name} replay", record)


class _Child:
    """One process serves file after file, until one kills it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self.stop)

    def parse(self, kind: str, data: bytes) -> Any:
        with self._lock:
            process = self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", "minewise.formats.toollib_child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            assert process.stdin and process.stdout
            timer = threading.Timer(TIME_LIMIT, process.kill)
            timer.start()
            try:
                with suppress(OSError, ValueError):
                    process.stdin.write(json.dumps([kind, base64.b64encode(data).decode()]).encode() + b"\n")
                    process.stdin.flush()
                    for line in process.stdout:
                        if line.startswith(b'{"replay"'):
                            return json.loads(line)["replay"]
            finally:
                timer.cancel()
            self.stop()
            return None

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


_child = _Child()
