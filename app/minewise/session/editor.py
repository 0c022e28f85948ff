"""Editing the analysis board, with undo and redo. The last draft is kept."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from minewise.engine.board import Board
from minewise.engine.design import OPEN, Design
from minewise.engine.sketch import Side, Sketch
from minewise.engine.view import COVERED, FLAG, MINE, is_open
from minewise.session import drafts
from minewise.session.drafts import Draft, marks_of, with_marks
from minewise.session.policy import Refused
from minewise.session.sitting import Sitting
from minewise.storage.database import StorageError
from minewise.storage.documents import DocumentChange

_UNDO_STEPS = 500


class Tool(StrEnum):
    """A brush that is no face."""

    FILL = "fill"
    START = "start"
    WHY = "why"


Brush = int | Tool
SKETCH_BRUSHES: tuple[Brush, ...] = (Tool.WHY, COVERED, *range(9), FLAG, Tool.FILL)
DESIGN_BRUSHES: tuple[Brush, ...] = (MINE, COVERED, OPEN, Tool.START)


class Editor:
    """A draft and its history. Its cells are the draft's own, without any unseen lines."""

    def __init__(self, sitting: Sitting, draft: Draft | None = None) -> None:
        self._autosaver, self._limits = sitting.autosaver, sitting.limits
        self._stored_text: str | None = None
        """What this editor stored last. It replaces nothing else, since another window may have that open."""
        latest = None
        with suppress(StorageError):
            latest = next(iter(self._autosaver.flushed_store().recent_documents()), None)
        self.draft = drafts.from_text(latest) or drafts.blank(sitting.kind_in_play.board)
        self._undo: deque[Draft] = deque(maxlen=_UNDO_STEPS)
        self._redo: list[Draft] = []
        self._in_stroke = False
        if draft:
            self.replace(draft)

    @property
    def grid(self) -> Board:
        return Board(self.draft.width, self.draft.height, 0)

    @property
    def brushes(self) -> tuple[Brush, ...]:
        return SKETCH_BRUSHES if isinstance(self.draft, Sketch) else DESIGN_BRUSHES

    def replace(self, draft: Draft) -> None:
        if draft != self.draft:
            self._undo.append(self.draft)
            self._redo.clear()
            self._show(draft)
        self._in_stroke = False

    def paint(self, cell: int, brush: Brush, *, drags: bool = False) -> None:
        """Use a brush on a cell. A stroke that `drags` on is undone as one."""
        draft, marks = self.draft, bytearray(marks_of(self.draft))
        if brush is Tool.START and isinstance(draft, Design):
            if marks[cell] == MINE:
                raise Refused("A board cannot start on a mine.")
            new: Draft = replace(
                draft, marks=draft.marks.replace(bytes([OPEN]), bytes([COVERED])), start=cell
            )
        elif brush is Tool.FILL:
            new = with_marks(draft, self._filled(marks, cell))
        elif isinstance(brush, int):
            marks[cell] = brush
            new = with_marks(draft, bytes(marks))
        else:
            return
        self._in_stroke = self._in_stroke and drags
        if self._in_stroke:
            self._show(new)
        elif new != draft:
            self.replace(new)
            self._in_stroke = True

    def brush_for(self, character: str) -> Brush | None:
        """The brush that a typed character stands for."""
        is_sketch = isinstance(self.draft, Sketch)
        if character in tuple("012345678"):
            return int(character) if is_sketch else OPEN
        if character in tuple("*x"):
            return FLAG if is_sketch else MINE
        return COVERED if character in tuple(".#-") else None

    def set_up(self, width: int | None, height: int | None, mines: int | None, cut: frozenset[Side]) -> None:
        """Raises BoardError for a size or a total that cannot be."""
        self._limits.check(
            Board(width or 0, height or 0, 0 if cut or isinstance(self.draft, Design) else mines or 0)
        )
        draft = drafts.resized(self.draft, width or 0, height or 0)
        self.replace(replace(draft, mines=mines, cut=cut) if isinstance(draft, Sketch) else draft)

    def clear(self) -> None:
        self.replace(with_marks(self.draft, bytes([COVERED]) * self.grid.cells))

    def undo(self) -> None:
        if not self._undo:
            raise Refused("There is nothing to undo.")
        self._redo.append(self.draft)
        self._show(self._undo.pop())

    def redo(self) -> None:
        if not self._redo:
            raise Refused("There is nothing to redo.")
        self._undo.append(self.draft)
        self._show(self._redo.pop())

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        change = DocumentChange(self._stored_text, drafts.to_text(draft))
        self._autosaver.save_document(change)
        self._stored_text = change.new

    def _filled(self, marks: bytearray, cell: int) -> bytes:
        """With zeros in the covered area around a cell, as an opening has them inside its numbers."""
        waiting, neighbours = [] if is_open(marks[cell]) else [cell], self.grid.neighbours
        while waiting:
            if marks[one := waiting.pop()] == COVERED:
                marks[one] = 0
                waiting += neighbours(one)
        return bytes(marks)
