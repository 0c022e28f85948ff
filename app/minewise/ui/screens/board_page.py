"""A screen with a board in its middle, and four rows for notices under it."""

from __future__ import annotations

from typing import TypeVar

from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from minewise.engine.board import Board
from minewise.engine.view import View
from minewise.ui.screens.page import Page, command
from minewise.ui.widgets.fit import notice_rows
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import NoticePanel

T = TypeVar("T")

_WIDEST_NOTICE = 84

# The grid takes these keys itself; the bindings put them in the help and the palette.
MOVE_COMMANDS = (
    command("space", "open", "Open the cell, or chord on a number", "Space, Enter"),
    command("f", "flag", "Set or remove a flag"),
    command("right", "step(0, 1)", "Move the cursor", "arrows, hjkl"),
    command("end", "step(0, 255)", "Jump to an edge", "Home End PgUp PgDn"),
    command("tab", "next_cell(1)", "Next covered cell beside a number", "Tab, Shift-Tab"),
)
SHARE_COMMANDS = (
    command("c", "share('code')", "Show the board's share code"),
    command("w", "share('replay')", "Save the replay as RAWVF"),
    command("W", "share('position')", "Save the position as .mine"),
)


class BoardPage(Page[T]):
    """It keeps the cursor. The mouse hides it and a key brings it back, so each player sees what they use."""

    AUTO_FOCUS = "BoardGrid"

    def __init__(self, top: Widget, *, monochrome: bool, takes_keys: bool = True) -> None:
        super().__init__()
        self._top = top
        self.grid = BoardGrid(monochrome=monochrome, takes_keys=takes_keys)
        self.panel = NoticePanel()
        self.key_bar = KeyBar()
        self.cursor = 0
        self._by_mouse = False
        self._fitted = Size(0, 0)
        self.disable_messages(events.TextSelected)

    @property
    def view(self) -> View:
        raise NotImplementedError

    @property
    def spot(self) -> int:
        """The cell under the pointer or the cursor, whichever moved last."""
        return self.grid.hovered if self._by_mouse and self.grid.hovered is not None else self.cursor

    def update(self) -> None:
        self.minewise.inputs.before_paint(self.show_state)

    def show_state(self) -> None:
        """Hand the state to the widgets."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._fit(self.app.size)
        yield from (self._top, self.grid, self.panel, self.key_bar)

    def get_style_at(self, x: int, y: int) -> Style:
        """Textual renders a line for each mouse event, to look for links. The board has none."""
        return (
            Style.null() if self.grid.scrollable_content_region.contains(x, y) else super().get_style_at(x, y)
        )

    def get_widget_and_offset_at(self, x: int, y: int) -> tuple[None, None]:
        """Nor any text to select."""
        return None, None

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)

    def _fit(self, size: Size) -> None:
        if size == self._fitted:
            return
        self._fitted = size
        self.panel.styles.height = rows = notice_rows(size)
        self.panel.styles.padding = 0, max(1, (size.width - _WIDEST_NOTICE) // 2)
        self.grid.fit_into(Size(size.width, max(1, size.height - rows - 2)))
        self.grid.follow(self.cursor)

    def show_board(self, board: Board, faces: bytes | bytearray, cursor: int) -> None:
        self.grid.show_board(board, faces)
        self.move_cursor(cursor, by_mouse=self._by_mouse)
        self.grid.follow(cursor)

    def move_cursor(self, cell: int, *, by_mouse: bool = False) -> None:
        self.cursor, self._by_mouse = cell, by_mouse
        self.grid.cursor = None if by_mouse else cell
        if not by_mouse:
            self.grid.hovered = None
            self.grid.follow(cell)

    def point_at(self, cell: int | None) -> None:
        self.grid.hovered = cell
        if cell is not None:
            self.move_cursor(self.cursor, by_mouse=True)

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self.point_at(message.cell)
        self.update()

    async def on_board_grid_move_key_pressed(self, message: BoardGrid.MoveKeyPressed) -> None:
        message.stop()
        await self.run_action(message.action)

    def action_step(self, down: int, right: int) -> None:
        self.move_cursor(self.grid.board.step(self.cursor, down, right))
        self.update()

    def action_next_cell(self, way: int) -> None:
        cell = self.view.next_on_frontier(self.cursor, way)
        self.move_cursor(self.cursor if cell is None else cell)
        self.update()
