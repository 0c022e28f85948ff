"""Small documents that the tests of the documents and of the editor share."""

from minewise.engine.custom_board import CustomBoard
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED, FLAG, MINE
from minewise.features.analysis.documents import BoardDocument, PositionDocument

_MARKS = {".": COVERED, "*": MINE, "F": FLAG} | {str(number): number for number in range(9)}


def marks(rows):
    """Return the marks for rows of characters that are separated by spaces."""
    return bytes(_MARKS[character] for character in rows.replace(" ", ""))


def _size(rows):
    return len(rows.split()[0]), len(rows.split())


def board(rows, start=None):
    return BoardDocument(CustomBoard(*_size(rows), marks(rows), start))


def position(rows, mines=None, cut=()):
    return PositionDocument(PartialPosition(*_size(rows), marks(rows), mines, frozenset(cut)))


BOARD = board("*.. ...", start=5)
POSITION = position("F1. 11.", mines=1)
