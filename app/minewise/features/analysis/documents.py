"""The documents that the analysis board edits, and the text in which they are stored.

There are two kinds. A `PositionDocument` holds what a player sees, and a `BoardDocument` holds mines that
were placed by hand. The editor and the screen use both through the `EditorDocument` interface.
"""

from __future__ import annotations

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar

from minewise.coach.words import counted
from minewise.dealing.redraw import redraw
from minewise.engine.board import Board
from minewise.engine.custom_board import OPEN, CustomBoard
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import COVERED, FLAG, MINE, is_open
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.solver.solution import solve


class Tool(StrEnum):
    """A brush that does something other than put one mark on one cell."""

    FILL = "fill"
    START = "start"
    WHY = "ask"


Brush = int | Tool
"""A mark to put on a cell, or a tool."""

DocumentContent = PartialPosition | CustomBoard
"""The engine's types that a document can wrap."""

_COVERED = bytes([COVERED])
_BRUSH_SYMBOLS: dict[Brush, str] = {COVERED: "■", FLAG: "⚑", MINE: "✹"}
_DIGITS = tuple("012345678")
_MINE_CHARACTERS = tuple("*xFM")
_COVERED_CHARACTERS = tuple(".#-_H")
_NUMBERS_IN_DESCRIPTION = 12


class EditorDocument(ABC):
    """A grid of marks that the analysis board can edit.

    Documents are immutable and compare by value: each edit returns a new one.
    """

    content: DocumentContent

    brushes: ClassVar[tuple[Brush, ...]]
    """The brushes that this kind of document offers, in the order in which they are shown."""
    footer_labels: ClassVar[Mapping[str, str]]
    """The footer's entries for this kind of document, by binding id."""
    has_mine_total: ClassVar[bool]
    """True if the player enters the number of mines, and False if it follows from the marks."""

    # Contents

    @property
    def width(self) -> int:
        return self.content.width

    @property
    def height(self) -> int:
        return self.content.height

    @property
    def grid(self) -> Board:
        """The geometry of the document's own cells, without any cells beyond its edges."""
        return Board(self.width, self.height, 0)

    @property
    def faces(self) -> bytes:
        """What each of the document's own cells shows."""
        return self.content.faces

    @property
    @abstractmethod
    def marks(self) -> bytes:
        """What the player has entered in each cell."""

    @property
    def start(self) -> int | None:
        """The cell that is marked as the first one to open, if there is one."""
        return None

    @property
    def known_cut_sides(self) -> frozenset[Side]:
        """The sides beyond which the board is known to continue."""
        return frozenset()

    @property
    def unsure(self) -> frozenset[int]:
        """The cells of a picture that could not be read, and that the player has yet to correct."""
        return frozenset()

    @property
    def usual_total(self) -> int | None:
        """The mine total that the player could confirm, because boards of this size usually have it."""
        return None

    @property
    def is_blank(self) -> bool:
        return set(self.marks) == {COVERED}

    # Presentation

    @property
    @abstractmethod
    def title(self) -> str:
        """A short summary, for the bar above the board."""

    @abstractmethod
    def describe(self) -> str:
        """Return a line by which the player can recognise the document in a list."""

    def brush_label(self, brush: Brush) -> str:
        return _BRUSH_SYMBOLS.get(brush, str(brush))

    def displayed(self) -> tuple[Board, bytes]:
        """Return the board and the faces to draw, including a line of unseen cells beyond each cut side."""
        return self.grid, self.faces

    def own_cell(self, displayed_board: Board, cell: int) -> int | None:
        """Convert a cell of the displayed board to a cell of the document. Return None for an unseen one."""
        return cell

    # Editing

    @abstractmethod
    def brush_for(self, character: str) -> Brush | None:
        """Return the brush that a typed character stands for, or None if it stands for none."""

    @abstractmethod
    def with_marks(self, marks: bytes) -> EditorDocument:
        """Return a copy with all its marks replaced."""

    def painted(self, cell: int, brush: Brush) -> EditorDocument:
        """Return the result of using a brush on a cell. A tool that does not apply changes nothing."""
        if isinstance(brush, Tool):
            return self
        marks = bytearray(self.marks)
        marks[cell] = brush
        return self.with_marks(bytes(marks))

    def cleared(self) -> EditorDocument:
        """Return a copy with every cell covered."""
        return self.with_marks(_COVERED * self.grid.cells)

    @abstractmethod
    def resized(self, width: int, height: int) -> EditorDocument:
        """Return a copy with rows and columns added or removed at the bottom and on the right."""

    @abstractmethod
    def with_walls_toggled(self) -> EditorDocument:
        """Return a copy whose unknown edges are walls or, if it has none, whose edges are all unknown."""

    def map_position(self, change: Callable[[PartialPosition], PartialPosition]) -> EditorDocument:
        """Return a copy with a change to the edges or the mine total, which only a position has.

        Any other document is returned unchanged.
        """
        return self

    def _resized_marks(self, width: int, height: int) -> bytes:
        marks = self.marks
        rows = [marks[first : first + self.width] for first in range(0, len(marks), self.width)]
        new_rows = [row[:width].ljust(width, _COVERED) for row in rows[:height]]
        return b"".join(new_rows).ljust(width * height, _COVERED)

    # Conversion

    @abstractmethod
    def counterpart(self, checkpoint: Checkpoint | None = None) -> EditorDocument:
        """Convert to the other kind of document: a position to a board that fits it, or the reverse."""

    @property
    def is_quick_to_convert(self) -> bool:
        """True if `counterpart` cannot fail or take long, so that it needs no background job."""
        return False

    @abstractmethod
    def practice_record(self, checkpoint: Checkpoint | None = None) -> Record:
        """Return a practice game that starts from this document. This can be slow."""

    def to_text(self) -> str:
        """Return the text under which the document is stored. `from_text` reads it back."""
        return json.dumps({"width": self.width, "marks": self.marks.hex(), **self._extra_stored_fields()})

    @abstractmethod
    def _extra_stored_fields(self) -> dict[str, object]:
        """Return the stored fields that only this kind of document has."""


