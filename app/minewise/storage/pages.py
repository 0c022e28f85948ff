"""Reads a database file page by page without SQLite, because SQLite stops at the first damaged page.

The file format is described at https://www.sqlite.org/fileformat2.html.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SIGNATURE = b"SQLite format 3\0"
_DEFAULT_PAGE_SIZE = 4096
_LARGEST_PAGE_SIZE = 65536
_TABLE_LEAF = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_LOG_HEADER = 32
_FRAME_HEADER = 24

Values = tuple[object, ...]


class Pages:
    """The pages of a database file, including the changes committed to its write-ahead log."""

    def __init__(self, path: Path) -> None:
        self.data = bytearray(path.read_bytes())
        has_header = self.data.startswith(SIGNATURE)
        stated = int.from_bytes(self.data[16:18])
        stated = _LARGEST_PAGE_SIZE if stated == 1 else stated
        self._page_size = stated if stated >= 512 and stated.bit_count() == 1 else _DEFAULT_PAGE_SIZE
        reserved = int.from_bytes(self.data[20:21]) if has_header else 0
        self._usable_size = self._page_size - reserved
        """The bytes of a page that hold data. Some builds of SQLite reserve the last few."""
        if self.data[18:19] != b"\1":  # If the header says there is no log, any log is another file's.
            with suppress(FileNotFoundError):
                self._apply_log(path.with_name(f"{path.name}-wal").read_bytes())

    @property
    def is_truncated(self) -> bool:
        """True if the file has fewer pages than its header says."""
        stated = int.from_bytes(self.data[28:32]) if self.data.startswith(SIGNATURE) else 0
        return stated * self._page_size > len(self.data)

    def rows(self) -> Iterator[tuple[int, Values]]:
        """Yield the row id and the values of every readable row, from all tables."""
        free = self._free_pages()
        page_count = math.ceil(len(self.data) / self._page_size)
        for number in range(2, page_count + 1):
            page = self._page(number)
            if page[0] == _TABLE_LEAF and number not in free:
                for index in range(min(int.from_bytes(page[3:5]), self._page_size // 2)):
                    with suppress(ValueError, IndexError, struct.error):
                        yield self._row(page, int.from_bytes(page[8 + 2 * index : 10 + 2 * index]))

    def _page(self, number: int) -> bytes:
        """Return the page with this number, counting from 1. Missing bytes are left out."""
        return (
            bytes(self.data[(number - 1) * self._page_size : number * self._page_size]) if number > 0 else b""
        )

    def _apply_log(self, log: bytes) -> None:
        """Apply the committed frames of a write-ahead log, stopping at the first invalid frame."""
        uncommitted: dict[int, bytes] = {}
        frame_size = _FRAME_HEADER + self._page_size
        for offset in range(_LOG_HEADER, len(log) - frame_size + 1, frame_size):
            number, pages_after_commit, salt = struct.unpack_from(">II8s", log, offset)
            if salt != log[16:24] or not 0 < number <= (len(self.data) + len(log)) // self._page_size:
                return
            uncommitted[number] = log[offset + _FRAME_HEADER : offset + frame_size]
            while pages_after_commit and uncommitted:
                number, page = uncommitted.popitem()
                self.data += bytes(max(0, number * self._page_size - len(self.data)))
                self.data[(number - 1) * self._page_size : number * self._page_size] = page

    def _free_pages(self) -> set[int]:
        """Return the numbers of the pages on the free list, which may still hold deleted rows."""
        free: set[int] = set()
        trunk = int.from_bytes(self.data[32:36]) if self.data.startswith(SIGNATURE) else 0
        while trunk not in free and len(page := self._page(trunk)) == self._page_size:
            count = min(int.from_bytes(page[4:8]), self._page_size // 4 - 2)
            free |= {trunk, *struct.unpack_from(f">{count}I", page, 8)}
            trunk = int.from_bytes(page[:4])
        return free

    def _row(self, page: bytes, offset: int) -> tuple[int, Values]:
        """Return the row id and the values of the cell at `offset`, following any overflow pages."""
        length, offset = _varint(page, offset)
        row_id, offset = _varint(page, offset)
        local = length
        if length > self._usable_size - 35:
            minimum_local = (self._usable_size - 12) * 32 // 255 - 23
            local = minimum_local + (length - minimum_local) % (self._usable_size - 4)
            local = local if local <= self._usable_size - 35 else minimum_local
        payload = bytearray(page[offset : offset + local])
        next_page_number = page[offset + local : offset + local + 4]
        while len(payload) < length <= len(self.data):
            overflow_page = self._page(int.from_bytes(next_page_number))
            if len(overflow_page) <= 4:
                break
            payload += overflow_page[4 : self._usable_size]
            next_page_number = overflow_page[:4]
        if len(payload) < length:
            raise ValueError("a part of the row is missing")
        return row_id, _values(bytes(payload[:length]))


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """Decode a variable-length integer of up to nine bytes. Return it and the offset after it."""
    value = 0
    for position in range(offset, offset + 8):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    return value << 8 | data[offset + 8], offset + 9


def _values(payload: bytes) -> Values:
    """Decode the column values of a row from SQLite's record format."""
    header_end, offset = _varint(payload, 0)
    values: list[object] = []
    start = header_end
    while offset < header_end:
        serial_type, offset = _varint(payload, offset)
        size = _INTEGER_BYTES.get(serial_type, 8 if serial_type == 7 else max(0, (serial_type - 12) // 2))
        raw = payload[start : start + size]
        start += size
        if serial_type in _CONSTANTS:
            values.append(_CONSTANTS[serial_type])
        elif serial_type in _INTEGER_BYTES:
            values.append(int.from_bytes(raw, signed=True))
        elif serial_type == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(raw.decode(errors="replace") if serial_type % 2 else raw)
    return tuple(values)
