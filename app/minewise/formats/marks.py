"""Cutting a row of a typed, exported or pasted board into its cells."""

from __future__ import annotations

import csv
import re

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
)
_ONE_SPELLING = str.maketrans({"💥": "💣", "\u00d7": "x"})
_EMOJI_NAME = re.compile(r":(\w{1,30}):")
_DECORATION = re.compile(r"\|\||>!|!<|`|[\ufe0e\ufe0f\u20e3\u200b]")
"""Spoiler bars, code marks, and what makes a digit a keycap."""
_WHOLE_NUMBER = re.compile(r"(-?\d)(?:[.,]0+(?:e[+-]?0+)?)?", re.IGNORECASE)


def undecorated(text: str) -> str:
    """A row from a chat, with one plain character for each emoji, and without a quote mark or a frame."""
    text = _EMOJI_NAME.sub(lambda name: _EMOJI.get(name[1].lower(), name[0]), _DECORATION.sub("", text))
    text = text.removeprefix("> ").translate(_ONE_SPELLING)
    return text.strip()[1:-1] if re.fullmatch(r"\s*\|[^|]*\|\s*", text) else text


def fields_of(text: str) -> list[str]:
    """A row's fields, empty ones included. Beside another separator, a comma is a decimal one."""
    text = undecorated(text)
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|")
    if "," in text and text.count(";") == 1:
        text = text.removesuffix(";")
    separator = next((one for one in "|;\t" if one in text.strip(" ")), None)
    if re.fullmatch(r"\s*-?\d,0+(,?\s+-?\d,0+)+\s*", text):
        text, separator = re.sub(r",\s", " ", text), None
    elif separator is None and "," in text:
        separator = ","
    if separator is None:
        fields = text.replace('"', "").split()
    else:
        fields = [field.strip() for field in next(csv.reader([text.replace("\0", "")], delimiter=separator))]
    numbers = [_WHOLE_NUMBER.fullmatch(field) for field in fields]
    # Alone, or with no separator, "1.0" may as well be three cells.
    if sum(map(bool, numbers)) > 1 and (separator or all(numbers)):
        return [number[1] if number else field for number, field in zip(numbers, fields, strict=True)]
    return fields


def cells_of(fields: list[str]) -> list[str]:
    """The cells in some fields, of which each may hold several. Only -1, a mine, takes two characters."""
    filled = [index for index, field in enumerate(fields) if field]
    parts = (
        (part for field in fields[filled[0] : filled[-1] + 1] for part in field.split() or [""])
        if filled
        else ()
    )
    return [cell for part in parts for cell in ([part] if part in ("-1", "") else part)]


def cells_of_row(text: str) -> list[str]:
    return cells_of(fields_of(text))
