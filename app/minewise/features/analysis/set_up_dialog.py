"""The analysis board's size, total and sides, or something to open on it."""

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
from minewise.features.analysis.documents import EditorDocument, document_of, open_document
from minewise.features.analysis.editor import Edges, Editor
from minewise.formats.contents import Contents
from minewise.formats.files import typed_path
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.new_game import Limits
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.ambiguous_grid import reading_dialog
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.number_field import NumberField
from minewise.ui.widgets.source_field import SourceField


class _Edge(StrEnum):
    UNKNOWN = "unknown"
    WALL = "wall"
    CUT = "cut"

    @classmethod
    def of(cls, partial_position: PartialPosition, side: Side) -> "_Edge":
        return (
            cls.UNKNOWN
            if side in partial_position.maybe_walls
            else cls.CUT
            if side in partial_position.cut
            else cls.WALL
        )


def _edges(sides: dict[Side, _Edge]) -> Edges:
    cut = frozenset(side for side in Side if sides[side] is not _Edge.WALL)
    return Edges(cut, frozenset(side for side in Side if sides[side] is _Edge.UNKNOWN))


class SetUpDialog(BaseScreen, ModalScreen[None]):
    """A form on the editor's draft. What it opens gets the sides chosen here, and goes to `on_opened`."""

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
        partial_position = (
            document
            if isinstance(document, PartialPosition)
            else PartialPosition(document.width, document.height, b"")
        )
        levels = {"Custom": None} | {name.title(): board for name, board in LEVELS.items()}
        self._level = Chooser("Level", levels, None)
        self._sizes = [
            NumberField("Width", document.width),
            NumberField("Height", document.height),
            NumberField("Mines", partial_position.mines),
        ]
        self._known = Chooser(
            "Total", {"known": True, "unknown": False}, partial_position.most_mines is not None
        )
        self._partial_position = partial_position
        self._sides = {
            side: Chooser(
                side.title(), {edge.value: edge for edge in _Edge}, _Edge.of(partial_position, side)
            )
            for side in Side
        }
        self._chosen_sides: set[Side] = set()
        """Those that the player has set in this form."""
        self._source = SourceField("Or open", "a code, link or file" if limits.files else "a code or link")
        self._error = Static(classes="error", markup=False)
        self._meaning = Static(
            "Past a cut side, the board goes on unseen. Past an unknown one, it may.", classes="meaning"
        )
        for widget in (self._known, self._sizes[2], *self._sides.values(), self._meaning):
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
        """Put walls at the unknown sides. Whoever gives a level or a total has the whole board."""
        for side, chooser in self._sides.items():
            if chooser.value is _Edge.UNKNOWN and side not in self._chosen_sides:
                chooser.choose(_Edge.WALL)

    def on_number_field_changed(self) -> None:
        self._level.choose(None)
        if self._sizes[2].has_focus:
            self._known.choose(self._sizes[2].value is not None)
            self._assume_whole_board()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._source.paste(event.text)

    def on_input_submitted(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if source := self._source.text:
            source = typed_path(source) if self._limits.files and "\n" not in source else source
            self.jobs.start(
                "load",
                lambda checkpoint: open_document(source, self._limits),
                self._opened,
                self._ask_or_show_error,
            )
            return
        width, height, mines = (field.value for field in self._sizes)
        edges = _edges({side: chooser.value for side, chooser in self._sides.items()})
        try:
            self._editor.set_up(width, height, mines if self._known.value else None, edges)
        except BoardError as error:
            self._show_error(error)
        else:
            self.action_back()

    def _opened(self, opened: tuple[EditorDocument, str]) -> None:
        if self.is_active:
            document, note = opened
            self._on_opened((document.map_position(self._as_on_the_form), note))
            self.action_back()

    def _as_on_the_form(self, partial_position: PartialPosition) -> PartialPosition:
        """Give an opened position the sides and the total that the player has changed on the form."""
        sides = {side: _Edge.of(partial_position, side) for side in Side}
        for side, chooser in self._sides.items():
            if side in self._chosen_sides or chooser.value is not _Edge.of(self._partial_position, side):
                sides[side] = chooser.value
        mines = self._sizes[2].value if self._known.value else None
        partial_position = partial_position.with_cut(*_edges(sides))
        return (
            partial_position
            if mines in (None, self._partial_position.most_mines)
            else replace(partial_position, mines=mines)
        )

    def _ask_or_show_error(self, error: MinewiseError) -> None:
        if isinstance(error, AmbiguousGrid) and self.is_active:
            self.app.push_screen(reading_dialog(error, self._open_reading))
        else:
            self._show_error(error)

    def _open_reading(self, contents: Contents) -> None:
        self.jobs.start("load", lambda _: document_of(contents, self._limits), self._opened, self._show_error)

    def _show_error(self, error: MinewiseError) -> None:
        self._error.update(f"✗ {error}")