@dataclass(frozen=True)
class PositionDocument(EditorDocument):
    """A position as a player sees it: numbers, flags and covered cells."""

    content: PartialPosition

    brushes = (Tool.WHY, COVERED, *range(9), FLAG, Tool.FILL)
    footer_labels: ClassVar[Mapping[str, str]] = {
        "hint": "why",
        "walls": "walls",
        "set_up": "size",
        "undo_edit": "undo",
        "lay_mines": "mines",
    }
    has_mine_total = True

    @property
    def marks(self) -> bytes:
        return self.content.faces

    @property
    def known_cut_sides(self) -> frozenset[Side]:
        return self.content.cut - self.content.maybe_walls

    @property
    def unsure(self) -> frozenset[int]:
        return self.content.unsure

    @property
    def usual_total(self) -> int | None:
        return self.content.usual_total

    @property
    def title(self) -> str:
        position = self.content
        size = f"{self.width}x{self.height}"
        if position.maybe_walls:
            return f"{size}, edges unknown"
        total = "? mines" if position.mines is None else counted(position.mines, "mine")
        return f"{size}, {total}, {'cut' if position.cut else 'walls'}"

    def describe(self) -> str:
        open_cells = counted(sum(map(is_open, self.faces)), "open cell")
        description = f"Position, {self.width}x{self.height} with {open_cells}"
        numbers = [str(face) for face in self.faces if 0 < face < COVERED]
        if numbers:
            description += f": {' '.join(numbers[:_NUMBERS_IN_DESCRIPTION])}"
        if len(numbers) > _NUMBERS_IN_DESCRIPTION:
            description += " ..."
        return description

    def displayed(self) -> tuple[Board, bytes]:
        if not self.content.cut:
            return super().displayed()
        view = self.content.shown_view()
        return view.board, view.faces

    def own_cell(self, displayed_board: Board, cell: int) -> int | None:
        return self.content.own_cell(displayed_board, cell)

    def brush_for(self, character: str) -> Brush | None:
        if character in _DIGITS:
            return int(character)
        if character in _MINE_CHARACTERS:
            return FLAG
        return COVERED if character in _COVERED_CHARACTERS else None

    def with_marks(self, marks: bytes) -> PositionDocument:
        unsure = frozenset(cell for cell in self.unsure if marks[cell] == COVERED)
        return PositionDocument(replace(self.content, faces=marks, unsure=unsure))

    def painted(self, cell: int, brush: Brush) -> EditorDocument:
        """Use a brush. Any mark settles an unsure cell, even the one that it already has."""
        if brush is Tool.FILL:
            return self._filled(cell)
        painted = super().painted(cell, brush)
        if isinstance(brush, Tool):
            return painted
        return painted.map_position(lambda position: replace(position, unsure=position.unsure - {cell}))

    def _filled(self, first: int) -> PositionDocument:
        """Flood the covered area around a cell with zeros, like the inside of an opening."""
        marks = bytearray(self.marks)
        neighbours = self.grid.neighbours
        pending = [first]
        while pending:
            cell = pending.pop()
            if marks[cell] == COVERED:
                marks[cell] = 0
                pending += neighbours(cell)
        return self.with_marks(bytes(marks))

    def cleared(self) -> EditorDocument:
        """Return a copy with every cell covered and every edge unknown."""
        return (
            super().cleared().map_position(lambda old: replace(old.with_unknown_edges(), unsure=frozenset()))
        )

    def resized(self, width: int, height: int) -> PositionDocument:
        faces = self._resized_marks(width, height)
        places = (divmod(cell, self.width) for cell in self.unsure)
        unsure = frozenset(row * width + column for row, column in places if row < height and column < width)
        return PositionDocument(replace(self.content, width=width, height=height, faces=faces, unsure=unsure))

    def with_walls_toggled(self) -> PositionDocument:
        position = self.content
        return PositionDocument(
            position.with_walls() if position.maybe_walls else position.with_unknown_edges()
        )

    def map_position(self, change: Callable[[PartialPosition], PartialPosition]) -> PositionDocument:
        return PositionDocument(change(self.content))

    @property
    def is_quick_to_convert(self) -> bool:
        return not is_open(min(self.faces))

    def counterpart(self, checkpoint: Checkpoint | None = None) -> BoardDocument:
        """Return a board that fits the numbers or, if no cell is open, one with a mine at each flag."""
        if self.is_quick_to_convert:
            marks = self.faces.replace(bytes([FLAG]), bytes([MINE]))
            return BoardDocument(CustomBoard(self.width, self.height, marks))
        return BoardDocument(self._deal_matching_board(checkpoint))

    def practice_record(self, checkpoint: Checkpoint | None = None) -> Record:
        return self._deal_matching_board(checkpoint).record

    def _deal_matching_board(self, checkpoint: Checkpoint | None) -> CustomBoard:
        """Return a puzzle with this position's open cells, on a random layout that fits their numbers."""
        if self.unsure:
            raise Refused("First correct the cells that could not be read.")
        if not self.content.has_odds:
            raise Refused(
                "For that, the board needs its mine total and walls all round. Set them under size."
            )
        odds = solve(self.content, checkpoint).odds
        if odds is None or not odds.exact:
            raise Refused("This position is too large to find a layout that fits it.")
        opened = frozenset(cell for cell, face in enumerate(self.faces) if is_open(face))
        layout = redraw(odds, {}, os.urandom(8).hex(), checkpoint)
        return CustomBoard.of(layout, opened, None)

    def _extra_stored_fields(self) -> dict[str, object]:
        position = self.content
        return {
            "mines": position.mines,
            "cut": sorted(position.cut),
            "maybe_walls": sorted(position.maybe_walls),
        } | ({"unsure": sorted(position.unsure)} if position.unsure else {})


