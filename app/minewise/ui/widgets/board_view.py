"""A board with all that every screen needs around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from minewise.coach.remark import Remark
from minewise.coach.words import percent, place
from minewise.display.fit import Extent, notice_rows
from minewise.engine.board import Board
from minewise.engine.view import View, is_open
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.notice_panel import Notice, NoticePanel

if TYPE_CHECKING:
    from minewise.solver.odds import Odds

_MAX_NOTICE_WIDTH = 84


class BoardView(Widget):
    """A bar, the grid and the notices, with the cursor. The mouse hides that, and a key brings it back."""

    def __init__(
        self, bar: Widget, grid: BoardGrid, notices: NoticePanel, odds_notice: Notice = Notice.ODDS
    ) -> None:
        super().__init__(bar, grid, notices)
        self.grid, self.notices, self._odds_notice = grid, notices, odds_notice
        self.cursor = self.pointed_cell = 0
        self._odds: Odds | None = None
        self._by_mouse, self._fitted = False, Extent(0, 0)
        self._fit(Extent(*self.app.size))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint the margins without Textual's pass for borders and padding. That saves 3% of a click."""
        return [Strip.blank(crop.width, self.grid.tiles.margin)] * crop.height

    def on_resize(self) -> None:
        self._fit(Extent(*self.screen.outer_size))

    def _fit(self, screen: Extent) -> None:
        if screen != self._fitted:
            self._fitted = screen
            self.notices.styles.height = rows = notice_rows(screen)
            self.notices.styles.padding = 0, max(1, (screen.width - _MAX_NOTICE_WIDTH) // 2)
            self.grid.fit_into(Extent(screen.width, max(1, screen.height - rows - 2)))
            self.grid.follow(self.cursor)

    def show_board(self, board: Board, faces: bytes | bytearray, cursor: int) -> None:
        self.show_odds(None, wanted=False)
        self.grid.show_board(board, faces)
        self.move_cursor(cursor, by_mouse=self._by_mouse)
        self.grid.follow(cursor)

    def show_faces(self, faces: bytes | bytearray) -> None:
        self.grid.show_faces(faces)
        self._point(self.pointed_cell)

    def show_remark(self, headline: Content, remark: Remark | None) -> None:
        self.notices.show(Notice.COACH, headline, remark.text if remark else "")
        self.grid.highlights = remark.highlights if remark else {}
        if remark and remark.focus is not None:
            self.grid.follow(remark.focus)

    def show_odds(self, odds: Odds | None, *, wanted: bool) -> None:
        if odds or self._odds:
            self.grid.show_odds(odds.chances if odds else (), exact=bool(odds and odds.exact))
        self._odds = odds
        waiting = Content.styled("Working out the odds..." if wanted else "", "$faint")
        self.notices.show(self._odds_notice, self._legend(odds) if odds else waiting)

    def _legend(self, odds: Odds) -> Content:
        chance, at = odds.chances[self.pointed_cell], place(odds.view.board, self.pointed_cell)
        if chance is None or is_open(self.grid.faces[self.pointed_cell]):
            figure = "Point at a covered cell"
        elif chance in (0, 1):
            figure = f"{at} is a mine" if chance else f"{at} is safe"
        else:
            figure = f"{at} has a risk of {percent(chance)}"
        title = "Odds  " if odds.exact else "Estimated odds  "
        return Content.assemble((title, "bold $accent"), figure.ljust(32), ("✓ safe  ✹ mine", "$faint"))

    def move_cursor(self, cell: int, *, by_mouse: bool = False) -> None:
        self.cursor, self._by_mouse = cell, by_mouse
        self.grid.cursor = None if by_mouse else cell
        if not by_mouse:
            self.grid.hovered = None
            self.grid.follow(cell)
        self._point(cell)

    def _hover(self, cell: int | None) -> int:
        """Show the pointer, and return the cell that is pointed at."""
        self.grid.hovered = cell
        if cell is not None:
            self.grid.cursor, self._by_mouse = None, True
        return self.cursor if cell is None else cell

    def _point(self, cell: int) -> None:
        self.pointed_cell = cell
        if self._odds:
            self.notices.show(self._odds_notice, self._legend(self._odds))

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self._point(self._hover(message.cell))

    def on_board_grid_button_pressed(
        self, message: BoardGrid.ButtonPressed | BoardGrid.ButtonReleased
    ) -> None:
        self.cursor = self.pointed_cell = self._hover(message.cell)

    on_board_grid_button_released = on_board_grid_button_pressed

    def step(self, down: int, right: int) -> None:
        self.move_cursor(self.grid.board.step(self.cursor, down, right))

    def next_cell(self, way: int) -> None:
        cell = View.of(self.grid.board, self.grid.faces).next_on_frontier(self.cursor, way)
        self.move_cursor(self.cursor if cell is None else cell)
