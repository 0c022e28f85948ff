"""The ASCII that stands in for each character that the app draws."""

import unicodedata

from rich.cells import cell_len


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


SPELLING = _Spelling(
    zip(map(ord, "⚑✹✗✓■·◎◂▸←→↑↓░▒▓▲▼★•↵…🔎"), [*"F*X+#.S<><>^v:%@^v**/~", "> "], strict=True)
)
"""A table for str.translate."""
