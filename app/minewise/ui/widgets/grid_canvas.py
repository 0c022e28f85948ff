"""The widget that draws a board. `grid.py` adds mouse input to it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from math import ceil

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minewise.display.cell_appearance import START, CellAppearance, Risk, Tone
from minewise.display.rulers import column_numbers
from minewise.display.screen_layout import Extent, GridGeometry, fit
from minewise.display.tiles import PARTS, Tiles
from minewise.engine.board import LEVELS, Board
from minewise.engine.view import is_finished_number
from minewise.ui.appearance import appearance_of
from minewise.ui.widgets.cell_button import CellButton

_MARGIN = 2
"""How many cells `follow` keeps in view on each side of its cell."""


def _no_risk(cell: int) -> None:
    return None


class GridCanvas(ScrollView, can_focus=False):
    """A scroll view that draws one `CellButton` for each visible cell, through Textual's Line API.

    It holds the state of the whole board, and copies it to the buttons as cells come into view.
    """

    COMPONENT_CLASSES = {f"cell--{part}" for part in PARTS}
    ALLOW_MAXIMIZE = False

    cursor: var[int | None] = var(None, init=False)
    hovered: var[int | None] = var(None, init=False)
    pressed: var[Collection[int]] = var((), init=False)
    highlights: var[Mapping[int, str]] = var(dict, init=False)
    letters: var[Mapping[int, str]] = var(dict, init=False)
    start: var[int | None] = var(None, init=False)
    tones: var[Mapping[int, Tone]] = var(dict, init=False)
    reach: var[Collection[int]] = var(frozenset(), init=False)
    """The cells that the count being typed would reach."""
    rulers = var(False, init=False)
    ruler_origin: var[int | None] = var(None, init=False)
    """The cell that the rulers count from. If it is set, they are always shown."""
    named_columns: var[Collection[int]] = var((), init=False)

    def __init__(self) -> None:
        super().__init__()
        self.board = LEVELS["beginner"]
        self.buttons: dict[int, CellButton] = {}
        self._appearance = appearance_of(self)
        self.faces = b""
        self._risk_at: Callable[[int], Risk | None] = _no_risk
        self._fit = fit(self.board, Extent(80, 18))
        self._corner = (0, 0)
        """The first row and column in view, from 0."""
        self._spare_buttons: list[CellButton] = []
        self._changed: dict[int, tuple[int, int]] = {}
        """The first and last column that need repainting, by row."""
        self._tiles: Tiles | None = None

    def show_board(self, board: Board, faces: bytes | bytearray, geometry: GridGeometry) -> None:
        """Show a new board with no cursor, highlights or odds."""
        # Reset these first: their watchers need the buttons and the faces to belong to the same board.
        self.cursor = self.hovered = self.start = None
        self.pressed = ()
        self.highlights = {}
        self.letters = {}
        self.tones = {}
        same_size = (board.width, board.height) == (self.board.width, self.board.height)
        self.board = board
        self.faces = bytes(faces)
        self._risk_at = _no_risk
        if same_size and self.buttons and geometry == self._fit:
            self._update(self.buttons)
        else:
            self.set_geometry(geometry)

    def show_faces(self, faces: bytes | bytearray) -> None:
        """Give each button its face. The watchers of those that change have them repainted."""
        before = self.faces
        self.faces = bytes(faces)
        if self.faces == before:
            return
        for cell, button in self.buttons.items():
            if faces[cell] != before[cell]:
                button.face = faces[cell]
        if self._appearance.fades_numbers:
            self._update_tones()
        self._refresh_changed()

    def show_odds(
        self, chances: Sequence[float | None], frontier: bytes = b"", *, exact: bool = True
    ) -> None:
        """Show each cell's chance of a mine, or no odds if `chances` is empty.

        `frontier` is nonzero for each cell beside a number. `exact` is False for estimates.
        """
        risk_of = cache(partial(Risk.of, exact=exact))
        self._risk_at = (lambda cell: risk_of(chances[cell], frontier[cell] > 0)) if chances else _no_risk
        for cell, button in self.buttons.items():
            button.odds = self._risk_at(cell)

    def set_geometry(self, geometry: GridGeometry) -> None:
        """Take on a tile size and the app's current appearance, and show the scrollbars that are needed."""
        self._fit = geometry
        self._appearance = appearance_of(self)
        self._tiles = None
        board = self.board
        tile, _, columns, rows, (width, height) = geometry
        hidden_columns = board.width - columns
        hidden_rows = board.height - rows
        self.styles.height = height
        self.styles.overflow_x = "scroll" if hidden_columns and height > 1 else "hidden"
        self.styles.overflow_y = "scroll" if hidden_rows else "hidden"
        window = Size(width - bool(hidden_rows), height - bool(hidden_columns and height > 1))
        self.virtual_size = window + Size(hidden_columns * tile.width, hidden_rows)
        self._spare_buttons += self.buttons.values()
        self.buttons = {}
        self._scroll_corner(*self._corner)

    def follow(self, cell: int) -> None:
        """Scroll just enough to keep a margin around the cell. If it is out of view, centre it."""

        def keep(first: int, at: int, shown: int) -> int:
            if not first <= at < first + shown:
                return at - shown // 2
            margin = min(_MARGIN, (shown - 1) // 2)
            return min(max(first, at + margin + 1 - shown), at - margin)

        row, column = divmod(cell, self.board.width)
        top, left = self._corner
        self._scroll_corner(keep(top, row, self._fit.rows), keep(left, column, self._fit.columns))

    def cell_at(self, x: int, y: int) -> int | None:
        """Return the cell at a point of this widget, or None if the point is off the board."""
        tile, left, columns, rows, _ = self._fit
        row = y // tile.height
        column = (x - left) // tile.width
        if 0 <= row < rows and 0 <= column < columns:
            return (self._corner[0] + row) * self.board.width + self._corner[1] + column
        return None

    def region_of(self, cell: int, count: int = 1) -> Region:
        """Return the region of this widget that `count` cells in a row take up, starting at `cell`."""
        tile, left, *_ = self._fit
        row, column = divmod(cell, self.board.width)
        x = left + (column - self._corner[1]) * tile.width
        y = (row - self._corner[0]) * tile.height
        return Region(x, y, count * tile.width, tile.height)

    def _scroll_corner(self, row: int, column: int) -> None:
        self._show_from(row, column)
        self._sync_scrollbars()

    def _sync_scrollbars(self) -> None:
        x, y = self._corner[1] * self._fit.tile.width, self._corner[0]
        self.set_scroll(x, y)
        self.scroll_target_x = x
        self.scroll_target_y = y
        if self.is_mounted and self._fit.columns < self.board.width:
            self.horizontal_scrollbar.position = x
        if self.is_mounted and self._fit.rows < self.board.height:
            self.vertical_scrollbar.position = y

    def _show_from(self, top: int, left: int) -> None:
        """Make this row and column the first in view, and give each newly visible cell a button."""
        board = self.board
        columns = self._fit.columns
        rows = self._fit.rows
        top, left = max(0, min(top, board.height - rows)), max(0, min(left, board.width - columns))
        if ((top, left) == self._corner and self.buttons) or not self.faces:
            return
        self._corner = top, left
        cells = [
            row * board.width + column
            for row in range(top, top + rows)
            for column in range(left, left + columns)
        ]
        kept = {cell: self.buttons.pop(cell) for cell in cells if cell in self.buttons}
        self._spare_buttons += self.buttons.values()
        fresh = [cell for cell in cells if cell not in kept]
        for cell in fresh:
            kept[cell] = button = (
                self._spare_buttons.pop() if self._spare_buttons else CellButton(self._button_changed)
            )
            button.move_to(cell, alternate=sum(divmod(cell, board.width)) % 2 == 1)
        self.buttons = kept
        self._update(fresh)
        self.refresh()

    def _update(self, cells: Iterable[int | None]) -> None:
        """Copy the grid's state to the buttons of these cells. Cells without a button are skipped."""
        for cell in cells:
            if cell is None or (button := self.buttons.get(cell)) is None:
                continue
            look = CellAppearance(
                face=self.faces[cell],
                pressed=cell in self.pressed,
                hovered=cell == self.hovered,
                cursor=cell == self.cursor,
                highlight=self._highlight_of(cell),
                letter=self.letters.get(cell, ""),
                odds=self._risk_at(cell),
                tone=self._tone_of(cell),
                alternate=button.look.alternate,
            )
            if look != button.look:
                for name, value, was in zip(CellAppearance._fields, look, button.look, strict=True):
                    if value != was:
                        setattr(button, name, value)

    def _highlight_of(self, cell: int) -> str:
        if cell == self.start:
            return START
        return self.highlights.get(cell, "area" if cell in self.reach else "")

    def _tone_of(self, cell: int) -> Tone:
        if self.tones:
            return self.tones.get(cell, Tone.PLAIN)
        is_faded = self._appearance.fades_numbers and is_finished_number(self.board, self.faces, cell)
        return Tone.FADED if is_faded else Tone.PLAIN

    def _update_tones(self) -> None:
        for cell, button in self.buttons.items():
            button.tone = self._tone_of(cell)

    watch_tones = _update_tones

    def watch_cursor(self, old: int | None, new: int | None) -> None:
        self._update([old, new])

    watch_hovered = watch_start = watch_cursor

    def watch_pressed(self, old: Collection[int], new: Collection[int]) -> None:
        self._update({*old, *new})

    watch_highlights = watch_letters = watch_reach = watch_pressed

    def watch_scroll_x(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_x(old_value, new_value)
        self._show_from(self._corner[0], ceil(round(new_value) / self._fit.tile.width))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._show_from(round(new_value), self._corner[1])

    def on_resize(self) -> None:
        self._sync_scrollbars()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tiles = None
        self.refresh()

    def watch_rulers(self) -> None:
        self.refresh()

    watch_named_columns = watch_rulers

    def watch_ruler_origin(self) -> None:
        width, height = self._fit.size
        self.refresh(Region(0, 0, self._fit.left, height), Region(0, self._fit.drawn.height, width, 1))

    def _ruler_numbers(self, cell: int) -> tuple[int, int]:
        """Return the numbers that the rulers give a cell's row and column."""
        row, column = self.board.place(cell)
        if self.ruler_origin is None:
            return row, column
        origin_row, origin_column = self.board.place(self.ruler_origin)
        return abs(row - origin_row), abs(column - origin_column)

    def _button_changed(self, button: CellButton) -> None:
        """Mark a button's cell for repainting. Its watchers call this."""
        if not self._changed:
            self.check_idle()
        row, column = divmod(button.cell, self.board.width)
        first, last = self._changed.get(row, (column, column))
        self._changed[row] = min(first, column), max(last, column)

    def on_idle(self) -> None:
        self._refresh_changed()

    def _refresh_changed(self) -> None:
        """Repaint all the marked cells at once."""
        # Each region starts one character early, where the cursor's opening bracket may be.
        regions = [
            self.region_of(row * self.board.width + first, last - first + 1).grow((0, 0, 0, 1))
            for row, (first, last) in self._changed.items()
        ]
        self._changed.clear()
        if regions:
            self.refresh(*regions)

    @property
    def tiles(self) -> Tiles:
        """Return the tile renderer for the current styles and tile size."""
        if self._tiles is None:
            self._tiles = Tiles(self._style_of, self.rich_style, self._fit.tile, self._appearance)
        return self._tiles

    def render_line(self, y: int) -> Strip:
        tile, left, columns, rows, (width, _) = self._fit
        tiles = self.tiles
        row, line = divmod(y, tile.height)
        has_rulers = self.rulers or self.ruler_origin is not None
        if y == self._fit.drawn.height and has_rulers:
            return self._column_ruler().adjust_cell_length(width, tiles.margin)
        if not 0 <= row < rows or not self.buttons:
            return Strip.blank(width, tiles.margin)
        first = (self._corner[0] + row) * self.board.width + self._corner[1]
        number = f"{self._ruler_numbers(first)[0]} " if has_rulers and line == tile.height // 2 else ""
        segments = [Segment((number if len(number) <= left else "").rjust(left), tiles.margin)]
        for cell in range(first, first + columns):
            look = self.buttons[cell].look
            if look.cursor:
                segments = tiles.with_opening_bracket(segments, look)
            segments += tiles[look][line]
        used = left + columns * tile.width
        if used < width:
            segments.append(Segment(" " * (width - used), tiles.margin))
        return Strip(segments, max(used, width))

    def _style_of(self, part: str) -> Style:
        return self.get_component_rich_style(f"cell--{part}", partial=True)

    def _column_ruler(self) -> Strip:
        """Draw the column numbers, highlighting those that the coach refers to.

        Where highlighted numbers touch, only every second one is highlighted, so that they can be told apart.
        """
        segments: list[Segment] = []
        end = 0
        stands_out = False
        first = self._corner[1]
        numbers = [self._ruler_numbers(cell)[1] for cell in range(first, first + self._fit.columns)]
        named = self.named_columns if self.ruler_origin is None else (0,)
        for x, number in column_numbers(self._fit, numbers, named):
            stands_out = number in named and not (stands_out and x == end)
            style = self.tiles.named_ruler if stands_out else self.tiles.margin
            segments += [Segment(" " * (x - end), self.tiles.margin), Segment(str(number), style)]
            end = x + len(str(number))
        return Strip(segments)
