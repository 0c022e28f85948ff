"""A board with all that every screen needs around it."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from minewise.coach.annotation import Annotation
from minewise.coach.words import guessing_advice, percent, place
from minewise.display.cell_labels import CellLabeler
from minewise.display.figures import Statistic
from minewise.display.screen_layout import Box, Extent, arrange
from minewise.engine.board import Board
from minewise.engine.record import Guessing
from minewise.engine.view import View, is_open
from minewise.solver.odds import Odds
from minewise.ui.controls import controls_of
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.notice_panel import Notice, NoticePanel
from minewise.ui.widgets.side_panel import SidePanel
from minewise.ui.widgets.span_bar import SpanBar

_CHIP_COLOURS = {"mine": "danger", "area": "named"}


def _place(widget: Widget, box: Box) -> None:
    widget.styles.offset = box.x, box.y
    widget.styles.width, widget.styles.height = box.width, box.height


class BoardView(Widget):
    """A bar, the grid, the notices and perhaps an aside, with the cursor.

    Keys act on the current cell. That is the one under the pointer, until a key moves the cursor or the
    pointer leaves the board.
    """

    def __init__(
        self,
        bar: SpanBar,
        grid: BoardGrid,
        notices: NoticePanel,
        aside: SidePanel | None = None,
        odds_notice: Notice = Notice.ODDS,
    ) -> None:
        super().__init__(bar, grid, notices, *[aside] if aside else [])
        self.bar = bar
        self.grid = grid
        self.notices = notices
        self.aside = aside
        self._odds_notice = odds_notice
        self.current_cell = 0
        self._cursor = 0
        """Where the cursor was last put by a key or a click. It returns there when the pointer leaves."""
        self.guessing = Guessing.CLASSIC
        """What a guess does on this board, for the odds' legend."""
        self._odds: Odds | None = None
        self._arranged: tuple[Board, Extent] | None = None
        self._window = Extent(*self.app.size)

    def on_resize(self) -> None:
        if (window := Extent(*self.screen.outer_size)) != self._window or self._arranged is None:
            self._window = window
            self.grid.fit_into(self._arrange(self.grid.board))
            self.grid.follow(self.current_cell)

    def _arrange(self, board: Board) -> Extent:
        """Give each part its place, and return the grid's room."""
        bar, grid, notices, aside, beside = arrange(board, self._window)
        room = Extent(grid.width, grid.height)
        if (board, self._window) == self._arranged:
            return room
        self._arranged = board, self._window
        if self.aside:
            self.aside.display = aside.height > 0
            _place(self.aside, aside)
        elif beside:
            notices = notices._replace(height=notices.height + aside.height)
        for widget, box in ((self.bar, bar), (self.grid, grid), (self.notices, notices)):
            _place(widget, box)
        self.bar.centre = grid.x + grid.width // 2 - bar.x
        self.notices.set_class(beside, "pane")
        return room

    def lay_over_notices(self, widget: Widget) -> None:
        """Mount a line on the first row of the notices, which is otherwise a gap or a border."""
        x, y, width, _ = arrange(self.grid.board, self._window).notices
        _place(widget, Box(x, y, min(width, 30), 1))
        self.mount(widget)

    def show_board(self, board: Board, faces: bytes | bytearray, cursor: int) -> None:
        self.show_odds(None, wanted=False)
        hovered = self.grid.hovered if board == self.grid.board else None
        self.grid.show_board(board, faces, self._arrange(board))
        self._cursor = cursor
        self.grid.follow(cursor)
        self._show_pointer(hovered if hovered in self.grid.buttons else None)

    def show_faces(self, faces: bytes | bytearray) -> None:
        self.grid.show_faces(faces)
        self._point(self.current_cell)

    def show_annotation(
        self,
        headline: Content,
        annotation: Annotation | None,
        lead: str = "",
        figures: Sequence[Statistic] = (),
    ) -> None:
        """Show the coach's words with their letters and lights, perhaps after a line of other words."""
        grid = self.grid
        if annotation is None:
            self.notices.show(Notice.COACH, headline, lead, figures)
            grid.highlights = {}
            grid.letters = {}
            grid.named_columns = ()
            return
        step_break = "\n" if self.notices.has_class("pane") else " "
        labeler = CellLabeler(annotation, grid.board, grid.faces, step_break=step_break)
        pieces = (self._chip(text, colour) if colour else text for text, colour in labeler.pieces)
        self.notices.show(Notice.COACH, headline, Content.assemble(lead and f"{lead}\n", *pieces), figures)
        grid.highlights = labeler.highlights
        grid.letters = labeler.letters
        named = [*labeler.letters, *([] if annotation.focus is None else [annotation.focus])]
        grid.named_columns = {grid.board.place(cell)[1] for cell in named}
        if annotation.focus is not None:
            grid.follow(annotation.focus)

    def _chip(self, text: str, colour: str) -> tuple[str, str]:
        if self.grid.monochrome:
            return text.strip(), "bold"
        ink = "#ffffff" if colour == "hit" else "$on-bright"
        return text.replace(" ", "\xa0"), f"bold {ink} on ${_CHIP_COLOURS.get(colour, colour)}"

    def show_odds(self, odds: Odds | None, *, wanted: bool) -> None:
        if odds:
            self.grid.show_odds(odds.chances, odds.view.numbers_around, exact=odds.exact)
        elif self._odds:
            self.grid.show_odds(())
        self._odds = odds
        if odds:
            self._show_legend(odds)
        else:
            self.notices.show(self._odds_notice, Content.styled("Working out the odds..." * wanted, "$faint"))

    def _show_legend(self, odds: Odds) -> None:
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
        elsewhere = f"Chances of a mine{away}.  "
        answer = guessing_advice(self.guessing, safe=bool(odds.safe), exact=odds.exact)
        text = Content.assemble(answer and f"{answer}\n", elsewhere, ("✓\xa0safe\xa0\xa0✹\xa0mine", "$faint"))
        self.notices.show(self._odds_notice, headline, text)

    def move_cursor(self, cell: int) -> None:
        self._cursor = self.grid.cursor = cell
        self.grid.hovered = None
        self.grid.follow(cell)
        self._point(cell)

    def confirm_current_cell(self) -> bool:
        """Return True if the player can see the current cell. If not, show the cursor there.

        It is hidden after a touch, and when it has been scrolled out of view.
        """
        cell = self._cursor = self.current_cell
        if cell in self.grid.buttons and cell in (self.grid.cursor, self.grid.hovered):
            return True
        self.move_cursor(cell)
        return False

    def _show_pointer(self, cell: int | None) -> None:
        """Make the cell under the pointer current, or the cursor's if the pointer is off the board."""
        touch = controls_of(self).touch
        self.grid.hovered = None if touch else cell
        self.grid.cursor = self._cursor if cell is None and not touch else None
        self._point(self._cursor if cell is None else cell)

    def _point(self, cell: int) -> None:
        self.current_cell = cell
        if self._odds:
            self._show_legend(self._odds)

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self._show_pointer(message.cell)

    def on_board_grid_button_pressed(
        self, message: BoardGrid.ButtonPressed | BoardGrid.ButtonReleased
    ) -> None:
        if message.cell is not None:
            self._cursor = message.cell
        self._show_pointer(message.cell)

    on_board_grid_button_released = on_board_grid_button_pressed

    def step(self, down: int, right: int) -> None:
        self.move_cursor(self.grid.board.step(self.current_cell, down, right))

    def next_cell(self, way: int) -> None:
        cell = View.of(self.grid.board, self.grid.faces).next_on_frontier(self.current_cell, way)
        self.move_cursor(self.current_cell if cell is None else cell)
