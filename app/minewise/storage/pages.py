"""Reading a database file page by page, without SQLite, which gives up at the first damaged one.

The layout is that of https://www.sqlite.org/fileformat2.html.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SIGNATURE = b"SQLite format 3\0"
_USUAL_PAGE_SIZE = 4096
_LARGEST_PAGE_SIZE = 65536
_TABLE_LEAF = 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_LOG_HEADER = 32
_FRAME_HEADER = 24

Values = tuple[object, ...]


class Pages:
    """The pages of a database, with what its write-ahead log has committed."""

    def __init__(self, path: Path) -> None:
        self.data = bytearray(path.read_bytes())
        has_header = self.data.startswith(SIGNATURE)
        stated = int.from_bytes(self.data[16:18])
        stated = _LARGEST_PAGE_SIZE if stated == 1 else stated
        self._size = stated if stated >= 512 and stated.bit_count() == 1 else _USUAL_PAGE_SIZE
        reserved = int.from_bytes(self.data[20:21]) if has_header else 0
        self._usable = self._size - reserved
        """The bytes of a page that hold data. Some builds of SQLite reserve the last few."""
        if self.data[18:19] != b"\1":  # Or the header says that any log belongs to another file.
            with suppress(FileNotFoundError):
                self._apply_log(path.with_name(f"{path.name}-wal").read_bytes())

    @property
    def cut_short(self) -> bool:
        """Whether the file has fewer pages than its header says."""
        stated = int.from_bytes(self.data[28:32]) if self.data.startswith(SIGNATURE) else 0
        return stated * self._size > len(self.data)

    def rows(self) -> Iterator[tuple[int, Values]]:
        """The row id and the values of each readable row, of whichever table."""
        free = self._free_pages()
        for number in range(2, -(-len(self.data) // self._size) + 1):
            page = self._page(number)
            if page[0] == _TABLE_LEAF and number not in free:
                for index in range(min(int.from_bytes(page[3:5]), self._size // 2)):
                    with suppress(ValueError, IndexError, struct.error):
                        yield self._row(page, int.from_bytes(page[8 + 2 * index : 10 + 2 * index]))

    def _page(self, number: int) -> bytes:
        return bytes(self.data[(number - 1) * self._size : number * self._size]) if number > 0 else b""

    def _apply_log(self, log: bytes) -> None:
        uncommitted: dict[int, bytes] = {}
        frame = _FRAME_HEADER + self._size
        for at in range(_LOG_HEADER, len(log) - frame + 1, frame):
            number, pages_after_commit, salt = struct.unpack_from(">II8s", log, at)
            if salt != log[16:24] or not 0 < number <= (len(self.data) + len(log)) // self._size:
                return
            uncommitted[number] = log[at + _FRAME_HEADER : at + frame]
            while pages_after_commit and uncommitted:
                number, page = uncommitted.popitem()
                self.data += bytes(max(0, number * self._size - len(self.data)))
                self.data[(number - 1) * self._size : number * self._size] = page

    def _free_pages(self) -> set[int]:
        """Those that may still hold deleted rows."""
        free: set[int] = set()
        trunk = int.from_bytes(self.data[32:36]) if self.data.startswith(SIGNATURE) else 0
        while trunk not in free and len(page := self._page(trunk)) == self._size:
            count = min(int.from_bytes(page[4:8]), self._size // 4 - 2)
            free |= {trunk, *struct.unpack_from(f">{count}I", page, 8)}
            trunk = int.from_bytes(page[:4])
        return free

    def _row(self, page: bytes, at: int) -> tuple[int, Values]:
        length, at = _varint(page, at)
        row_id, at = _varint(page, at)
        local = length
        if length > self._usable - 35:
            least = (self._usable - 12) * 32 // 255 - 23
            local = least + (length - least) % (self._usable - 4)
            local = local if local <= self._usable - 35 else least
        payload = bytearray(page[at : at + local])
        following = page[at + local : at + local + 4]
        while len(payload) < length <= len(self.data) and (more := self._page(int.from_bytes(following)))[4:]:
            payload += more[4 : self._usable]
            following = more[:4]
        if len(payload) < length:
            raise ValueError("a part of the row is missing")
        return row_id, _values(bytes(payload[:length]))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to nine bytes, and the place after it."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9


def _values(payload: bytes) -> Values:
    header_end, at = _varint(payload, 0)
    values: list[object] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        size = _INTEGER_BYTES.get(kind, 8 if kind == 7 else max(0, (kind - 12) // 2))
        raw = payload[start : start + size]
        start = start + size
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind in _INTEGER_BYTES:
            values.append(int.from_bytes(raw, signed=True))
        elif kind == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(raw.decode(errors="replace") if kind % 2 else raw)
    return tuple(values)
