"""The analysis board's screen, which edits a position and shows its proofs, or edits a custom board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from minewise.coach.annotation import Highlight
from minewise.coach.phrase import Phrase
from minewise.coach.words import sentence
from minewise.display import help_text
from minewise.display.cell_appearance import MINE_IF_WALLS, SAFE_IF_WALLS
from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.gestures import MouseButton
from minewise.engine.record import Record
from minewise.engine.view import COVERED, FLAG, WRONG_FLAG, View, is_open
from minewise.features.analysis import documents, loading
from minewise.features.analysis.analysis_controller import AnalysisController, PageReady
from minewise.features.analysis.brush_bar import BrushBar
from minewise.features.analysis.documents import Brush, DocumentContent, EditorDocument, Tool
from minewise.features.analysis.editor import DocumentStore, Editor
from minewise.features.analysis.set_up_dialog import SetUpDialog
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.new_game import Limits, with_player_rules
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question
from minewise.session.share_options import Shareable
from minewise.ui import keymap, messages
from minewise.ui.base_screen import stylesheet_path
from minewise.ui.board_screen import BoardScreen
from minewise.ui.dialogs.ambiguous_grid import ambiguous_grid_dialog
from minewise.ui.dialogs.choice import ChoiceDialog
from minewise.ui.keymap import footer
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice

_COMMON_FOOTER = footer(play_draft="play", palette="commands", help="help", back="exit")
_TOUCH_FOOTER = footer(recent="recent", clear="clear")
"""Rare commands, which a touch screen cannot reach through the palette."""


class AnalysisScreen(BoardScreen):
    """Shows an editor's document on a board, and turns keys and clicks into edits and questions.

    The displayed grid has a line of question marks beyond each cut side, so its cells are numbered
    differently from the document's. Here a `cell` belongs to the grid, and an `own_cell` to the document.
    """

    CSS_PATH = stylesheet_path("parts")
    BINDINGS = keymap.ANALYSIS
    TAKES_PICTURES = True
    ABOUT = {"Analysis": help_text.ANALYSIS}

    def __init__(
        self,
        editor: Editor,
        limits: Limits,
        *,
        confirm_leaving: Callable[[bool], None],
        apply_rules: Callable[[Record], Record],
        note: str = "",
        ambiguity: AmbiguousGrid | None = None,
        picture: bytes = b"",
    ) -> None:
        """Create the screen.

        `confirm_leaving` is told whether the player has confirmed, and raises NeedsConfirmation if a running
        game may not be abandoned yet. `apply_rules` gives a practice game the player's current rules.
        `note` is shown beside the document. `ambiguity` holds the possible readings of a file, for the
        player to choose from. `picture` is an uploaded screenshot to read.
        """
        super().__init__()
        self.editor = editor
        self._limits = limits
        self._confirm_leaving = confirm_leaving
        self._apply_rules = apply_rules
        self._note = note
        self._ambiguity = ambiguity
        self._picture = picture
        self._brush_bar = BrushBar()
        self._key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self.board = BoardView(self._brush_bar, self.grid, self.notices)
        self._analysis = AnalysisController(self.jobs, self.post_message)
        self._faces = b""
        """The document's faces as they are displayed, including the unseen cells."""
        self._stroke_brush: Brush | None = None
        """The brush in use while a mouse button is held down."""
        self._stroke_end: int | None = None
        self._size_shown = (0, 0)
        self._just_wrapped = False
        """True if typing has just moved the cursor to the start of the next row."""
        self._has_just_typed = False
        self._past_last_cell = False
        """True if the last cell has been typed, so that there is nowhere to type next."""

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._key_bar

    def on_mount(self) -> None:
        self.board.require_rulers(True)
        self._show_document()
        if self._ambiguity:
            self._handle_error(self._ambiguity)
        if self._picture:
            self._read_picture(partial(loading.open_uploaded_picture, self._picture, self._limits))
            self._picture = b""

    def on_screen_resume(self) -> None:
        self._stroke_brush = None
        self._show_document()

    # Showing the document and its analysis

    def _show_document(self) -> None:
        """Bring the widgets up to date with the editor, and have the document analysed."""
        document = self.editor.document
        board, faces = document.displayed()
        if not self._faces or board != self.grid.board:
            self.board.show_board(board, faces, self._cursor_cell_on(board))
            self._past_last_cell = False
            self._just_wrapped = False
        if faces != self._faces:
            self.grid.highlights = {}
            self.grid.letters = {}
        self._faces = faces
        self.grid.start = document.start
        self.board.show_faces(faces)
        labels = [document.brush_label(brush) for brush in document.brushes]
        if labels != self._brush_bar.brushes:
            self._brush_bar.brushes = labels
            self._brush_bar.chosen = 0
            self.grid.show_odds(())
        self._brush_bar.title = document.title
        rare = _TOUCH_FOOTER if self.controls.touch else ()
        confirm = footer(accept_total="confirm") if document.usual_total and not document.is_blank else ()
        self._key_bar.keys = confirm + footer(**document.footer_labels) + rare + _COMMON_FOOTER
        self._analysis.set_document(document)

    def _cursor_cell_on(self, board: Board) -> int:
        """Return the cursor's cell on a new board: the same place if only the edges changed, or the first."""
        row, column = self.grid.board.place(self.board.current_cell)
        document = self.editor.document
        keeps_place = (
            self._size_shown == (document.width, document.height)
            and 1 <= row <= document.height
            and 1 <= column <= document.width
        )
        self._size_shown = document.width, document.height
        return board.cell_at(row, column) if keeps_place else board.cell_at(1, 1)

    def on_page_ready(self, message: PageReady) -> None:
        overview, solution, chances, if_walls = message.findings
        headline, annotation, example = message.page
        faces = bytearray(example or self._faces)
        if solution:
            for cell in solution.safe:
                if faces[cell] == FLAG:
                    faces[cell] = WRONG_FLAG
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
            document = self.editor.document
            unsure = (self.grid.board.cell_at(*document.grid.place(cell)) for cell in document.unsure)
            self.grid.highlights = marks | dict(self.grid.highlights) | dict.fromkeys(unsure, Highlight.GUESS)

    # Editing cells

    @property
    def _selected_brush(self) -> Brush:
        return self.editor.document.brushes[self._brush_bar.chosen]

    def _own_cell(self, cell: int | None) -> int | None:
        """Convert a cell of the grid to a cell of the document. Return None for an unseen one."""
        return None if cell is None else self.editor.document.own_cell(self.grid.board, cell)

    def _own_cursor_cell(self) -> int:
        """Return the document's cell under the cursor, or its first cell if the cursor is outside it."""
        return self._own_cell(self.board.current_cell) or 0

    def _paint(self, cell: int | None, brush: Brush, *, dragging: bool = False) -> None:
        if brush is Tool.WHY:
            self._ask_why(cell, advance=not dragging)
        elif (own_cell := self._own_cell(cell)) is not None:
            self._note = ""
            with self.attempt():
                self.editor.paint(own_cell, brush, dragging=dragging)
            self._show_document()

    def _ask_why(self, cell: int | None, *, advance: bool = False) -> None:
        """Explain a covered cell. For any other cell, return to the overview."""
        is_read = self._own_cell(cell) not in (None, *self.editor.document.unsure)
        is_covered = cell is not None and is_read and not is_open(self._faces[cell])
        if is_covered:
            self.notices.clear(Notice.REPLY)
        self._analysis.ask(cell if is_covered else None, advance=advance)

    def _move_to(self, own_cell: int) -> None:
        """Move the cursor to a cell of the document, or to the last one if `own_cell` is past the end."""
        grid = self.editor.document.grid
        self._past_last_cell = own_cell >= grid.cells
        row, column = grid.place(min(own_cell, grid.cells - 1))
        self.board.move_cursor(self.grid.board.cell_at(row, column))

    def _type(self, brush: Brush, direction: int = 1) -> None:
        """Paint at the cursor and move forward or, with a direction of -1, move back and then paint."""
        own_cell = self._own_cursor_cell()
        if direction < 0:
            self._move_to(own_cell if self._past_last_cell else max(0, own_cell - 1))
        elif self._past_last_cell:
            self.show_notice("That was the last cell. Move the cursor, or make the board larger under size.")
            return
        self._paint(self.board.current_cell, brush)
        if direction > 0:
            self._move_to(own_cell + 1)
        self._has_just_typed = True
        self._just_wrapped = direction > 0 and (own_cell + 1) % self.editor.document.width == 0

    def type_key(self, event: events.Key) -> bool:
        """Type the cell that a character stands for, unless it is a command's key or begins a count."""
        character = event.character or ""
        document = self.editor.document
        bound = self.active_bindings.get(character if character.isalpha() else event.key)
        # Vim's 0 jumps to the edge elsewhere, but here there would be no other way to type a zero.
        if bound and (bound.binding.id, character) != ("left_edge", "0"):
            return False
        if (brush := document.brush_for(character)) is not None:
            self._type(brush)
            return True
        is_count = character.isdecimal() and document.brush_for("1") is None
        if is_count or event.key in self.active_bindings or not (character and character.isprintable()):
            return False
        self.show_notice(f"{character} is not a cell, so nothing was typed. Use 0 to 8, # or F.")
        return True

    def action_type(self, character: str, direction: int = 1) -> None:
        brush = self.editor.document.brush_for(character)
        self._type(COVERED if brush is None else brush, direction)

    def action_next_row(self) -> None:
        """Move to the start of the next row, unless typing has just wrapped to the start of this one."""
        if not self._just_wrapped:
            width = self.editor.document.width
            row = self._own_cursor_cell() // width
            self._move_to((row + 1) * width)
        self._just_wrapped = False

    def action_use(self, tool: str) -> None:
        """Use a tool at the cursor, if this kind of document has it."""
        if Tool(tool) in self.editor.document.brushes:
            self._paint(self.board.current_cell, Tool(tool))

    @property
    def position(self) -> View:
        return View.of(self.editor.document.grid, self.editor.document.faces)

    @property
    def cursor(self) -> int:
        return self._own_cursor_cell()

    def move_cursor(self, cell: int) -> None:
        """Move to a cell of the document, and explain it."""
        self._has_just_typed = False
        self._just_wrapped = False
        self._move_to(cell)
        self._ask_why(self.board.current_cell)

    def move_and_play(self, cell: int, action: str) -> None:
        """Move to a cell, and then flag it or use the selected brush on it."""
        self.move_cursor(cell)
        brush = self.editor.document.brush_for("*") if action == "flag" else self._selected_brush
        if brush not in (None, Tool.WHY):
            self._paint(self.board.current_cell, brush)

    def action_next_cell(self, direction: int) -> None:
        """Go to the next or the previous unsure cell or, once there is none, along the frontier."""
        if unsure := sorted(self.editor.document.unsure)[::direction]:
            # Typing a correction moves the cursor on, perhaps onto the very cell that is next.
            passed = self.cursor - (self._has_just_typed and direction > 0)
            self._has_just_typed = False
            self._move_to(next((cell for cell in unsure if (cell - passed) * direction > 0), unsure[0]))
            self._analysis.show_findings()
        else:
            super().action_next_cell(direction)

    def action_hint(self) -> None:
        """Explain the cell at the cursor, or show the next step of its explanation."""
        brushes = self.editor.document.brushes
        if self.controls.touch and Tool.WHY in brushes:
            # The next tap should ask about a cell rather than edit it.
            self._brush_bar.chosen = brushes.index(Tool.WHY)
        cell = self.board.current_cell
        self._analysis.ask(cell if self._own_cell(cell) is not None else None, advance=True)

    def action_brush(self, index: int) -> None:
        self._brush_bar.chosen = index

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        erases = message.button is MouseButton.RIGHT or message.ctrl
        self._stroke_brush = COVERED if erases else self._selected_brush
        self._paint(message.cell, self._stroke_brush)
        self._stroke_end = message.cell
        self._past_last_cell = False

    def on_board_grid_button_released(self) -> None:
        self._stroke_brush = None

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        if isinstance(self._stroke_brush, int):
            self._extend_stroke(message.cell, self._stroke_brush)
        elif self._selected_brush is Tool.WHY and not self.controls.touch:
            self._ask_why(message.cell)

    def _extend_stroke(self, end: int | None, mark: int) -> None:
        """Paint a line to `end`. A terminal reports only some of the cells that a fast drag crosses."""
        start = self._stroke_end
        self._stroke_end = end
        if end is not None:
            for cell in self.grid.board.line(end if start is None else start, end):
                self._paint(cell, mark, dragging=True)

    # Commands on the whole document

    def action_edit(self, command: str) -> None:
        """Run one of the editor's commands: undo, redo, clear, walls or total."""
        editor = self.editor
        commands = {
            "undo": editor.undo,
            "redo": editor.redo,
            "clear": editor.clear,
            "walls": editor.toggle_walls,
            "total": editor.accept_total,
        }
        self._note = ""
        with self.attempt():
            commands[command]()
        self._past_last_cell = False
        self._show_document()

    def action_set_up(self) -> None:
        self.app.push_screen(SetUpDialog(self.editor, self._limits, self._open))

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.replace("\r\n", "\n").replace("\r", "\n")
        self._load(partial(loading.open_pasted_text, text, self._limits))

    def action_paste_picture(self) -> None:
        self._read_picture(partial(loading.open_clipboard_picture, self._limits))

    def _read_picture(self, read: Callable[[], tuple[EditorDocument, str]]) -> None:
        self.show_notice("Reading the picture...")
        self._load(read)

    def _load(self, read: Callable[[], tuple[EditorDocument, str]]) -> None:
        """Read a document in the background, and open it as a pasted one."""
        self.jobs.start("load", lambda _: read(), self._open_pasted, self._handle_error)

    def _open_pasted(self, opened: tuple[EditorDocument, str]) -> None:
        document, note = opened
        self.editor.open_pasted(document)
        self._show_new_document(note)

    def _open(self, opened: tuple[EditorDocument, str]) -> None:
        document, note = opened
        self.editor.open(document)
        self._show_new_document(note)

    def _show_new_document(self, note: str = "") -> None:
        self._note = note
        self._past_last_cell = False
        self.notices.clear(Notice.REPLY)
        self._show_document()
        self._analysis.show_findings()

    def _handle_error(self, error: MinewiseError) -> None:
        """Show an error or, if a grid can be read in several ways, let the player choose one."""
        if isinstance(error, AmbiguousGrid):
            dialog = ambiguous_grid_dialog(
                error, lambda contents: self._load(partial(loading.document_of, contents, self._limits))
            )
            self.app.push_screen(dialog)
            return
        self.notices.show(
            Notice.REPLY, Content.styled("That did not work", "bold $warning"), sentence(str(error))
        )

    def action_recent(self) -> None:
        self.jobs.start("load", lambda _: self.editor.recent(), self._offer_recent, self._handle_error)

    def _offer_recent(self, recent: list[EditorDocument]) -> None:
        if not recent:
            self.show_notice("There are no other positions or boards yet. They are saved as you make them.")
        elif self.is_active:
            options = [document.describe() for document in recent]
            dialog = ChoiceDialog(
                "Recent", "The latest is first.", options, lambda index: self._open((recent[index], ""))
            )
            self.app.push_screen(dialog)

    def action_lay_mines(self) -> None:
        """Switch from a position to a layout that fits it, or from a board to what a player sees of it."""
        document = self.editor.document
        if other := self.editor.other_view:
            self._switch_view(other)
        elif document.is_quick_to_convert:
            self._switch_view(document.counterpart())
        else:
            self.jobs.start("load", document.counterpart, self._switch_view, self._handle_error)

    def _switch_view(self, document: EditorDocument) -> None:
        self.editor.switch_view(document)
        self._show_new_document()

    def _with_practice_record(self, use: Callable[[Record], object]) -> None:
        """Make the document's practice game in the background, then use it if this screen is in front."""

        def deliver(record: Record) -> None:
            if self.is_active:
                use(record)

        self.jobs.start("load", self.editor.document.practice_record, deliver, self._handle_error)

    def action_play_draft(self) -> None:
        """Start a practice game from the document."""
        with self.attempt("play_draft") as confirmed:
            self._confirm_leaving(confirmed)
            self._with_practice_record(
                lambda record: self.post_message(messages.GameRequested(self._apply_rules(record)))
            )

    def action_share(self, option: str = "") -> None:
        def share(record: Record) -> None:
            self.post_message(messages.ShareRequested(Shareable(Game(record), was_played=False), option))

        self._with_practice_record(share)


def open_analysis(
    session: PlayerSession,
    document: DocumentContent | None = None,
    *,
    note: str = "",
    is_from_a_game: bool = False,
    ambiguity: AmbiguousGrid | None = None,
    picture: bytes = b"",
) -> AnalysisScreen:
    """Create the analysis screen on a position or a custom board, or else on the latest stored document.

    A position from a game can be fetched again, so it is stored only once it has been edited.
    """
    editor = Editor(DocumentStore(session.autosaver), session.limits, session.current_header.board)
    if document is not None:
        editor.open(documents.as_document(document), save=not is_from_a_game)
    return AnalysisScreen(
        editor,
        session.limits,
        confirm_leaving=partial(session.confirm_leaving, Question.OTHER_GAME),
        apply_rules=lambda record: with_player_rules(record, session.settings),
        note=note,
        ambiguity=ambiguity,
        picture=picture,
    )
