"""The dialog that sets the analysis board's size, mine total and edges, or opens a code or file on it."""

from collections.abc import Callable
from dataclasses import astuple, replace
from enum import StrEnum

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from minewise.engine.board import LEVELS
from minewise.engine.errors import BoardError, MinewiseError
from minewise.engine.partial_position import PartialPosition, Side
from minewise.features.analysis.documents import EditorDocument
from minewise.features.analysis.editor import Edges, Editor
from minewise.features.analysis.loading import document_of, open_document
from minewise.formats.contents import Contents
from minewise.formats.files import typed_path
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.new_game import Limits
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.ambiguous_grid import ambiguous_grid_dialog
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.form_fields import NumberField, SourceField


class _EdgeKind(StrEnum):
    """What lies past one side of a position. The values are the labels that the form shows."""

    UNKNOWN = "unknown"
    WALL = "wall"
    CUT = "cut"


def _edge_kind(position: PartialPosition, side: Side) -> _EdgeKind:
    if side in position.maybe_walls:
        return _EdgeKind.UNKNOWN
    if side in position.cut:
        return _EdgeKind.CUT
    return _EdgeKind.WALL


def _to_edges(kinds: dict[Side, _EdgeKind]) -> Edges:
    """Convert the form's choices to `Edges`, in which an unknown side also counts as cut."""
    cut = frozenset(side for side in Side if kinds[side] is not _EdgeKind.WALL)
    maybe_walls = frozenset(side for side in Side if kinds[side] is _EdgeKind.UNKNOWN)
    return Edges(cut, maybe_walls)


class SetUpDialog(BaseScreen, ModalScreen[None]):
    """A form that changes the editor's document, or opens another one.

    An opened document gets the edges and the total that were chosen here, and is passed to `on_opened`.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.NEW_GAME

    def __init__(
        self, editor: Editor, limits: Limits, on_opened: Callable[[tuple[EditorDocument, str]], None]
    ) -> None:
        super().__init__()
        self._editor = editor
        self._limits = limits
        self._on_opened = on_opened
        document = editor.document.content
        if isinstance(document, PartialPosition):
            position = document
        else:
            position = PartialPosition(document.width, document.height, b"")
        self._original = position
        """The position that the form was filled in from."""
        levels = {"Custom": None} | {name.title(): board for name, board in LEVELS.items()}
        self._level = Chooser("Level", levels, None)
        self._mines = NumberField("Mines", position.mines)
        self._sizes = [
            NumberField("Width", document.width),
            NumberField("Height", document.height),
            self._mines,
        ]
        self._known = Chooser("Total", {"known": True, "unknown": False}, position.most_mines is not None)
        kinds = {kind.value: kind for kind in _EdgeKind}
        self._sides = {side: Chooser(side.title(), kinds, _edge_kind(position, side)) for side in Side}
        self._chosen_sides: set[Side] = set()
        """The sides that the player has set explicitly in this form."""
        self._source = SourceField("Or open", "a code, link or file" if limits.files else "a code or link")
        self._error = Static(classes="error", markup=False)
        self._meaning = Static(
            "The board continues past a cut side, and may continue past an unknown one.", classes="meaning"
        )
        for widget in (self._known, self._mines, *self._sides.values(), self._meaning):
            widget.display = isinstance(document, PartialPosition)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = "Size"
            rows = (
                self._level,
                *self._sizes,
                self._known,
                *self._sides.values(),
                self._meaning,
                self._source,
            )
            yield VerticalScroll(*rows, can_focus=False)
            with VerticalGroup(classes="foot"):
                yield self._error
                with Horizontal(classes="buttons"):
                    yield Button("OK", "primary", compact=True, action="screen.play")
                    yield Button("Cancel", compact=True, action="screen.back")

    def on_chooser_changed(self, message: Chooser.Changed) -> None:
        if message.chooser is self._level and self._level.value:
            for field, value in zip(self._sizes, astuple(self._level.value), strict=True):
                field.value = value
            self._known.choose(True)
            self._assume_whole_board()
        for side, chooser in self._sides.items():
            if message.chooser is chooser and chooser.has_focus:
                self._chosen_sides.add(side)

    def _assume_whole_board(self) -> None:
        """Turn unknown sides into walls, except those that the player has set.

        A player who gives a level or a mine total is presumably entering the whole board.
        """
        for side, chooser in self._sides.items():
            if chooser.value is _EdgeKind.UNKNOWN and side not in self._chosen_sides:
                chooser.choose(_EdgeKind.WALL)

    def on_number_field_changed(self, message: NumberField.Changed) -> None:
        self._level.choose(None)
        if message.field is self._mines:
            self._known.choose(self._mines.value is not None)
            self._assume_whole_board()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._source.paste(event.text)

    def on_input_submitted(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        """Open the code or file if one was entered. Otherwise apply the form to the current document."""
        if source := self._source.text:
            if self._limits.files and "\n" not in source:
                source = typed_path(source)
            self.jobs.start(
                "load",
                lambda checkpoint: open_document(source, self._limits),
                self._finish_opening,
                self._ask_or_show_error,
            )
            return
        width, height, mines = (field.value for field in self._sizes)
        edges = _to_edges({side: chooser.value for side, chooser in self._sides.items()})
        try:
            self._editor.set_up(width, height, mines if self._known.value else None, edges)
        except BoardError as error:
            self._show_error(error)
        else:
            self.action_back()

    def _finish_opening(self, opened: tuple[EditorDocument, str]) -> None:
        """Pass a loaded document and its note to `on_opened`, and close the dialog."""
        if self.is_active:
            document, note = opened
            self._on_opened((document.map_position(self._apply_form), note))
            self.action_back()

    def _apply_form(self, position: PartialPosition) -> PartialPosition:
        """Return an opened position with the sides and the total that the player changed on the form."""
        kinds = {side: _edge_kind(position, side) for side in Side}
        for side, chooser in self._sides.items():
            if side in self._chosen_sides or chooser.value is not _edge_kind(self._original, side):
                kinds[side] = chooser.value
        position = position.with_cut(*_to_edges(kinds))
        mines = self._mines.value if self._known.value else None
        if mines is None or mines == self._original.most_mines:
            return position
        return replace(position, mines=mines)

    def _ask_or_show_error(self, error: MinewiseError) -> None:
        """Ask which reading was meant if the text is ambiguous. Show any other error."""
        if isinstance(error, AmbiguousGrid) and self.is_active:
            self.app.push_screen(ambiguous_grid_dialog(error, self._open_reading))
        else:
            self._show_error(error)

    def _open_reading(self, contents: Contents) -> None:
        """Open the reading of an ambiguous grid that the player picked."""
        self.jobs.start(
            "load", lambda _: document_of(contents, self._limits), self._finish_opening, self._show_error
        )

    def _show_error(self, error: MinewiseError) -> None:
        self._error.update(f"✗ {error}")
