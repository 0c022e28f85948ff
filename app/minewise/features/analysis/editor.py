"""The analysis board's editor, with undo and redo, and the store that keeps its recent documents."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.partial_position import PartialPosition, Side
from minewise.features.analysis import documents
from minewise.features.analysis.documents import Brush, EditorDocument
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.documents import DocumentChange

_MAX_UNDO_STEPS = 500


class Edges(NamedTuple):
    """What is known about a position's sides. The fields mean the same as in `PartialPosition`."""

    cut: frozenset[Side]
    maybe_walls: frozenset[Side]


class DocumentStore:
    """The stored documents of the analysis board. This is all of the storage that the editor can reach."""

    def __init__(self, autosaver: Autosaver) -> None:
        self._autosaver = autosaver

    def load(self) -> Iterator[EditorDocument]:
        """Yield the readable documents, the most recently changed first. This blocks on the database."""
        try:
            texts = self._autosaver.flushed_store().recent_documents()
        except StorageError:
            return
        for text in texts:
            document = documents.from_text(text)
            if document is not None:
                yield document

    def save(self, document: EditorDocument, *, replacing: str | None) -> str:
        """Queue a document to be saved, in place of the stored text `replacing`. Return its own text."""
        text = document.to_text()
        self._autosaver.save_document(DocumentChange(replacing, text))
        return text


class _HistoryEntry(NamedTuple):
    """A state that undo or redo can restore."""

    document: EditorDocument
    is_other_document: bool
    """True if the step to it opens another document, and False if it is an edit."""


class Editor:
    """The current document with its undo history. Cells here are the document's own, never unseen ones.

    Each edit is saved in place of the version that this editor saved last. Opening a document starts a new
    entry in the store, so the previous one stays among the recent documents.
    """

    def __init__(self, store: DocumentStore, limits: Limits, default_board: Board) -> None:
        """Start on the latest stored document or, if there is none, on a blank `default_board`."""
        self._store = store
        self._limits = limits
        self._saved_text: str | None = None
        self._undo: deque[_HistoryEntry] = deque(maxlen=_MAX_UNDO_STEPS)
        self._redo: list[_HistoryEntry] = []
        self._in_stroke = False
        self._switched_pair: tuple[EditorDocument, EditorDocument] | None = None
        """The documents before and after the latest switch between a position and a board."""
        self.document: EditorDocument = next(store.load(), None) or documents.blank(default_board)

    def recent(self) -> list[EditorDocument]:
        """Return the other stored documents that are not blank, the latest first. This blocks."""
        return [other for other in self._store.load() if other != self.document and not other.is_blank]

    def open(self, document: EditorDocument, *, save: bool = True) -> None:
        """Switch to another document. If `save` is False, it is stored only once it has been edited."""
        self._push(_HistoryEntry(document, is_other_document=True), save=save)

    def open_pasted(self, document: EditorDocument) -> None:
        """Open a pasted document. Its unknown sides inherit the current document's cuts."""
        cut_sides = self.document.known_cut_sides

        def keep_cut_sides(position: PartialPosition) -> PartialPosition:
            return position.with_cut(position.cut, position.maybe_walls - cut_sides)

        self.open(document.map_position(keep_cut_sides))

    @property
    def other_view(self) -> EditorDocument | None:
        """The document that the current one was switched from or to, or None if it was edited since."""
        if self._switched_pair is None or self.document not in self._switched_pair:
            return None
        before, after = self._switched_pair
        return after if self.document == before else before

    def switch_view(self, document: EditorDocument) -> None:
        """Switch between a position and its board, without changing what is stored."""
        self._switched_pair = self.document, document
        self.open(document, save=False)

    def paint(self, cell: int, brush: Brush, *, dragging: bool = False) -> None:
        """Use a brush on a cell. With `dragging` it continues a stroke, which is undone in one step."""
        painted = self.document.painted(cell, brush)
        if not dragging:
            self._in_stroke = False
        if self._in_stroke:
            self._apply(_HistoryEntry(painted, is_other_document=False))
        elif painted != self.document:
            self._edit(painted)
            self._in_stroke = True

    def set_up(self, width: int | None, height: int | None, mines: int | None, edges: Edges) -> None:
        """Change the size and, for a position, the mine total and the edges.

        Raise BoardError if the size or the total is invalid. The total has to fit only if no side is cut.
        """
        old = self.document
        total_must_fit = old.has_mine_total and not edges.cut
        board = Board(width or 0, height or 0, (mines or 0) if total_must_fit else 0)
        self._limits.check(board)
        new = old.resized(board.width, board.height).map_position(
            lambda position: replace(position, mines=mines, cut=edges.cut, maybe_walls=edges.maybe_walls)
        )
        if new.width < old.width or new.height < old.height:
            self.open(new)  # Cells are lost, so the larger version stays among the recent documents.
        else:
            self._edit(new)

    def toggle_walls(self) -> None:
        """Turn the unknown edges into walls or, if there are none, make all edges unknown."""
        self._edit(self.document.with_walls_toggled())

    def accept_total(self) -> None:
        """Take the position for a whole board with the usual total of its size."""
        total = self.document.usual_total
        if total is None:
            raise Refused("There is no total to confirm. Set one under size.")
        self._edit(self.document.map_position(lambda position: position.with_total(total)))

    def clear(self) -> None:
        """Open an empty document of the same size and kind."""
        self.open(self.document.cleared())

    def undo(self) -> None:
        if not self._undo:
            raise Refused("There is nothing to undo.")
        entry = self._undo.pop()
        self._redo.append(entry._replace(document=self.document))
        self._apply(entry)

    def redo(self) -> None:
        if not self._redo:
            raise Refused("There is nothing to redo.")
        entry = self._redo.pop()
        self._undo.append(entry._replace(document=self.document))
        self._apply(entry)

    def _edit(self, document: EditorDocument) -> None:
        self._push(_HistoryEntry(document, is_other_document=False))

    def _push(self, entry: _HistoryEntry, *, save: bool = True) -> None:
        """Apply a change as a new undo step, unless it changes nothing."""
        if entry.document != self.document:
            self._undo.append(entry._replace(document=self.document))
            self._redo.clear()
            self._apply(entry, save=save)
        self._in_stroke = False

    def _apply(self, entry: _HistoryEntry, *, save: bool = True) -> None:
        self.document = entry.document
        if entry.is_other_document:
            self._saved_text = None
        if save:
            self._saved_text = self._store.save(entry.document, replacing=self._saved_text)
