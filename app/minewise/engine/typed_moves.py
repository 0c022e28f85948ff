"""Typed moves such as `2 3 F`, for plain mode and the app's prompt."""

from __future__ import annotations

import re

from minewise.engine.errors import MoveError
from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.engine.view import FLAG, OPENABLE, QUESTION, is_open


class PointlessMove(MoveError):
    """A well-formed move that would do nothing."""


def parse_move(text: str, game: Game) -> tuple[int, str]:
    """Parse a typed move, and return its cell and its letter: "F", "U", "C", or "" to open.

    Raise MoveError if the text is malformed or the cell is off the board.
    """
    parts = re.findall(r"-?\d+(?=[a-zA-Z]\s*$)|[^\s,]+", text)
    if len(parts) not in (2, 3):
        raise MoveError("a move is a row and a column, such as 2 3, and perhaps a letter")
    for name, part in zip(("row", "column"), parts, strict=False):
        if not re.fullmatch(r"-?\d{1,9}", part):
            raise MoveError(f"the {name} must be a whole number, not {part[:20]!a}")
    letter = parts[2].upper() if len(parts) == 3 else ""
    if letter not in ("", "F", "U", "C"):
        raise MoveError(f"the letter must be F, U or C, not {parts[2][:20]!a}")
    return game.board.cell_at(int(parts[0]), int(parts[1])), letter


def clicks_for(game: Game, cell: int, letter: str) -> list[Click]:
    """Return the clicks that carry out a typed move. Raise PointlessMove if it would do nothing."""
    face = game.faces[cell]
    place = "row {}, column {}".format(*game.board.place(cell))
    flag = Click(Action.FLAG, cell)
    if letter == "C":
        if not game.targets(Action.CHORD, cell):
            raise PointlessMove(f"Nothing to chord at {place}: {_why_no_chord(game, cell)}.")
        return [Click(Action.CHORD, cell)]
    if letter == "U":
        if face != FLAG:
            raise PointlessMove(f"There is no flag at {place}.")
        # With question marks on, the first click only turns the flag into a question mark.
        return [flag, flag] if game.question_marks else [flag]
    if letter == "F":
        if is_open(face):
            raise PointlessMove(f"A flag cannot go on an open cell: {place} is open.")
        if face == FLAG:
            raise PointlessMove(f"A flag is already set at {place}.")
        if game.out_of_flags:
            raise PointlessMove("The flags are used up: remove one first, with U.")
        return [flag, flag] if face == QUESTION else [flag]
    if is_open(face):
        raise PointlessMove(f"The cell at {place} is already open.")
    # A flag guards against accidental clicks. A typed move is deliberate, so it removes the flag first.
    open_cell = Click(Action.OPEN, cell)
    return [flag, open_cell] if face == FLAG else [open_cell]


def _why_no_chord(game: Game, cell: int) -> str:
    """Return the reason why a chord on `cell` has no targets."""
    face = game.faces[cell]
    around = [game.faces[other] for other in game.board.neighbours(cell)]
    if not is_open(face):
        return "it is not open"
    if not any(neighbour in OPENABLE for neighbour in around):
        return "it has no covered neighbour left"
    return f"its number is {face}, but the flags around it count {around.count(FLAG)}"
