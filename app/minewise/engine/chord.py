"""The chord rule, shared by games, mouse gestures and training puzzles.

A chord is a click on an open number. If exactly that many of its neighbours are flagged, the chord opens
all its other covered neighbours.
"""

from __future__ import annotations

from minewise.engine.board import Board
from minewise.engine.record import Action
from minewise.engine.view import FLAG, OPENABLE, is_open


def chord_targets(board: Board, faces: bytes | bytearray, cell: int) -> list[int]:
    """Return the cells that a chord on `cell` opens, or an empty list if it opens none.

    Flags are trusted, so a wrong flag makes the chord open a mine. A question mark counts as covered.
    """
    if not is_open(faces[cell]):
        return []
    neighbours = board.neighbours(cell)
    flags = sum(faces[neighbour] == FLAG for neighbour in neighbours)
    if flags != faces[cell]:
        return []
    return [neighbour for neighbour in neighbours if faces[neighbour] in OPENABLE]


def flag_chord_targets(board: Board, faces: bytes | bytearray, cell: int) -> list[int]:
    """Return a number's unflagged covered neighbours if the number says that all are mines, or else none."""
    covered = [neighbour for neighbour in board.neighbours(cell) if not is_open(faces[neighbour])]
    if len(covered) != faces[cell]:
        return []
    return [neighbour for neighbour in covered if faces[neighbour] != FLAG]


def open_or_chord(faces: bytes | bytearray, cell: int | None) -> Action:
    """Return what a request to open `cell` means: CHORD if the cell is already open, otherwise OPEN."""
    if cell is not None and is_open(faces[cell]):
        return Action.CHORD
    return Action.OPEN
