"""The example of the first lesson, which explains the game to someone who has never played.

Its position is fixed, since the pages need a number with eight neighbours, of which only one is covered.
"""

from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.phrase import cell_ref, number_ref, phrase
from minewise.engine.board import Board
from minewise.engine.view import COVERED, View

_ROWS = (
    "000000",
    "011111",
    "01....",
    "01....",
)
_BOARD = Board(6, 4, 3)
VIEW = View.of(_BOARD, bytes(COVERED if face == "." else int(face) for face in "".join(_ROWS)))
_CORNER_NUMBER = 7
_NEXT_NUMBER = 8
_MINE = 14
_SAFE = 15


class Page(NamedTuple):
    """A page of the example, with the cells that are flagged while it is shown."""

    annotation: Annotation
    flags: tuple[int, ...] = ()


def introduction_pages(summary: str) -> list[Page]:
    """Return pages on the goal, the numbers, a flag and a safe cell, and a last one that says `summary`."""
    covered = [cell for cell, face in enumerate(VIEW.faces) if face == COVERED]
    neighbours = dict.fromkeys(_BOARD.neighbours(_CORNER_NUMBER), Highlight.AREA)
    goal = Annotation(
        "Mines are hidden under some of the covered cells, which are lit here. You win by opening every "
        "cell that has no mine. If you open a mine, you lose.",
        dict.fromkeys(covered, Highlight.AREA),
    )
    number = Annotation(
        "A number counts the mines in the eight cells around it, its neighbours. Here they are lit around a "
        "1, so exactly one of them has a mine. An open cell with no number has no mine beside it.",
        neighbours | {_CORNER_NUMBER: Highlight.CLUE},
    )
    mine = Annotation(
        phrase(
            "Seven neighbours of {} are already open, so they have no mine. The eighth, {}, must have it.",
            number_ref(VIEW, _CORNER_NUMBER),
            cell_ref(_BOARD, _MINE),
        ),
        {_CORNER_NUMBER: Highlight.CLUE, _MINE: Highlight.MINE},
    )
    flag = Annotation(
        "A flag is your own note that a cell has a mine, so that you do not open it by mistake. A right "
        "click or a long press sets a flag, or removes it."
    )
    safe = Annotation(
        phrase(
            "The flag is beside {} too, so its one mine is found. Its other covered neighbour, {}, is safe "
            "to open.",
            number_ref(VIEW, _NEXT_NUMBER),
            cell_ref(_BOARD, _SAFE),
        ),
        {_NEXT_NUMBER: Highlight.CLUE, _SAFE: Highlight.SAFE},
    )
    flags = (_MINE,)
    return [
        Page(goal),
        Page(number),
        Page(mine),
        Page(flag, flags),
        Page(safe, flags),
        Page(Annotation(summary), flags),
    ]
