"""The board and its changes in sentences, for a player who listens to plain mode with a screen reader."""

from itertools import groupby

from minewise.coach.words import counted
from minewise.engine.board import Board
from minewise.engine.view import COVERED, FLAG, HIT, QUESTION, is_open

_MAX_CELLS_LISTED = 8
_STATES = {0: "empty", COVERED: "covered", FLAG: "flagged", QUESTION: "marked with a question mark"}
_DIRECTIONS = {
    (-1, -1): "Above left",
    (-1, 0): "Above",
    (-1, 1): "Above right",
    (0, -1): "Left",
    (0, 1): "Right",
    (1, -1): "Below left",
    (1, 0): "Below",
    (1, 1): "Below right",
}


def name_cell(board: Board, cell: int) -> str:
    return "row {}, column {}".format(*board.place(cell))


def describe_opening(board: Board, before: bytes, after: bytes) -> str:
    """Return a sentence that says what a move opened, given the faces before and after it."""
    if HIT in after:
        return f"There was a mine at {name_cell(board, after.index(HIT))}."
    opened = [cell for cell, face in enumerate(after) if is_open(face) and not is_open(before[cell])]
    if not opened:
        return ""
    if len(opened) == 1:
        return f"Opened {name_cell(board, opened[0])}: it is {_state(after[opened[0]])}."
    if len(opened) <= _MAX_CELLS_LISTED:
        cells = "; ".join(f"{name_cell(board, cell)} is {_state(after[cell])}" for cell in opened)
        return f"Opened {len(opened)} cells: {cells}."
    rows, columns = zip(*map(board.place, opened), strict=True)
    area = f"{_span('row', min(rows), max(rows))} and {_span('column', min(columns), max(columns))}"
    return f"Opened {len(opened)} cells, in {area}."


def describe_cell(board: Board, faces: bytes, cell: int) -> str:
    """Return sentences on a cell, on how many covered cells and flags it touches, and on each neighbour."""
    row, column = board.place(cell)
    around = [faces[other] for other in board.neighbours(cell)]
    flags = around.count(FLAG)
    covered = sum(not is_open(face) for face in around) - flags
    sentences = [
        f"{name_cell(board, cell).capitalize()} is {_state(faces[cell])}.",
        f"It touches {counted(covered, 'covered cell')} and {counted(flags, 'flag')}.",
    ]
    for other in board.neighbours(cell):
        other_row, other_column = board.place(other)
        sentences.append(f"{_DIRECTIONS[other_row - row, other_column - column]}: {_state(faces[other])}.")
    return " ".join(sentences)


def describe_row(board: Board, faces: bytes, row: int) -> str:
    """Return a sentence that reads out a row, with equal neighbours taken together."""
    first = board.cell_at(row, 1)
    runs = []
    column = 1
    for face, run in groupby(faces[first : first + board.width]):
        length = len(list(run))
        runs.append(
            f"{_span('column', column, column + length - 1)} {'are' if length > 1 else 'is'} {_state(face)}"
        )
        column += length
    return f"Row {row}: {'; '.join(runs)}."


def _state(face: int) -> str:
    return _STATES.get(face, str(face))


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
