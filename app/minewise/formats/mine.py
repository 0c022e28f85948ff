"""Reading and writing JSMinesweeper's `.mine` files, which contain a position and sometimes a full layout."""

from __future__ import annotations

import re

from minewise.engine.board import Board
from minewise.engine.errors import BoardError
from minewise.engine.layout import Layout
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import BOMBS, cells_of_row, undecorated
from minewise.formats.grid.marks import can_be_zero
from minewise.formats.text import Line

_HEADER = re.compile(r'"?(\d{1,9})\s*x\s*(\d{1,9})\s*x\s*(\d{1,9})[\s,;"]*', re.IGNORECASE)
_MINES = frozenset("FOM?fom")
_NUMBERS = frozenset("012345678")
_COVERED = frozenset("Hh#")
_KNOWN = _MINES | _NUMBERS | _COVERED | {"."}
_KIND = "a .mine position"


def header_index(lines: list[Line]) -> int | None:
    """Return the index of the WIDTHxHEIGHTxMINES header line, or None if this is not a .mine file.

    Above a grid of `*` and `.`, such a line is only a title.
    """
    for index, line in enumerate(lines[:10]):
        if header := _HEADER.fullmatch(line.text):
            below = "".join(line.text for line in lines[index + 1 : index + 1 + min(255, int(header[2]))])
            is_a_grid = not set(undecorated(below)).isdisjoint("*" + BOMBS)
            if "x" in below.lower() + "".join(line.text for line in lines[:index]).lower():
                is_a_grid |= len(lines) - index - 1 != int(header[2])  # The header is a row, such as 1x2x1.
            return None if is_a_grid and "h" not in below.lower() else index
    return None


def read(lines: list[Line]) -> Contents:
    """Read a position, and its layout if every mine is marked. `lines` must start with the header."""
    header, *rest = lines
    try:
        board = Board(*map(int, re.findall(r"\d+", header.text)))
    except BoardError as error:
        raise FormatError.at(header.number, error) from None
    if len(rest) < board.height:
        raise FormatError.at(lines[-1].number, f"the file ends after {len(rest)} of {board.height} rows")
    marks: list[str] = []
    for line in rest[: board.height]:
        cells = cells_of_row(line.text[: 30 * board.width])
        if len(cells) != board.width:
            raise FormatError.at(line.number, f"its width is {len(cells)}, but the header says {board.width}")
        marks += cells
    for line in rest[board.height : board.height + 1]:
        cells = cells_of_row(line.text[: 30 * board.width])
        usual = {*_NUMBERS, *"HFM.", *marks}
        alike = sum(cell in usual for cell in cells)
        if (len(cells) == board.width and 2 * alike > len(cells)) or (alike == len(cells) and "H" in cells):
            raise FormatError.at(line.number, f"this is one row more than the header's {board.height}")
    marks = _with_standard_marks(marks, board, rest)
    # The Java program writes m for a mine and M for a flagged one.
    flags = "FOfoM" if "m" in marks else "FOfo"
    faces = bytes(int(mark) if mark in _NUMBERS else FLAG if mark in flags else COVERED for mark in marks)
    view = View(board, faces)

    layout = Layout.of(board.width, board.height, (cell for cell, mark in enumerate(marks) if mark in _MINES))
    if layout.board != board:
        reason = f"marks {layout.board.mines} of its {board.mines} mines, so it gives no layout"
    elif "#" in marks or "." in marks:
        reason = "has covered cells that may or may not be mines, so it gives no layout"
    elif any(is_open(face) and face != layout.numbers[cell] for cell, face in enumerate(faces)):
        reason = "has flags which contradict its numbers, so it gives no layout"
    else:
        return Contents(_KIND, layout, view=view)
    return Contents(_KIND, view=view, no_layout=reason)


def _with_standard_marks(marks: list[str], board: Board, rows: list[Line]) -> list[str]:
    """Replace dots that mean zero with 0, and an unknown mark with # if nothing else marks covered cells."""
    unknown = {mark.lower() for mark in marks if mark not in _KNOWN}
    has_covered = not _COVERED.isdisjoint(marks) or marks.count("?") > board.mines
    if (has_covered or unknown) and can_be_zero(".", marks, board):
        marks = ["0" if mark == "." else mark for mark in marks]
    if unknown and (has_covered or len(unknown) > 1 or "." in marks or unknown == {"9"}):
        rarest = min(sorted(set(marks) - _KNOWN), key=marks.count)
        cause = f"{rarest!r} is not a number, a covered cell (H), a flag (F) or a mine (M)"
        raise FormatError.at(rows[marks.index(rarest) // board.width].number, cause)
    return [mark if mark in _KNOWN else "#" for mark in marks]


def write(view: View, layout: Layout | None = None) -> str:
    """Return the view as a .mine file.

    If a layout is given, the file can also be read as a board: it shows the mines and omits wrong flags.
    """

    def mark(cell: int, face: int) -> str:
        if is_open(face):
            return str(face)
        if layout and not layout.is_mine[cell]:
            return "H"
        if face == FLAG:
            return "F"
        return "M" if layout else "H"

    board = view.board
    rows = board.rows("".join(mark(cell, face) for cell, face in enumerate(view.faces)))
    return "\n".join([f"{board.width}x{board.height}x{board.mines}", *rows]) + "\n"