@dataclass(frozen=True)
class BoardDocument(EditorDocument):
    """A board whose mines are placed by hand. It may have a starting cell, or cells that begin open."""

    content: CustomBoard

    brushes = (MINE, COVERED, OPEN, Tool.START)
    footer_labels: ClassVar[Mapping[str, str]] = {
        "share": "share",
        "set_up": "size",
        "undo_edit": "undo",
        "lay_mines": "solve",
    }
    has_mine_total = False

    @property
    def marks(self) -> bytes:
        return self.content.marks

    @property
    def start(self) -> int | None:
        return self.content.start

    @property
    def _mine_count(self) -> int:
        return self.content.layout.board.mines

    @property
    def title(self) -> str:
        return f"{self.width}x{self.height}, {counted(self._mine_count, 'mine')}"

    def describe(self) -> str:
        kind = "Puzzle" if self.content.opened else "Board"
        return f"{kind}, {self.width}x{self.height} with {counted(self._mine_count, 'mine')}"

    def brush_label(self, brush: Brush) -> str:
        return "open" if brush == OPEN else super().brush_label(brush)

    def brush_for(self, character: str) -> Brush | None:
        if character == "0":  # The mines decide the numbers, so the other digits are free to be counts.
            return OPEN
        if character in _MINE_CHARACTERS:
            return MINE
        return COVERED if character in _COVERED_CHARACTERS else None

    def with_marks(self, marks: bytes) -> BoardDocument:
        """Return a copy with new marks. It loses its start if that is now a mine, or if any cell is open."""
        start = self.start
        if start is not None and (marks[start] == MINE or OPEN in marks):
            start = None
        return BoardDocument(replace(self.content, marks=marks, start=start))

    def painted(self, cell: int, brush: Brush) -> EditorDocument:
        return self._with_start(cell) if brush is Tool.START else super().painted(cell, brush)

    def _with_start(self, cell: int) -> BoardDocument:
        """Set the starting cell and cover any open cells, because a board cannot have both."""
        if self.marks[cell] == MINE:
            raise Refused("A board cannot start on a mine.")
        marks = self.marks.replace(bytes([OPEN]), _COVERED)
        return BoardDocument(replace(self.content, marks=marks, start=cell))

    def resized(self, width: int, height: int) -> BoardDocument:
        start = None
        if self.start is not None:
            row, column = divmod(self.start, self.width)
            if row < height and column < width:
                start = row * width + column
        return BoardDocument(CustomBoard(width, height, self._resized_marks(width, height), start))

    def with_walls_toggled(self) -> EditorDocument:
        raise Refused("A board with mines placed on it always has walls at its edges.")

    def counterpart(self, checkpoint: Checkpoint | None = None) -> PositionDocument:
        """Return the position that a player would see first on this board."""
        if not self._mine_count:
            return PositionDocument(PartialPosition(self.width, self.height, self.faces))
        game = Game(self.content.record)
        if self.start is not None:
            game.apply(Event(0, Action.OPEN, self.start))
        return PositionDocument(PartialPosition.of(game.view))

    def practice_record(self, checkpoint: Checkpoint | None = None) -> Record:
        return self.content.record

    def _extra_stored_fields(self) -> dict[str, object]:
        return {"start": self.start}


