"""ASCII replacements for the characters that the app draws."""

import unicodedata

from rich.cells import cell_len

_SYMBOLS = {
    "⚑": "F",
    "✹": "*",
    "✗": "X",
    "✓": "+",
    "■": "#",
    "·": ".",
    "◎": "S",
    "◂": "<",
    "▸": ">",
    "←": "<",
    "→": ">",
    "↑": "^",
    "↓": "v",
    "░": ":",
    "▒": "%",
    "▓": "@",
    "▲": "^",
    "▼": "v",
    "★": "*",
    "•": "o",
    "↵": "/",
    "…": "~",
    "‿": "_",
    "🔎": "> ",
}


def _approximate(char: str) -> str:
    """Return an ASCII approximation of a character that has no entry in `_SYMBOLS`."""
    if "\u2500" <= char <= "\u257f":  # Box drawing
        if char in "─━╸╺═":
            return "-"
        return "|" if char in "│┃║" else "+"
    if "\u2580" <= char <= "\u259f":  # Block elements
        return "#" if char == "█" else " "
    if "\u2800" <= char <= "\u28ff":  # Braille
        return "*"
    return unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"


class _AsciiTable(dict[int, str]):
    """A translation table that computes each missing entry on first use."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char.isascii():
            replacement = char
        else:
            width = cell_len(char)  # Keep the width, or the rest of the row would shift.
            replacement = _approximate(char).ljust(width)[:width]
        self[code] = replacement
        return replacement


ASCII_TABLE = _AsciiTable({ord(symbol): replacement for symbol, replacement in _SYMBOLS.items()})
"""A table for `str.translate` that converts any text to ASCII of the same width."""
