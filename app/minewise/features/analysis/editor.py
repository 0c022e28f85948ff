"""Editing the analysis board, with undo and redo. What the player makes is kept as recent documents."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.custom_board import OPEN, CustomBoard
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, MINE, is_open
from minewise.features.analysis import documents
from minewise.features.analysis.documents import EditorDocument, marks_of, with_marks
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Refused
from minewise.storage.database import StorageError
from minewise.storage.documents import DocumentChange

_UNDO_STEPS = 500


class Tool(StrEnum):
    """A brush that is no face."""

    FILL = "fill"
    START = "start"
    WHY = "ask"


Brush = int | Tool
SKETCH_BRUSHES: tuple[Brush, ...] = (Tool.WHY, COVERED, *range(9), FLAG, Tool.FILL)
DESIGN_BRUSHES: tuple[Brush, ...] = (MINE, COVERED, OPEN, Tool.START)


class Edges(NamedTuple):
    """What a sketch says of its sides."""

    cut: frozenset[Side]
    maybe_walls: frozenset[Side]


class _Step(NamedTuple):
    """A draft that undo or redo goes to."""

    document: EditorDocument
    is_other_document: bool


class Editor:
    """A draft and its history. Its cells are the draft's own, without any unseen lines.

    An edit replaces the stored document that this editor wrote last. Anything else begins a new one.
    """

    def __init__(self, session: PlayerSession) -> None:
        self._autosaver = session.autosaver
        self._limits = session.limits
        self._stored_text: str | None = None
        self._undo: deque[_Step] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[_Step] = []
        self._in_stroke = False
        self._views: tuple[EditorDocument, EditorDocument] | None = None
        """The two drafts of the latest switch between a position and its mines."""
        self.document = next(self._stored_documents(), None) or documents.blank(session.current_kind.board)

    def recent(self) -> list[EditorDocument]:
        """Return the other stored drafts that have something on them, the latest first. This blocks."""
        others = (document for document in self._stored_documents() if document != self.document)
        return [document for document in others if set(marks_of(document)) != {COVERED}]

    def _stored_documents(self) -> Iterator[EditorDocument]:
        with suppress(StorageError):
            yield from filter(
                None, map(documents.from_text, self._autosaver.flushed_store().recent_documents())
            )

    @property
    def grid(self) -> Board:
        return Board(self.document.width, self.document.height, 0)

    @property
    def brushes(self) -> tuple[Brush, ...]:
        return SKETCH_BRUSHES if isinstance(self.document, PartialPosition) else DESIGN_BRUSHES

    def open(self, document: EditorDocument, *, keep: bool = True) -> None:
        """Go to another document. Without `keep`, it is stored only once it has been edited."""
        self._go_to(_Step(document, is_other_document=True), keep=keep)

    def open_pasted(self, document: EditorDocument) -> None:
        """Open a draft. If nothing is known of its edges, the sides that were cut here stay so."""
        if (
            isinstance(document, PartialPosition)
            and isinstance(self.document, PartialPosition)
            and document.maybe_walls
        ):
            document = document.with_cut(
                document.cut, document.maybe_walls - (self.document.cut - self.document.maybe_walls)
            )
        self.open(document)

    @property
    def other_view(self) -> EditorDocument | None:
        """The draft that this one was switched from or to, as long as it has not been edited."""
        if self._views and self.document in self._views:
            return self._views[1 - self._views.index(self.document)]
        return None

    def switch_view(self, document: EditorDocument) -> None:
        """Go from a position to its mines or back. Nothing stored changes."""
        self._views = self.document, document
        self.open(document, keep=False)

    def replace(self, document: EditorDocument) -> None:
        """Make an edit."""
        self._go_to(_Step(document, is_other_document=False))

    def _go_to(self, step: _Step, *, keep: bool = True) -> None:
        if step.document != self.document:
            self._undo.append(step._replace(document=self.document))
            self._redo.clear()
            self._show(step, keep=keep)
        self._in_stroke = False

    def paint(self, cell: int, brush: Brush, *, drags: bool = False) -> None:
        """Use a brush on a cell. A stroke that `drags` on is undone as one."""
        document = self.document
        marks = bytearray(marks_of(self.document))
        if brush is Tool.START and isinstance(document, CustomBoard):
            if marks[cell] == MINE:
                raise Refused("A board cannot start on a mine.")
            new: EditorDocument = replace(
                document, marks=document.marks.replace(bytes([OPEN]), bytes([COVERED])), start=cell
            )
        elif brush is Tool.FILL:
            new = with_marks(document, self._filled(marks, cell))
        elif isinstance(brush, int):
            marks[cell] = brush
            new = with_marks(document, bytes(marks))
        else:
            return
        self._in_stroke = self._in_stroke and drags
        if self._in_stroke:
            self._show(_Step(new, is_other_document=False))
        elif new != document:
            self.replace(new)
            self._in_stroke = True

    def brush_for(self, character: str) -> Brush | None:
        """The brush that a typed character stands for."""
        is_partial_position = isinstance(self.document, PartialPosition)
        if character in tuple("012345678"):
            return int(character) if is_partial_position else OPEN
        if character in tuple("*xFM"):
            return FLAG if is_partial_position else MINE
        return COVERED if character in tuple(".#-_H") else None

    def set_up(self, width: int | None, height: int | None, mines: int | None, edges: Edges) -> None:
        """Raises BoardError for a size or a total that cannot be."""
        is_whole = not edges.cut and isinstance(self.document, PartialPosition)
        self._limits.check(Board(width or 0, height or 0, (mines or 0) if is_whole else 0))
        document = documents.resized(self.document, width or 0, height or 0)
        if isinstance(document, PartialPosition):
            document = replace(document, mines=mines, cut=edges.cut, maybe_walls=edges.maybe_walls)
        is_smaller = document.width < self.document.width or document.height < self.document.height
        (self.open if is_smaller else self.replace)(document)

    def toggle_walls(self) -> None:
        """Accept walls at the sides that may be walls. If there are none, make all edges unknown."""
        if not isinstance(self.document, PartialPosition):
            raise Refused("A board with its mines always ends at its edges.")
        self.replace(
            self.document.with_walls() if self.document.maybe_walls else self.document.with_unknown_edges()
        )

    def clear(self) -> None:
        cleared = with_marks(self.document, bytes([COVERED]) * self.grid.cells)
        self.open(cleared.with_unknown_edges() if isinstance(cleared, PartialPosition) else cleared)

    def undo(self) -> None:
        if not self._undo:
            raise Refused("There is nothing to undo.")
        step = self._undo.pop()
        self._redo.append(step._replace(document=self.document))
        self._show(step)

    def redo(self) -> None:
        if not self._redo:
            raise Refused("There is nothing to redo.")
        step = self._redo.pop()
        self._undo.append(step._replace(document=self.document))
        self._show(step)

    def _show(self, step: _Step, *, keep: bool = True) -> None:
        self.document = step.document
        if step.is_other_document:
            self._stored_text = None
        if keep:
            change = DocumentChange(self._stored_text, documents.to_text(step.document))
            self._autosaver.save_document(change)
            self._stored_text = change.new

    def _filled(self, marks: bytearray, cell: int) -> bytes:
        """With zeros in the covered area around a cell, as an opening has them inside its numbers."""
        waiting = [] if is_open(marks[cell]) else [cell]
        neighbours = self.grid.neighbours
        while waiting:
            if marks[one := waiting.pop()] == COVERED:
                marks[one] = 0
                waiting += neighbours(one)
        return bytes(marks)
