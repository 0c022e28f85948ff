"""Renders an annotation for the screen, with letters and colours in place of coordinates."""

from __future__ import annotations

from typing import NamedTuple, assert_never

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.phrase import CellList, CellRef, NumberGroup, NumberRef, Part, StepBreak, StepNumber
from minewise.engine.board import Board
from minewise.engine.view import HIT

NAMED = "named"
"""The colour of a cell that the text refers to, but that the annotation does not highlight."""
STRUCK = "hit"
"""The colour of the mine that was hit."""

_LETTERS = "ABCDEGHJKLMNPQRTUVWYZ"
"""The alphabet without the letters that look like digits, or that mark cells on an ASCII board."""
_MAX_LETTERED = 3
"""The cells of a longer list get no letters, and are referred to by their colour."""
_ROW = 0
_COLUMN = 1
_SIDES = {
    (_COLUMN, 2): ("left", "right"),
    (_COLUMN, 3): ("left", "middle", "right"),
    (_ROW, 2): ("upper", "lower"),
    (_ROW, 3): ("upper", "middle", "lower"),
}
"""The words that tell equal numbers apart, by the axis on which they differ and how many there are."""


class Piece(NamedTuple):
    """A run of plain words, or a chip: a short label in the colour of the cell that it refers to."""

    text: str
    colour: str = ""


class CellLabeler:
    """An annotation as the screen shows it: the pieces of its text, and the board's letters and highlights.

    `step_break` is what to put before each numbered step of a proof.
    """

    def __init__(self, annotation: Annotation, board: Board, faces: bytes, *, step_break: str = " ") -> None:
        self._board = board
        self._faces = faces
        self._step_break = step_break
        self.highlights: dict[int, str] = dict(annotation.highlights)
        self.letters: dict[int, str] = {}
        """The letters to draw on the board: those that this page uses."""
        parts = annotation.phrase.parts
        refs = (ref for part in annotation.all_pages.parts + parts for ref in _lettered_refs(part))
        cells = list(dict.fromkeys(ref.cell for ref in refs))
        if not annotation.ranked:
            cells.sort()
        self._assigned = dict(zip(cells, _LETTERS, strict=False))
        """The letters of all the pages of the explanation."""
        self.pieces = [piece for part in parts for piece in self._render(part)]

    @property
    def text(self) -> str:
        """The text on screen, without its colours."""
        return "".join(piece.text for piece in self.pieces)

    def _render(self, part: Part) -> list[Piece]:
        match part:
            case str():
                return [Piece(part)]
            case CellRef():
                return [self._chip(part)]
            case CellList():
                return self._render_list(part)
            case NumberRef():
                return self._render_number(part)
            case NumberGroup():
                return [Piece("the "), Piece(" lit numbers ", Highlight.CLUE)]
            case StepNumber():
                # The no-break space keeps the label on the same line as its step.
                return [Piece(f"{part.number})\xa0")]
            case StepBreak():
                return [Piece(self._step_break)]
            case _:
                assert_never(part)

    def _chip(self, ref: CellRef, prefix: str = "") -> Piece:
        """Return a chip with the cell's letter, and put that letter on the board.

        Once the letters have run out, the chip shows the cell's coordinates.
        """
        cell = ref.cell
        if cell not in self._assigned and len(self._assigned) < len(_LETTERS):
            self._assigned[cell] = _LETTERS[len(self._assigned)]
        colour = self.highlights.setdefault(cell, NAMED)
        if cell not in self._assigned:
            return Piece(f" {prefix}{ref.plain} ", colour)
        self.letters[cell] = self._assigned[cell]
        return Piece(f" {prefix}{self._assigned[cell]} ", STRUCK if self._faces[cell] == HIT else colour)

    def _render_list(self, cells: CellList) -> list[Piece]:
        """Render a short list as "A, B and C", and a long one as a count and a colour."""
        if not _lettered_refs(cells):
            colour = self.highlights.get(cells.refs[0].cell, NAMED)
            symbol = " ✹ " if colour == Highlight.MINE else " ✓ "
            return [Piece(f"the {len(cells.refs)} cells lit "), Piece(symbol, colour)]
        first, *others = cells.refs
        pieces = [self._chip(first)]
        for ref in others:
            pieces += [Piece(" and " if ref == others[-1] else ", "), self._chip(ref)]
        return pieces

    def _render_number(self, number: NumberRef) -> list[Piece]:
        """Render a number and highlight it.

        If other numbers have the same value and highlight, tell it from them by its side ("the left 1"),
        or failing that by a letter.
        """
        cell = number.ref.cell
        self.highlights.setdefault(cell, Highlight.CLUE)
        face = self._faces[cell]
        colour = self.highlights[cell]
        same_colour = (other for other, highlight in self.highlights.items() if highlight == colour)
        alike = [self._board.place(other) for other in same_colour if self._faces[other] == face]
        chip = Piece(f" {face} ", colour)
        if len(alike) == 1:
            return [Piece(f"{number.article} "), chip]
        for axis in (_COLUMN, _ROW):
            lines = sorted({place[axis] for place in alike})
            sides = _SIDES.get((axis, len(alike)))
            if sides and len(lines) == len(alike):
                side = sides[lines.index(self._board.place(cell)[axis])]
                return [Piece(f"{number.article} {side} "), chip]
        return [Piece(f"{number.article} "), self._chip(number.ref, str(face))]


def _lettered_refs(part: Part) -> tuple[CellRef, ...]:
    """Return the references in a part that are always shown as letters."""
    if isinstance(part, CellRef):
        return (part,)
    if isinstance(part, CellList) and len(part.refs) <= _MAX_LETTERED:
        return part.refs
    return ()
