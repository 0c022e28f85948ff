"""What stands around a grid of text: titles, underlines, a size line, column letters and row numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from minewise.engine.board import MAX_SIDE, Board
from minewise.formats.errors import FormatError
from minewise.formats.marks import BOMBS, SQUARES

MINES = frozenset([*"*xmb#@9✹", *BOMBS, "-1"])
BLANKS = frozenset(".0o-_·" + SQUARES)
NUMBERS = frozenset("12345678")
MARKS = MINES | BLANKS | NUMBERS

_SIZE = re.compile(r"\d+\s*x\s*\d+")
_FIGURES = re.compile(r"[0-9]{1,5}([ x]+[0-9]{1,5}){0,2}")
_UNDERLINES = frozenset("-=_~*─━═—")
_COLUMN_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]

Row = tuple[int, list[str]]
"""A line's number, and its fields or cells."""


class Size(NamedTuple):
    """The lines of figures above a grid: its sides in either order, and perhaps its mines or a cell."""

    first_line: int
    last_line: int
    figures: list[list[int]]

    def fits(self, rows: list[Row]) -> bool:
        return sorted(self.figures[0][:2]) == sorted([len(rows), len(rows[0][1])])

    def padded(self, rows: list[Row]) -> list[Row]:
        """Rows that have lost their trailing blanks, as wide as the side that is not their count."""
        sides = self.figures[0][:2]
        width = sum(sides) - len(rows) if len(sides) == 2 and len(rows) in sides else 0
        return (
            [(number, cells + ["."] * (width - len(cells))) for number, cells in rows]
            if width <= MAX_SIDE
            else rows
        )

    def check(self, board: Board) -> str:
        """Refuse a grid of another size. Returns a note on the figures that were not used."""
        first, *rest = self.figures
        if len(first) == 1 and rest[:1] and len(rest[0]) == 1:
            first = first + rest.pop(0)
        if sorted((first * 2)[:2]) != sorted([board.width, board.height]):
            raise FormatError.at(
                self.first_line, f"it gives a size, but the grid is {board.width}x{board.height}"
            )
        if first[2:] not in ([], [board.mines]):
            raise FormatError.at(
                self.first_line, f"it gives {first[2]} mines, but the grid has {board.mines}"
            )
        if rest in ([], [[board.mines]]):
            return ""
        return (
            f"Line {self.last_line} is left out: if it names a starting cell, it does not say how it counts"
        )


def ways_to_split(rows: list[Row]) -> Iterator[tuple[Size | None, list[Row]]]:
    """Each way to take the lines at the top for a size, with the rows below. The first takes none."""
    yield None, rows
    texts = [" ".join(filter(None, fields)) for _, fields in rows]
    titles = len(list(takewhile(lambda text: re.search(r"[^\W\dx]{3}", text), texts)))
    heads = list(takewhile(_FIGURES.fullmatch, texts[titles : min(titles + 3, len(texts) - 1)]))
    if not heads or re.search(r"\b0", heads[0]) or "" in rows[titles][1][:1]:
        return
    figures = [[int(figure) for figure in re.findall("[0-9]+", head)] for head in heads]
    sides = figures[0][:2] if len(figures[0]) > 1 else [one[0] for one in figures[:2]]
    if texts[-1] == "0 0" and len(rows) - titles - 2 in sides:  # As in programming contests.
        rows = rows[:-1]
    # Rows of digits look like figures too, so the count of rows tells where the grid begins.
    counts = [count for count in range(1, len(heads) + 1) if len(rows) - titles - count in sides]
    for count in dict.fromkeys([1, *counts] if len(figures[0]) > 1 else counts):
        below = titles + count
        yield Size(rows[titles][0], rows[below - 1][0], figures[:count]), rows[below:]


