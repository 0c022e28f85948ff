"""Turning all that is drawn into ASCII, Textual's own borders and scrollbars included."""

from __future__ import annotations

import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter


class _Spelling(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        if "\u2500" <= char <= "\u257f":
            spelled = "-" if char in "─━╸╺═" else "|" if char in "│┃║" else "+"
        elif "\u2580" <= char <= "\u259f":
            spelled = "#" if char == "█" else " "
        elif "\u2800" <= char <= "\u28ff":
            spelled = "*"
        else:
            spelled = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"
        # The same width as before, or the rest of the row would shift.
        self[code] = spelled = char if char.isascii() else spelled.ljust(cell_len(char))[: cell_len(char)]
        return spelled


_SPELLING = _Spelling(zip(map(ord, "⚑✹✗✓■·◎◂▸←→↑↓░▒▓▲▼★•↵🔎"), [*"F*X+#.S<><>^v:%@^v**/", "> "], strict=True))


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(segment.text.translate(_SPELLING), segment.style)
            for segment in segments
        ]
