"""The coach's words as the screen shows them: letters and colours in place of coordinates."""

from __future__ import annotations

import re
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.words import PLACE
from minewise.engine.board import Board
from minewise.engine.view import HIT

NAMED = "named"
STRUCK = "hit"
"""The colours of a named cell that the coach did not light, and of the mine that was hit."""

_LETTERS = "ABCDEGHJKLMNPQRTUVWYZ"
"""Without those that look like a digit, or are marks in ASCII."""
_AT = r"\(\d+,\d+\)"
_REFERENCE = re.compile(
    rf"""(?P<the>[Tt]he)\ (?P<digit>\d)\ at\ {_AT}
    | (?P<numbers>the\ numbers\ at\ {_AT}(?:(?:,|\ and)\ {_AT})+
        | \d+\ numbers\ in\ rows?\ \d+(?:\ to\ \d+)?,\ columns?\ \d+(?:\ to\ \d+)?)
    | (?P<many>(?:{_AT},\ ){{2,}}{_AT}\ and\ {_AT})
    | {_AT}""",
    re.VERBOSE,
)
_SIDES = {(1, 2): ("left", "right"), (1, 3): ("left", "middle", "right")}
_SIDES |= {(0, 2): ("upper", "lower"), (0, 3): ("upper", "middle", "lower")}


class Piece(NamedTuple):
    """Some words, or a chip in the colour of the cell that it stands for."""

    text: str
    colour: str = ""


class CellLabeler:
    """A remark on a board: the pieces of its text, and the letters and lights that they point at."""

    def __init__(self, annotation: Annotation, board: Board, faces: bytes) -> None:
        self._board = board
        self._faces = faces
        self.highlights: dict[int, str] = dict(annotation.highlights)
        self.letters: dict[int, str] = {}
        whole = _REFERENCE.finditer(f"{annotation.whole} {annotation.text}")
        named = dict.fromkeys(self._cells(found)[0] for found in whole if found.lastgroup is None)
        self._names = dict(zip(named if annotation.ranked else sorted(named), _LETTERS, strict=False))
        self.pieces: list[Piece] = []
        done = 0
        for found in _REFERENCE.finditer(annotation.text):
            self.pieces += [Piece(annotation.text[done : found.start()]), *self._pieces(found)]
            done = found.end()
        self.pieces.append(Piece(annotation.text[done:]))

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def _cells(self, found: re.Match[str]) -> list[int]:
        return [self._board.cell_at(int(row), int(column)) for row, column in PLACE.findall(found[0])]

    def _pieces(self, found: re.Match[str]) -> list[Piece]:
        cells = self._cells(found)
        if found["digit"]:
            return self._number(found["the"], cells[0])
        if found["numbers"]:
            return [Piece("the "), Piece(" lit numbers ", Highlight.CLUE)]
        if found["many"]:
            kind = self.highlights.get(cells[0], NAMED)
            return [
                Piece(f"the {len(cells)} cells lit "),
                Piece(" ✹ " if kind == Highlight.MINE else " ✓ ", kind),
            ]
        return [self._chip(cells[0])]

    def _chip(self, cell: int, before: str = "") -> Piece:
        """A cell's letter, which the board then shows too. Once letters run out, it is its place."""
        if cell not in self._names and len(self._names) < len(_LETTERS):
            self._names[cell] = _LETTERS[len(self._names)]
        colour = self.highlights.setdefault(cell, NAMED)
        if cell not in self._names:
            return Piece(" {}({},{}) ".format(before, *self._board.place(cell)), colour)
        self.letters[cell] = self._names[cell]
        return Piece(f" {before}{self._names[cell]} ", STRUCK if self._faces[cell] == HIT else colour)

    def _number(self, the: str, cell: int) -> list[Piece]:
        """A lit number, told from those of the same value by its side, or else by a letter."""
        self.highlights.setdefault(cell, Highlight.CLUE)
        face = self._faces[cell]
        alike = [self._board.place(other) for other in self.highlights if self._faces[other] == face]
        chip = Piece(f" {face} ", self.highlights[cell])
        if len(alike) == 1:
            return [Piece(f"{the} "), chip]
        for axis in sorted((1, 0), key=lambda axis: -len({place[axis] for place in alike})):
            lines = sorted({place[axis] for place in alike})
            if len(lines) == len(alike) and (sides := _SIDES.get((axis, len(alike)))):
                return [Piece(f"{the} {sides[lines.index(self._board.place(cell)[axis])]} "), chip]
        return [Piece(f"{the} "), self._chip(cell, str(face))]