def as_document(content: DocumentContent) -> EditorDocument:
    """Wrap a position or a custom board in the matching kind of document."""
    return PositionDocument(content) if isinstance(content, PartialPosition) else BoardDocument(content)


def blank(board: Board) -> PositionDocument:
    """Return a fully covered position. Its edges are unknown, as it may become only part of a board."""
    position = PartialPosition(board.width, board.height, _COVERED * board.cells, board.mines)
    return PositionDocument(position.with_unknown_edges())


def from_text(text: str) -> EditorDocument | None:
    """Return the document that a stored text holds, or None if the text is corrupt."""
    try:
        return _from_stored_fields(json.loads(text))
    except (ValueError, TypeError, KeyError, ZeroDivisionError, MinewiseError):
        return None


def _from_stored_fields(fields: dict[str, Any]) -> EditorDocument | None:
    marks = bytes.fromhex(fields["marks"])
    width = int(fields["width"])
    height = len(marks) // width
    if Board(width, height, 0).cells != len(marks):
        return None
    has_valid_start = "start" in fields and fields["start"] in (None, *range(len(marks)))
    if has_valid_start and set(marks) <= {OPEN, COVERED, MINE}:
        return BoardDocument(CustomBoard(width, height, marks, fields["start"]))
    if max(marks) > FLAG:
        return None
    mines = None if fields["mines"] is None else abs(int(fields["mines"]))
    cut = frozenset(map(Side, fields["cut"]))
    maybe_walls = cut & frozenset(map(Side, fields.get("maybe_walls", ())))
    unsure = frozenset(
        cell for cell in map(int, fields.get("unsure", ())) if marks[cell:][:1] == _COVERED and cell >= 0
    )
    position = PartialPosition(width, height, marks, mines, cut, maybe_walls, unsure)
    if "maybe_walls" not in fields and not cut and mines is None:
        # Up to database version 4, a position without a total was given walls that the player never chose.
        position = position.with_unknown_edges()
    return PositionDocument(position)
