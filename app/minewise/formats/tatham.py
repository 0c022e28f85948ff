"""Reading and writing the game IDs of Mines, from Simon Tatham's puzzle collection, and reading its saves."""

from __future__ import annotations

import re
from dataclasses import replace
from hashlib import sha1

from minewise.engine.layout import Layout
from minewise.formats import bitmap
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.text import Line

PATTERN = re.compile(
    r"(?:^|[#\s`\"])(\d{1,9})(?:x(\d{1,9}))?(?:n(\d{1,9}))?a?([:#])([\w,]+)[`\"]*$", re.IGNORECASE
)
_DESCRIPTION = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)(.*)")


def read(match: re.Match[str]) -> Contents:
    """Read the game ID that PATTERN matched."""
    width = int(match[1])
    height = int(match[2] or match[1])
    description = match[5].lower().rstrip(",")
    if match[4] == "#" or description.startswith("r"):
        raise FormatError(
            "this Tatham game ID holds a seed but no layout: copy it again after the first click"
        )
    x, y, form, digits = _DESCRIPTION.findall(description)[0]
    bits = bitmap.to_bits(digits, 4, width, height)
    layout = Layout.from_bits(width, height, _scramble(bits, undo=True) if form == "m" else bits)
    if match[3] and int(match[3]) != layout.board.mines:
        raise FormatError(f"the game ID states {match[3]} mines but contains {layout.board.mines}")
    start = layout.board.cell_at(int(y) + 1, int(x) + 1) if x else None
    if start is not None and layout.is_mine[start]:
        raise FormatError("the game ID's starting cell is a mine")
    return Contents("a Tatham game ID", layout, start)


def is_save_file(lines: list[Line]) -> bool:
    return any(line.text.upper().startswith("SAVEFILE:") for line in lines[:5])


def read_save_file(lines: list[Line]) -> Contents:
    """Read the board from a save file, ignoring its moves."""
    parts = (line.text.split(":", 2) for line in lines)
    values = {part[0].strip().upper(): part[2] for part in parts if len(part) == 3}
    if (game := values.get("GAME", "")).lower() != "mines":
        raise FormatError(f"this is a save file of Tatham's {game[:20]!r}, not of Mines")
    parameters = re.match(
        r"\d+(x\d+)?(n\d+)?", values.get("CPARAMS") or values.get("PARAMS", ""), re.IGNORECASE
    )
    if not (match := PATTERN.search(f"{parameters[0] if parameters else ''}:{values.get('DESC', '')}")):
        raise FormatError("this Tatham save file is cut short, or its PARAMS or DESC line is damaged")
    note = "The save file's moves are left out" if values.get("NSTATES") not in ("1", "2") else ""
    return replace(read(match), kind="a Tatham save file", note=note)


def write(layout: Layout, start: int | None, *, masked: bool) -> str:
    """Return the game ID for a layout. If `masked` is true, the mines are obfuscated as Mines itself does."""
    board = layout.board
    opening = "" if start is None else f"{start % board.width},{start // board.width},"
    bits = _scramble(layout.bits, undo=False) if masked else layout.bits
    mines = ("m" if masked else "u") + bitmap.to_digits(bits, 4)
    return f"{board.width}x{board.height}n{board.mines}:{opening}{mines}"


def _scramble(bits: str, *, undo: bool) -> str:
    """Apply or undo Tatham's obfuscation, which XORs each half with a stream of hashes of the other half."""
    data = bytearray(bitmap.to_bytes(bits))
    first = slice(0, len(data) // 2)
    second = slice(len(data) // 2, None)
    for target, key in ((second, first), (first, second)) if undo else ((first, second), (second, first)):
        blocks = (sha1(data[key] + b"%d" % n, usedforsecurity=False) for n in range(len(data) // 20 + 1))
        stream = b"".join(block.digest() for block in blocks)
        data[target] = bytes(byte ^ mask for byte, mask in zip(data[target], stream, strict=False))
        data[-1] &= 0xFF << -len(bits) % 8 & 0xFF
    return bitmap.from_bytes(bytes(data), len(bits))
