"""The analysis board: any position with its proofs, or a board laid by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from minewise.coach.phrase import Phrase
from minewise.coach.words import sentence
from minewise.display import help_text
from minewise.display.tiles import MINE_IF_WALLS, SAFE_IF_WALLS
from minewise.engine.board import Board
from minewise.engine.custom_board import CustomBoard
from minewise.engine.errors import MinewiseError
from minewise.engine.gestures import MouseButton
from minewise.engine.partial_position import PartialPosition
from minewise.engine.record import Record
from minewise.engine.view import COVERED, FLAG, MINE, WRONG_FLAG, View, is_open
from minewise.features.analysis import documents
from minewise.features.analysis.analysis_controller import AnalysisController, PageReady
from minewise.features.analysis.brush_bar import BrushBar
from minewise.features.analysis.documents import EditorDocument
from minewise.features.analysis.editor import Brush, Editor, Tool
from minewise.features.analysis.set_up_dialog import SetUpDialog
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.new_game import under_rules
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.ambiguous_grid import reading_dialog
from minewise.ui.dialogs.choice import ChoiceDialog
from minewise.ui.keymap import footer
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice

_BRUSH_NAMES: dict[Brush, str] = {COVERED: "■", FLAG: "⚑", MINE: "✹"}
_LAST = footer(recent="recent", play_draft="play", clear="clear", help="help", back="exit")
_SKETCH_KEYS = footer(hint="why", walls="walls", set_up="size", undo_edit="undo", lay_mines="mines") + _LAST
_DESIGN_KEYS = footer(share_code="code", set_up="size", undo_edit="undo", lay_mines="solve") + _LAST


def _title(document: EditorDocument) -> str:
    size = f"{document.width}x{document.height}"
    if isinstance(document, CustomBoard):
        return f"{size}, {document.layout.board.mines} mines"
    if document.maybe_walls:
        return f"{size}, edges unknown"
    total = "?" if document.mines is None else document.mines
    return f"{size}, {total} mines, {'cut' if document.cut else 'walls'}"


class AnalysisScreen(BaseScreen):
    """An editor's draft on a board. Cells here are the grid's, which shows unseen lines as question marks."""

    CSS_PATH = stylesheet_path("parts")
    BINDINGS = keymap.ANALYSIS
    ABOUT = {"Analysis": help_text.ANALYSIS}

    def __init__(
        self,
        session: PlayerSession,
        document: EditorDocument | None = None,
        *,
        note: str = "",
        is_from_a_game: bool = False,
        doubt: AmbiguousGrid | None = None,
    ) -> None:
        """Open on `document`, with `note` shown beside it, or else on the last document.

        A position from a game can be had again, so it is stored only once it has been edited. `doubt` holds
        the possible readings of a file, for the player to choose from.
        """
        super().__init__()
        self._session = session
        self.editor = Editor(session)
        if document:
            self.editor.open(document, keep=not is_from_a_game)
        self._note = note
        self._doubt = doubt
        self._bar = BrushBar()
        self._key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self.board = BoardView(self._bar, self.grid, self.notices)
        self._analysis = AnalysisController(self.jobs, self.post_message)
        self._faces = b""
        self._stroke = list[Brush]()
        """The draft's as they are shown, and the brush of the button that is down, if one is."""
        self._stroke_end: int | None = None
        self._size_shown = (0, 0)
        self._wrapped = self._ended = False
        """Whether typing has just come to the start of a row, and whether it has passed the last cell."""

    def compose(self) -> ComposeResult:
        yield from (self.board, self._key_bar)

    def on_mount(self) -> None:
        self.grid.rulers = True
        self._show()
        if self._doubt:
            self._refuse(self._doubt)

    def on_screen_resume(self) -> None:
        self._stroke.clear()
        self._show()

    # From the editor and the analysis to the widgets

    def _show(self) -> None:
        document = self.editor.document
        board = self.editor.grid
        faces = document.faces
        if isinstance(document, PartialPosition) and document.cut:
            view = document.shown_view()
            board = view.board
            faces = view.faces
        if not self._faces or board != self.grid.board:
            self.board.show_board(board, faces, self._same_place_on(board))
            self._ended = self._wrapped = False
        if faces != self._faces:
            self.grid.highlights = {}
            self.grid.letters = {}
        self._faces = faces
        self.grid.start = document.start if isinstance(document, CustomBoard) else None
        self.board.show_faces(faces)
        names = [
            _BRUSH_NAMES.get(one, "open" if isinstance(document, CustomBoard) and one == 0 else str(one))
            for one in self.editor.brushes
        ]
        if names != self._bar.brushes:
            self._bar.brushes = names
            self._bar.chosen = 0
            self.grid.show_odds(())
        self._bar.title = _title(document)
        self._key_bar.keys = _DESIGN_KEYS if isinstance(document, CustomBoard) else _SKETCH_KEYS
        self._analysis.follow(document)

    def _same_place_on(self, board: Board) -> int:
        """Return the cell at which the cursor stays if only the edges have changed, or else the first."""
        row, column = self.grid.board.place(self.board.current_cell)
        document = self.editor.document
        stays = (
            self._size_shown == (document.width, document.height)
            and 1 <= row <= document.height
            and 1 <= column <= document.width
        )
        self._size_shown = document.width, document.height
        return board.cell_at(row, column) if stays else board.cell_at(1, 1)

    def on_page_ready(self, message: PageReady) -> None:
        (overview, solution, chances, if_walls) = message.findings
        (headline, annotation, example) = message.page
        faces = bytearray(example or self._faces)
        for cell in solution.safe if solution else ():
            faces[cell] = WRONG_FLAG if faces[cell] == FLAG else faces[cell]
        self.board.show_faces(faces)
        if solution and not example:
            self.grid.show_odds(chances, solution.view.numbers_around, exact=solution.exact)
        else:
            self.grid.show_odds(())
        note = f"\n{sentence(self._note)}" if self._note and message.page is overview else ""
        content = Phrase.of(annotation.phrase.map_words(self.controls.plain), note)
        # Without a focus, the board stays where the player has scrolled it.
        annotation = replace(annotation, content=content, focus=None)
        self.board.show_annotation(self.controls.markup(headline), annotation)
        if not example:
            marks = dict.fromkeys(if_walls.safe, SAFE_IF_WALLS) | dict.fromkeys(if_walls.mines, MINE_IF_WALLS)
            self.grid.highlights = {**marks, **self.grid.highlights}

    # Entering cells

    def _own(self, cell: int | None) -> int | None:
        document = self.editor.document
        return (
            document.own_cell(self.grid.board, cell)
            if isinstance(document, PartialPosition) and cell is not None
            else cell
        )

    def _paint(self, cell: int | None, brush: Brush, *, drags: bool = False) -> None:
        if brush is Tool.WHY:
            self._ask_why(cell, goes_on=not drags)
        elif (own := self._own(cell)) is not None:
            self._note = ""
            with self.attempt():
                self.editor.paint(own, brush, drags=drags)
            self._show()

    def _ask_why(self, cell: int | None, *, goes_on: bool = False) -> None:
        is_covered = cell is not None and self._own(cell) is not None and not is_open(self._faces[cell])
        if is_covered:
            self.notices.clear(Notice.REPLY)
        self._analysis.ask(cell if is_covered else None, goes_on=goes_on)

    def _move_to(self, own: int) -> None:
        grid = self.editor.grid
        self._ended = own >= grid.cells
        self.board.move_cursor(self.grid.board.cell_at(*grid.place(min(own, grid.cells - 1))))

    def _type(self, brush: Brush, way: int = 1) -> None:
        """Paint at the cursor and go on, or with a way of -1 go back and paint."""
        own = self._own(self.board.current_cell) or 0
        if way < 0:
            self._move_to(max(0, own - 1 + self._ended))
        elif self._ended:
            self.show_notice("That was the last cell. Move the cursor, or make the board larger under size.")
            return
        self._paint(self.board.current_cell, brush)
        if way > 0:
            self._move_to(own + 1)
        self._wrapped = way > 0 and (own + 1) % self.editor.document.width == 0

    def on_key(self, event: events.Key) -> None:
        character = event.character or ""
        is_command = character in self.active_bindings or (
            not character.isalpha() and event.key in self.active_bindings
        )
        if is_command:
            return
        if (brush := self.editor.brush_for(character)) is not None:
            event.stop().prevent_default()  # Or F would also count as f, under Caps Lock's rule.
            self._type(brush)
        elif character.isprintable() and character and event.key not in self.active_bindings:
            self.show_notice(f"{character} is not a cell, so nothing was typed. Use 0 to 8, # or F.")

    def action_type(self, character: str, way: int = 1) -> None:
        brush = self.editor.brush_for(character)
        self._type(COVERED if brush is None else brush, way)

    def action_next_row(self) -> None:
        """Go to the start of the next row, unless typing has just come to the start of this one."""
        width = self.editor.document.width
        if not self._wrapped:
            self._move_to(((self._own(self.board.current_cell) or 0) // width + 1) * width)
        self._wrapped = False

    def action_use(self, tool: str) -> None:
        if Tool(tool) in self.editor.brushes:
            self._paint(self.board.current_cell, Tool(tool))

    def action_step(self, down: int, right: int) -> None:
        grid = self.editor.grid
        self._wrapped = False
        self._move_to(grid.step(self._own(self.board.current_cell) or 0, down, right))
        self._ask_why(self.board.current_cell)

    def action_next_cell(self, way: int) -> None:
        own = self._own(self.board.current_cell) or 0
        following = View.of(self.editor.grid, self.editor.document.faces).next_on_frontier(own, way)
        self._move_to(own if following is None else following)
        self._ask_why(self.board.current_cell)

    def action_hint(self) -> None:
        if (
            self.controls.touch and Tool.WHY in self.editor.brushes
        ):  # So that the next tap asks, and is no edit.
            self._bar.chosen = self.editor.brushes.index(Tool.WHY)
        cell = self.board.current_cell
        self._analysis.ask(cell if self._own(cell) is not None else None, goes_on=True)

    def action_brush(self, number: int) -> None:
        self._bar.chosen = number

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        erases = message.button is MouseButton.RIGHT or message.ctrl
        self._stroke = [COVERED if erases else self.editor.brushes[self._bar.chosen]]
        self._paint(message.cell, self._stroke[0])
        self._stroke_end = message.cell
        self._ended = False

    def on_board_grid_button_released(self) -> None:
        self._stroke.clear()

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        if self._stroke and isinstance(self._stroke[0], int):
            start = self._stroke_end
            self._stroke_end = message.cell
            if (
                message.cell is not None
            ):  # A terminal reports only some of the cells that a fast drag crosses.
                for cell in self.grid.board.line(message.cell if start is None else start, message.cell):
                    self._paint(cell, self._stroke[0], drags=True)
        elif self.editor.brushes[self._bar.chosen] is Tool.WHY and not self.controls.touch:
            self._ask_why(message.cell)

    # The whole draft

    def action_edit(self, command: str) -> None:
        self._note = ""
        with self.attempt():
            editor = self.editor
            {"undo": editor.undo, "redo": editor.redo, "clear": editor.clear, "walls": editor.toggle_walls}[
                command
            ]()
        self._ended = False
        self._show()

    def action_set_up(self) -> None:
        self.app.push_screen(SetUpDialog(self.editor, self._session.limits, self._take))

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.replace("\r\n", "\n").replace("\r", "\n")
        self._load(lambda: documents.open_document(*documents.pasted_source(text, self._session.limits)))

    def _load(self, read: Callable[[], tuple[EditorDocument, str]]) -> None:
        self.jobs.start("load", lambda _: read(), self._take_pasted, self._refuse)

    def _take_pasted(self, opened: tuple[EditorDocument, str]) -> None:
        self.editor.open_pasted(opened[0])
        self._show_afresh(opened[1])

    def _take(self, opened: tuple[EditorDocument, str]) -> None:
        self.editor.open(opened[0])
        self._show_afresh(opened[1])

    def _show_afresh(self, note: str = "") -> None:
        self._note = note
        self._ended = False
        self.notices.clear(Notice.REPLY)
        self._show()
        self._analysis.show_findings()

    def _refuse(self, error: MinewiseError) -> None:
        if isinstance(error, AmbiguousGrid):
            limits = self._session.limits
            dialog = reading_dialog(
                error, lambda contents: self._load(partial(documents.document_of, contents, limits))
            )
            self.app.push_screen(dialog)
            return
        self.notices.show(
            Notice.REPLY, Content.styled("That did not work", "bold $warning"), sentence(str(error))
        )

    def action_recent(self) -> None:
        def offer(recent: list[EditorDocument]) -> None:
            if not recent:
                self.show_notice("There is nothing else yet. Positions and boards are kept as you make them.")
            elif self.is_active:
                options = list(map(documents.describe, recent))
                dialog = ChoiceDialog(
                    "Recent", "The latest is first.", options, lambda n: self._take((recent[n], ""))
                )
                self.app.push_screen(dialog)

        self.jobs.start("load", lambda _: self.editor.recent(), offer, self._refuse)

    def action_lay_mines(self) -> None:
        """Go from a position to a layout that fits it, or from a board to what a player sees of it."""
        document = self.editor.document
        if other := self.editor.other_view:
            self._switch_view(other)
        elif isinstance(document, CustomBoard):
            self.jobs.start("load", lambda _: documents.as_seen(document), self._switch_view, self._refuse)
        elif is_open(min(document.faces)):
            self.jobs.start("load", partial(documents.dealt_for, document), self._switch_view, self._refuse)
        else:
            self._switch_view(
                CustomBoard(
                    document.width, document.height, document.faces.replace(bytes([FLAG]), bytes([MINE]))
                )
            )

    def _switch_view(self, document: EditorDocument) -> None:
        self.editor.switch_view(document)
        self._show_afresh()

    def _with_record(self, use: Callable[[Record], object]) -> None:
        document = self.editor.document
        self.jobs.start(
            "load",
            partial(documents.record_of, document),
            lambda it: self.is_active and use(it),
            self._refuse,
        )

    def action_play_draft(self) -> None:
        with self.attempt("play_draft") as confirmed:
            self._session.confirm_leaving(Question.OTHER_GAME, confirmed)
            settings = self._session.settings
            self._with_record(lambda it: self.post_message(messages.GameRequested(under_rules(it, settings))))

    def action_share(self, what: messages.Shared) -> None:
        self._with_record(lambda record: self.post_message(messages.ShareRequested(what, record)))
