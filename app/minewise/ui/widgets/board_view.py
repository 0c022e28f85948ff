"""The widget that every screen uses to show a board, with its bar, notices and side panel."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from minewise.coach.annotation import Annotation
from minewise.coach.words import guessing_advice, percent, place
from minewise.display.cell_appearance import SHADE_KEY
from minewise.display.cell_labels import CellLabeler
from minewise.display.game_statistics import Statistic
from minewise.display.screen_layout import SMALLEST, Arrangement, Box, Extent, GridGeometry, arrange
from minewise.engine.board import Board
from minewise.engine.gestures import MouseButton
from minewise.engine.record import Guessing
from minewise.engine.view import is_open
from minewise.solver.odds import Odds
from minewise.ui.appearance import appearance_of
from minewise.ui.controls import controls_of
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.notice_panel import Notice, NoticePanel
from minewise.ui.widgets.side_panel import SidePanel
from minewise.ui.widgets.span_bar import SpanBar

_CHIP_COLOURS = {"mine": "danger", "area": "named"}


def _place(widget: Widget, box: Box) -> None:
    widget.styles.offset = box.x, box.y
    widget.styles.width = box.width
    widget.styles.height = box.height


class BoardView(Widget):
    """Lays out a bar, the grid, the notices and an optional side panel, and keeps track of the cursor.

    Keys act on the current cell. That is the cell under the pointer, until a key moves the cursor or the
    pointer leaves the board.
    """

    def __init__(
        self,
        bar: SpanBar,
        grid: BoardGrid,
        notices: NoticePanel,
        aside: SidePanel | None = None,
        odds_notice: Notice = Notice.ODDS,
        *,
        takes_counts: bool = False,
    ) -> None:
        children: list[Widget] = [bar, grid, notices]
        if aside:
            children.append(aside)
        super().__init__(*children)
        self.bar = bar
        self.grid = grid
        self.notices = notices
        self.aside = aside
        self._odds_notice = odds_notice
        self.current_cell = 0
        self._cursor = 0
        """Where the cursor was last put by a key or a click. It returns there when the pointer leaves."""
        self.guessing = Guessing.CLASSIC
        """The board's guessing mode, which changes the wording of the odds legend."""
        self._odds: Odds | None = None
        self._arrangement: Arrangement | None = None
        self._window = Extent(*self.app.size)
        self._needs_rulers = False
        self._takes_counts = takes_counts

    def on_mount(self) -> None:
        self.watch(self.app, "appearance", self._rearrange, init=False)

    def on_resize(self) -> None:
        window = Extent(*self.screen.outer_size)
        if window != self._window or self._arrangement is None:
            self._window = window
            self._rearrange()

    def require_rulers(self, required: bool) -> None:
        """Show or hide the row and column numbers. If the window is full, they take a line from the text."""
        self._needs_rulers = required
        self.grid.rulers = required
        self._rearrange()

    @property
    def _counts_from_cursor(self) -> bool:
        """True if the rulers give distances. A screen that needs rulers needs them to name the cells."""
        is_wanted = appearance_of(self).counts_from_cursor and not controls_of(self).touch
        return is_wanted and self._takes_counts and not self._needs_rulers

    def _rearrange(self) -> None:
        self._set_current_cell(self.current_cell)
        self.grid.set_geometry(self._arrange(self.grid.board))
        self.grid.follow(self.current_cell)

    def _arrange(self, board: Board) -> GridGeometry:
        """Position each child widget, and return the grid's geometry."""
        largest = appearance_of(self).largest_tile
        banner = self.bar.CAN_GROW and not appearance_of(self).monochrome
        rulers = self._needs_rulers or self._counts_from_cursor
        arrangement = arrange(board, self._window, largest, banner=banner, rulers=rulers)
        bar, grid, notices, aside, beside, geometry = arrangement
        if arrangement == self._arrangement:
            return geometry
        self._arrangement = arrangement
        if self.bar.CAN_GROW and bar.y:
            bar = bar._replace(y=bar.y - 1, height=bar.height + 1)
        if self.aside:
            self.aside.display = aside.height > 0
            _place(self.aside, aside)
        elif not beside:
            notices = notices._replace(height=notices.height + aside.height)
        for widget, box in ((self.bar, bar), (self.grid, grid), (self.notices, notices)):
            _place(widget, box)
        board_start = grid.x + geometry.left
        self.bar.board_columns = range(board_start, board_start + geometry.drawn.width)
        self.notices.is_beside_board = beside
        return geometry

    def lay_over_notices(self, widget: Widget) -> None:
        """Mount a one-line widget over the first row of the notices, which must leave that row blank."""
        if self._arrangement:
            x, y, width, _ = self._arrangement.notices
            field_width = min(width, 30)
            indent = 0 if self._arrangement.beside else (width - field_width) // 2
            _place(widget, Box(x + indent, y, field_width, 1))
            self.mount(widget)

    def show_board(self, board: Board, faces: bytes | bytearray, cursor: int) -> None:
        """Show a new board with the cursor on the given cell, and clear the odds."""
        self.show_odds(None, wanted=False)
        hovered = self.grid.hovered if board == self.grid.board else None
        self.grid.show_board(board, faces, self._arrange(board))
        self._cursor = cursor
        self.grid.follow(cursor)
        self._show_pointer(hovered if hovered in self.grid.buttons else None)

    def show_faces(self, faces: bytes | bytearray) -> None:
        """Update the cells of the current board."""
        self.grid.show_faces(faces)

    def show_annotation(
        self,
        headline: Content,
        annotation: Annotation | None,
        lead: str = "",
        figures: Sequence[Statistic] = (),
    ) -> None:
        """Show an annotation in the notices, and its letters and highlights on the grid.

        `lead` is a line of plain text to put before it. If `annotation` is None, the grid's letters and
        highlights are cleared.
        """
        grid = self.grid
        if annotation is None:
            self.notices.show(Notice.COACH, headline, lead, figures)
            grid.highlights = {}
            grid.letters = {}
            grid.named_columns = ()
            return
        step_break = "\n" if self.notices.is_beside_board else " "
        labeler = CellLabeler(annotation, grid.board, grid.faces, step_break=step_break)
        pieces = (self._chip(text, colour) if colour else text for text, colour in labeler.pieces)
        text = Content.assemble(f"{lead}\n" if lead else "", *pieces)
        self.notices.show(Notice.COACH, headline, text, figures)
        grid.highlights = labeler.highlights
        grid.letters = labeler.letters
        named = list(labeler.letters)
        if annotation.focus is not None:
            named.append(annotation.focus)
        grid.named_columns = {grid.board.place(cell)[1] for cell in named}
        if annotation.focus is not None:
            grid.follow(annotation.focus)

    def _chip(self, text: str, colour: str) -> tuple[str, str]:
        """Return the text and style of a coloured label that refers to a cell."""
        if appearance_of(self).monochrome:
            return text.strip(), "bold"
        ink = "#ffffff" if colour == "hit" else "$on-bright"
        return text.replace(" ", "\xa0"), f"bold {ink} on ${_CHIP_COLOURS.get(colour, colour)}"

    def show_odds(self, odds: Odds | None, *, wanted: bool) -> None:
        """Show the odds on the grid with their legend, or clear them if `odds` is None.

        If they are `wanted` but not yet available, say that they are being worked out.
        """
        if odds:
            self.grid.show_odds(odds.chances, odds.view.numbers_around, exact=odds.exact)
        elif self._odds:
            self.grid.show_odds(())
        self._odds = odds
        if odds:
            self._show_legend(odds)
        else:
            status = "Working out the odds..." if wanted else ""
            self.notices.show(self._odds_notice, Content.styled(status, "$faint"))

    def _show_legend(self, odds: Odds) -> None:
        """Show the current cell's chance of a mine, and the key to the odds."""
        chance = odds.chances[self.current_cell]
        at = place(odds.view.board, self.current_cell)
        if chance is None or is_open(self.grid.faces[self.current_cell]):
            here = ""
        elif chance in (0, 1):
            here = f"{at} is a mine" if chance else f"{at} is safe"
        elif self.guessing is not Guessing.CLASSIC:
            here = f"{at} has a mine in {percent(chance)} of layouts"
        else:
            here = f"{at} has a risk of {percent(chance)}"
        title = "Odds" if odds.exact else "Estimated odds"
        headline = Content.assemble((title, "bold $accent"), "  ", here.replace(" ", "\xa0"))
        interior = odds.interior_chance
        away = "" if interior is None else f": {percent(interior)} away from the numbers"
        has_shades_only = appearance_of(self).monochrome and self.grid.region_of(0).width == SMALLEST.width
        unit = "" if has_shades_only else " in percent"
        marks = ("✓ safe", *(SHADE_KEY if has_shades_only else ()), "✹ mine")
        key = "  ".join(mark.replace(" ", "\xa0") for mark in marks)
        advice = guessing_advice(self.guessing, safe=bool(odds.safe), exact=odds.exact)
        text = Content.assemble(
            f"{advice}\n" if advice else "", f"Chances of a mine{unit}{away}.  ", (key, "$faint")
        )
        self.notices.show(self._odds_notice, headline, text)

    def move_cursor(self, cell: int) -> None:
        """Put the cursor on a cell, make that the current cell, and scroll it into view."""
        self._cursor = self.grid.cursor = cell
        self.grid.hovered = None
        self.grid.follow(cell)
        self._set_current_cell(cell)
        self._update_legend()

    def confirm_current_cell(self) -> bool:
        """Return True if the player can see which cell is current.

        Otherwise, show the cursor there and return False. The cursor is not visible after a touch, or when it
        has been scrolled out of view.
        """
        cell = self._cursor = self.current_cell
        if cell in self.grid.buttons and cell in (self.grid.cursor, self.grid.hovered):
            return True
        self.move_cursor(cell)
        return False

    def _show_pointer(self, cell: int | None) -> None:
        """Make the cell under the pointer current, or the cursor's cell if the pointer is off the board."""
        touch = controls_of(self).touch
        self.grid.hovered = None if touch else cell
        self.grid.cursor = self._cursor if cell is None and not touch else None
        self._set_current_cell(self._cursor if cell is None else cell)

    def _set_current_cell(self, cell: int) -> None:
        self.current_cell = cell
        self.grid.ruler_origin = cell if self._counts_from_cursor else None

    def _update_legend(self) -> None:
        if self._odds:
            self._show_legend(self._odds)

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self._show_pointer(message.cell)
        self._update_legend()

    def on_board_grid_button_pressed(
        self, message: BoardGrid.ButtonPressed | BoardGrid.ButtonReleased
    ) -> None:
        if message.cell is not None:
            self._cursor = message.cell
        self._show_pointer(message.cell)
        if message.button is not MouseButton.LEFT:  # An opening brings new odds, with their legend.
            self._update_legend()

    on_board_grid_button_released = on_board_grid_button_pressed

    def show_reach(self, count: int) -> None:
        """Light the cells that are `count` steps from the current one, or none for a count of 0."""
        board = self.grid.board
        offsets = ((count, 0), (-count, 0), (0, count), (0, -count)) if count else ()
        cells = {board.step(self.current_cell, down, right) for down, right in offsets}
        self.grid.reach = {cell for cell in cells if board.distance(self.current_cell, cell) == count**2}
