"""Splitting one line of a typed, exported or pasted grid into its cells."""

from __future__ import annotations

import csv
import re

BLANK = ""
"""The value of a cell that is a space or an empty field."""
SQUARES = "⬜⬛🟦🟩🟫🟨🟧🟪🔲🔳◻◼◽◾▫▪□■⏹"
BOMBS = "💣💥🧨💀"

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SQUARE_NAMES = ("white_large", "black_large", "blue", "green", "brown", "yellow", "orange", "purple")
_EMOJI = (
    {name: str(number) for number, name in enumerate(_DIGIT_NAMES)}
    | {f"{name}_square": square for name, square in zip(_SQUARE_NAMES, SQUARES, strict=False)}
    | {f"large_{name}_square": square for name, square in zip(_SQUARE_NAMES, SQUARES, strict=False)}
    | {"white_square_button": "🔳", "black_square_button": "🔲", "stop_button": "⏹"}
    | {"bomb": "💣", "boom": "💥", "collision": "💥", "firecracker": "🧨", "skull": "💀"}
    | {"triangular_flag_on_post": "🚩", "question": "❓", "grey_question": "❔"}
)
_CANONICAL_CHARACTERS = str.maketrans(
    {"💥": "💣", "\u00d7": "x", "·": ".", "\u00a0": " ", "\u3000": " ", "\u2212": "-"}
    | dict.fromkeys("│┃║", "|")
    | {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}  # Full-width forms of ASCII.
)
_EMOJI_NAME = re.compile(r":(\w{1,30}):")
_DECORATION = re.compile(r"```\w*$|>!|!<|\\n|\barray\(|(?<=\])\)|[`\\\[\]{}'\ufe0e\ufe0f\u20e3\u200b\ufeff]")
"""Matches Markdown code and spoiler markup, escapes, list brackets and quotes, and keycap modifiers."""
_EMPTY_CELL = re.compile(r"\[ ?\]|(?<=[\[,]) ?(none|null) ?(?=[\],])")
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_QUOTE_OR_COMMENT = re.compile(r"^\s*(>+ ?|//+ |row *(?=\d+:? ))|^\s*[*#] +(?=\|\S.*\|\s*$|\+-)")
_WHOLE_NUMBER = re.compile(r"(-?\d\d?)(?:\.0*|,0+)?(?:e[+-]0+)?", re.IGNORECASE)
_LONG_CELL = re.compile(r"-\d|\d\d|\d\d?%|ok\??|\*\?")
"""Matches a multi-character cell: a numeric code such as -1 or 10, or a covered cell printed by `analyze`."""


def undecorated(line: str) -> str:
    """Return the line with chat and source code markup removed, and each emoji reduced to one character."""
    rest = _SPOILER.sub("", line)
    has_emoji = ":" in line or not line.isascii()
    if not rest.strip() or (has_emoji and "|" not in rest):  # Otherwise || may be a table's blank cell.
        line = _SPOILER.sub(r"\1", line)
    line = _EMPTY_CELL.sub("□", line)
    line = _EMOJI_NAME.sub(lambda name: _EMOJI.get(name[1].lower(), name[0]), line)
    return _QUOTE_OR_COMMENT.sub("", _DECORATION.sub("", line).translate(_CANONICAL_CHARACTERS))


def separator_of(line: str) -> str | None:
    """Return the character that separates the line's cells, or None if it is a space or there is none."""
    if re.fullmatch(r"\s*-?\d,0+(,?\s+-?\d,0+)+\s*", line) and "\t" not in line:
        return None  # These are decimal commas.
    return next((separator for separator in "|;\t," if separator in line.strip(" ")), None)


def fields_of(line: str) -> list[str]:
    """Split a line at its separator, or at spaces if it has none. Empty fields are kept."""
    separator = separator_of(line)
    if separator == ";" and "," in line and line.count(";") == 1 and line.rstrip().endswith(";"):
        return fields_of(line.rstrip().removesuffix(";"))
    if separator is None:
        fields = re.sub(r",\s", " ", line).replace('"', "").split()
    else:
        row = next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True))
        fields = [field.strip() for field in row] or [BLANK]
    numbers = [_WHOLE_NUMBER.fullmatch(field) for field in fields]
    # On its own, or among other symbols with no separator, "1.0" could also be three cells.
    if sum(map(bool, numbers)) > 1 and (separator or all(numbers)):
        return [number[1] if number else field for number, field in zip(numbers, fields, strict=True)]
    return fields


def is_one_cell(field: str) -> bool:
    """Return True if the field represents a single cell."""
    return len(field) <= 1 or _LONG_CELL.fullmatch(field) is not None


def cells_of_row(line: str) -> list[str]:
    """Return the cells of a row in a format where every cell is one non-blank character."""
    return [character for field in fields_of(undecorated(line)) for character in field if character != " "]
