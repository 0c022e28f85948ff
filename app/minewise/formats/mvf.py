"""Reading MVF replays from Minesweeper Clone 0.8 to 0.96, 2006 and 2007. ms-toollib reads only 0.97."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from math import cos, sin, sqrt
from typing import NamedTuple

from minewise.engine.layout import Layout
from minewise.formats import mbf
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.mouse_events import MouseEvent, local_time, replay
from minewise.formats.text import decode

_CELL_SIZE = 16
_OLD_SIZES = ((8, 8), (16, 16), (30, 16))
_OLD_SAMPLE = struct.Struct(">BBBHHx")
_OLD_TAIL = struct.Struct(">HB100s22x")
_HEADER_AT = 71
_HEADER = struct.Struct(">BBHBBBBB3s?BBH")
_MODES = {2: "Density", 3: "UPK", 4: "Cheat"}
_CUT_SHORT = "this MVF replay is cut short"


class _Sample(NamedTuple):
    """The state of the mouse at one moment."""

    time: int
    buttons: str
    x: int
    y: int


def recognises(data: bytes) -> bool:
    """Return True if the data looks like one of the MVF versions that this module reads."""
    return _is_recent(data) or _is_old(data)


def read(data: bytes) -> Contents:
    return _read_recent(data) if _is_recent(data) else _read_old(data)


def _is_recent(data: bytes) -> bool:
    """Return True if the data has the signature of Clone 2006 or 2007."""
    return data.startswith(b"\x11M") and data[27:28] in (b"6", b"7")


def _is_old(data: bytes) -> bool:
    """Return True if the data looks like a replay from Clone 0.96 or earlier.

    These have no signature. They start like an MBF board of one of three sizes, followed by more data.
    """
    board_bytes = 4 + 2 * int.from_bytes(data[2:4])
    if tuple(data[:2]) in _OLD_SIZES and len(data) > board_bytes + 2 + _OLD_SAMPLE.size:
        with suppress(FormatError):
            return mbf.read(data[:board_bytes]).layout is not None
    return False


def _read_old(data: bytes) -> Contents:
    board_bytes = 4 + 2 * int.from_bytes(data[2:4])
    body = data[board_bytes + 2 : -_OLD_TAIL.size]
    if len(body) < _OLD_SAMPLE.size:
        raise FormatError(_CUT_SHORT)
    seconds, hundredths, name = _OLD_TAIL.unpack(data[-_OLD_TAIL.size :])
    if hundredths > 99 or min(name.rstrip(b"\0"), default=32) < 32:
        raise FormatError(f"{_CUT_SHORT}: it does not end with the time and the player's name")
    end = seconds * 1000 + hundredths * 10
    samples: list[_Sample] = []
    for second, hundredth, bits, x, y in _OLD_SAMPLE.iter_unpack(body[: len(body) // 8 * 8]):
        time = second * 1000 + hundredth * 10
        if not (samples[-1].time if samples else 0) <= time <= end:
            break
        samples.append(_Sample(time, _buttons(bits, "lmr"), x, y))
    if samples:
        samples.append(samples[-1]._replace(time=end, buttons=""))
    layout = mbf.read(data[:board_bytes]).require_layout()
    return _contents(layout, samples, name, date=0, mode="", marks=bool(data[board_bytes]))


def _read_recent(data: bytes) -> Contents:
    offset = _HEADER_AT

    def take(count: int) -> bytes:
        nonlocal offset
        offset += count
        if offset > len(data):
            raise FormatError(_CUT_SHORT)
        return data[offset - count : offset]

    month, day, year, *clock, _, mode, _, marks, width, height, mines = _HEADER.unpack(take(_HEADER.size))
    places = bytes((place - 1) % 256 for place in take(2 * mines))
    try:
        layout = mbf.read(struct.pack(">BBH", width, height, mines) + places).require_layout()
    except ValueError:
        raise FormatError("this MVF replay is damaged: its mines do not fit its board") from None
    name = take(take(1)[0])
    order = _bit_order(int.from_bytes(take(2)))
    body = take(6 * int.from_bytes(take(3)))
    samples = []
    # One lookup table for each byte of a sample, mapping the byte's value to its unscrambled bits.
    tables = [
        [
            sum(1 << order.index(8 * byte + bit) for bit in range(8) if value >> bit & 1)
            for value in range(256)
        ]
        for byte in range(6)
    ]
    for start in range(0, len(body), 6):
        bits = sum(map(list.__getitem__, tables, body[start : start + 6]))
        x = (bits >> 14 & 0x7FF) - 32
        y = (bits >> 3 & 0x7FF) - 32
        samples.append(_Sample(bits >> 25 & 0x3FFFFF, _buttons(bits, "rml"), x, y))
    date = 0
    with suppress(ValueError):
        date = local_time(datetime(year, month, day, *clock))
    return _contents(layout, samples, name, date=date, mode=_MODES.get(mode, ""), marks=marks)


def _bit_order(key: int) -> list[int]:
    """Return, for each bit of a sample, its position among the 48 scrambled bits that are stored."""
    a = sqrt(key)
    b = sqrt(key + 1000)
    c = sqrt(a + 1000)
    d = sqrt(b + 1000)
    waves = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    digits = "".join(f"{round(abs(wave) * 10**8):08}"[-8:] for wave in waves)
    return sorted(range(48), key=digits.__getitem__)


def _buttons(bits: int, names: str) -> str:
    """Return the letters of the pressed buttons. `names` gives the letter for each bit, lowest first."""
    return "".join(name for place, name in enumerate(names) if bits >> place & 1)


def _events(samples: Iterable[_Sample]) -> Iterator[MouseEvent]:
    """Yield a press or a release for each change of button state between samples."""
    before = ""
    for time, buttons, x, y in samples:
        for name in "lrm":
            if (name in buttons) != (name in before):
                yield MouseEvent(time, name + ("c" if name in buttons else "r"), x, y)
        before = buttons


def _contents(
    layout: Layout, samples: list[_Sample], name: bytes, *, date: int, mode: str, marks: bool
) -> Contents:
    events = _events(samples)
    player = decode(name.rstrip(b"\0"))
    record = replay(
        layout, events, cell_size=_CELL_SIZE, player=player, date=date, mode=mode, question_marks=marks
    )
    return Contents.of_replay("an MVF replay", record, "Minesweeper Clone")