def size_as_title(row: Row) -> Size | None:
    """A line such as 5x3, which passes for a title but must still be true."""
    number, fields = row
    sides = re.fullmatch(r"(?:size:?)?([0-9]{1,5})x([0-9]{1,5})", "".join(fields))
    return Size(number, number, [[int(sides[1]), int(sides[2])]]) if sides else None


def without_labels(rows: list[Row]) -> list[Row]:
    """The rows without a spreadsheet's column letters or numbers, and without its row numbers."""
    for index, (_, fields) in enumerate(rows[: min(5, len(rows) - 1)]):
        if _is_ruler(fields, rows[index + 1][1]):
            rows = rows[index + 1 :]
            break
    firsts = ["".join(fields[:1]).rstrip(":)") for _, fields in rows]
    numbered = _counts_up(firsts) or firsts == _COLUMN_LETTERS[: len(firsts)]
    if numbered and any(fields[1:] for _, fields in rows) and (len(rows) > 1 or firsts == ["1"]):
        return [(number, fields[1:]) for number, fields in rows]
    return rows


def _is_ruler(fields: list[str], below: list[str]) -> bool:
    labels = [field for field in fields if field not in ("", ".")]
    labels = list(labels[0]) if len(labels) == 1 and len(labels[0]) > 3 else labels
    if labels == ["0", "1"] and len(below) == 2:  # A row of a grid of 0 and 1.
        return False
    as_wide = len(labels) > 3 or (len(labels) > 1 and len(below) - len(labels) in (0, 1) and len(below) > 1)
    return as_wide and (_counts_up(labels) or labels == _COLUMN_LETTERS[: len(labels)])


def _counts_up(labels: list[str]) -> bool:
    return any(labels == [str(first + n) for n in range(len(labels))] for first in (0, 1))


def without_titles(rows: list[Row], blank: str = ".") -> list[Row]:
    """The rows without the words above and below. One with a typing mistake stays, to be reported."""
    known = MARKS | {blank}
    pure = [cells for _, cells in rows if known.issuperset(cells) and not _SIZE.fullmatch("".join(cells))]
    if not pure:
        raise FormatError.at(
            rows[0][0], "not a board, a position or a replay in any format that is known here"
        )
    usual = {cell for cells in pure for cell in cells} | {"*", "."}
    width = len(pure[len(pure) // 2])

    def is_title(cells: list[str]) -> bool:
        if (len(cells) != width or "x" not in usual) and _SIZE.search("".join(cells)) and cells not in pure:
            return True
        strange = [cell for cell in cells if cell not in usual]
        words = sum(cell.isalpha() for cell in strange) >= 2
        return words and 2 * len(strange) >= len(cells) and (len(cells) != width or len(set(strange)) > 2)

    for way in (1, -1):
        rows, title = rows[::way], None
        while len(rows) > 1:
            if is_title(rows[0][1]):
                title = rows[0]
            elif not _is_underline(rows, title):
                break
            rows = rows[1:]
        rows = rows[::way]
    return rows


def _is_underline(rows: list[Row], title: Row | None) -> bool:
    """Whether the first row is only a line drawn beside a title or the grid."""
    (number, cells), *others = rows
    if len(cells) < 3 or len(set(cells)) > 1 or (mark := cells[0]) not in _UNDERLINES:
        return False
    grid = [other for _, other in others if MARKS.issuperset(other) and set(other) != {mark}]
    marks = {cell for other in grid for cell in other}
    if mark not in MARKS or (grid and title and len(cells) != len(grid[0])):
        return True
    beside_title = title is not None and abs(title[0] - number) == 1
    if mark in BLANKS and mark not in marks and not marks.isdisjoint(BLANKS):
        if title:
            return True  # The grid has another mark for its safe cells.
        raise FormatError.at(number, "this could be a line or a row: use one mark for the safe cells")
    # A title has lost its spaces here, so its underline may be a little longer.
    if title and beside_title and (mark in MINES or 0 <= len(cells) - len(title[1]) <= 3):
        raise FormatError.at(number, "this could underline the title or be a row: remove the title")
    return False
