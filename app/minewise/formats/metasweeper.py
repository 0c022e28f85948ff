"""Reading Metasweeper's `.board` files, which contain a layout, the player's view of it, or both."""

from __future__ import annotations

import re

from minewise.engine.board import Board
from minewise.engine.errors import BoardError
from minewise.engine.layout import Layout
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.grid.cells import cells_of_row
from minewise.formats.text import Line

_KIND = "a Metasweeper board"
_NUMBERS = {str(number): number for number in range(9)}
_VIEW_FACES = _NUMBERS | dict.fromkeys("u⬜?❓x@💣", COVERED) | dict.fromkeys("f🚩#❌", FLAG)
"""The face for each mark in [view]. Mines revealed by a loss become covered; wrong flags stay flags."""
_IS_MINE = dict.fromkeys(_NUMBERS, 0) | dict.fromkeys("*💣", 1)


def recognises(lines: list[Line]) -> bool:
    """Return True if the file signature appears in the first ten lines."""
    return any(re.match(r'"?#\s*MINESWEEPER-BOARD\b', line.text, re.IGNORECASE) for line in lines[:10])


def read(lines: list[Line]) -> Contents:
    sections: dict[str, list[Line]] = {"header": []}
    current = sections["header"]
    for number, text in lines:
        text = text.lower().strip(' ,;\t"')
        if name := re.fullmatch(r"\[(\w+)\]", text):
            current = sections.setdefault(name[1], [])
        elif not re.match(r"#\s.*[a-z]{3}|#$", text):  # A row may also begin with #, for a wrong flag.
            current.append(Line(number, text))
    board = _board(sections["header"])
    layout = view = None
    if "real" in sections:
        layout = Layout(board, _cells(sections["real"], board, _IS_MINE))
        if len(layout.mines) != board.mines:
            raise FormatError(f"its header gives {board.mines} mines, but [real] has {len(layout.mines)}")
    if "view" in sections:
        view = View(board, _cells(sections["view"], board, _VIEW_FACES))
    if not (layout or view):
        raise FormatError("it has neither a [real] nor a [view] section")
    if layout and view:
        for cell, face in enumerate(view.faces):
            if is_open(face) and (layout.is_mine[cell] or face != layout.numbers[cell]):
                raise FormatError("[view] contradicts [real] at row {}, column {}".format(*board.place(cell)))
    return Contents(_KIND, layout, view=view, no_layout="has no [real] section")


def _board(header: list[Line]) -> Board:
    """Return the board size and mine count stated in the header."""
    values = dict(
        re.findall(r"^(\w+)\s*:\s*([0-9]{1,9})$", "\n".join(text for _, text in header), re.MULTILINE)
    )
    try:
        return Board(int(values["columns"]), int(values["rows"]), int(values["mines"]))
    except KeyError as missing:
        raise FormatError(f"its header gives no number for {missing}") from None
    except BoardError as error:
        raise FormatError(str(error)) from None


def _cells(rows: list[Line], board: Board, meanings: dict[str, int]) -> bytes:
    """Return a section's cells as bytes, translating each mark with `meanings`."""
    if len(rows) != board.height:
        raise FormatError(f"a section has {len(rows)} rows, but the header says {board.height}")
    values: list[int] = []
    for number, text in rows:
        marks = cells_of_row(text[: 30 * board.width])
        if len(marks) != board.width:
            raise FormatError.at(number, f"its width is {len(marks)}, but the header says {board.width}")
        if unknown := next((mark for mark in marks if mark not in meanings), None):
            raise FormatError.at(number, f"{unknown!r} is not a valid mark in this section")
        values += map(meanings.__getitem__, marks)
    return bytes(values)
