"""Encoding a mine layout as a string of bits, one per cell, and packing those bits into digits or bytes."""

from __future__ import annotations

from minewise.engine.board import check_size
from minewise.engine.layout import Layout
from minewise.formats.errors import FormatError

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def to_digits(bits: str, size: int) -> str:
    """Pack the bits into digits of `size` bits each, most significant first, padding with zero bits."""
    return "".join(
        _DIGITS[int(bits[start : start + size].ljust(size, "0"), 2)] for start in range(0, len(bits), size)
    )


def to_bits(digits: str, size: int, width: int, height: int) -> str:
    """Unpack digits of `size` bits each into one bit per cell.

    Raise FormatError if they do not fit the board.
    """
    check_size(width, height)
    cells = width * height
    if len(digits) != (needed := -(-cells // size)):
        raise FormatError(f"a {width}x{height} board takes {needed} digits, but there are {len(digits)}")
    table = {digit: f"{value:0{size}b}" for value, digit in enumerate(_DIGITS[: 1 << size])}
    for index, digit in enumerate(digits.lower(), 1):
        if digit not in table:
            raise FormatError(
                f"digit {index} of the mines is {digit!r}, which is not a base-{1 << size} digit"
            )
    bits = "".join(table[digit] for digit in digits.lower())
    if "1" in bits[cells:]:
        raise FormatError(f"the last digit puts a mine outside the {width}x{height} board")
    return bits[:cells]


def to_bytes(bits: str) -> bytes:
    """Pack the bits into bytes, most significant first, padding with zero bits."""
    length = -(-len(bits) // 8)
    return int(bits.ljust(8 * length, "0"), 2).to_bytes(length)


def from_bytes(data: bytes, cells: int) -> str:
    """Return the first `cells` bits of the data as a string of 0 and 1."""
    return f"{int.from_bytes(data):0{8 * len(data)}b}"[:cells]


def to_hex(layout: Layout) -> str:
    return to_bytes(layout.bits).hex()


def from_hex(digits: str, width: int, height: int) -> Layout:
    data = bytes.fromhex(digits)
    if len(data) != -(-width * height // 8):
        raise FormatError(f"the layout does not fit a {width}x{height} board")
    return Layout.from_bits(width, height, from_bytes(data, width * height))
