"""The painting half of the grid: a scroll view that draws its cell buttons through the Line API."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from minewise.display.fit import Extent, fit
from minewise.display.rulers import column_numbers
from minewise.display.tiles import PARTS, START, Look, Risk, Tiles
from minewise.engine.board import LEVELS, Board
from minewise.ui.widgets.cell_button import CellButton

_MARGIN = 2
"""Cells kept in view beyond the one that is followed."""
_BULK = 150
"""Past so many changes at once, going round their watchers saves a quarter of the click."""
_FEW_ROWS = 4
"""More are refreshed as one region. Textual caches each region, so that saves 0.5 MB over 500 games."""


def _no_risk(cell: int) -> None:
    return None


class GridCanvas(ScrollView, can_focus=False):
    """A scroll view that paints cell buttons. It holds the whole board's state, and sets theirs from it."""

    COMPONENT_CLASSES = {f"cell--{part}" for part in PARTS}
    ALLOW_MAXIMIZE = False

    cursor: var[int | None] = var(None, init=False)
    hovered: var[int | None] = var(None, init=False)
    pressed: var[Collection[int]] = var((), init=False)
    highlights: var[Mapping[int, str]] = var(dict, init=False)
    letters: var[Mapping[int, str]] = var(dict, init=False)
    start: var[int | None] = var(None, init=False)
    rulers = var(False, init=False)
    named_columns: var[Collection[int]] = var((), init=False)

    def __init__(self, *, monochrome: bool) -> None:
        super().__init__()
        self.board = LEVELS["beginner"]
        self.buttons: dict[int, CellButton] = {}
        self.monochrome = monochrome
        self.faces = b""
        self._risk_at: Callable[[int], Risk | None] = _no_risk
        self._room = Extent(80, 18)
        self._fit = fit(self.board, self._room)
        self._corner = (0, 0)
        """The first row and column in view, from 0."""
        self._spare: list[CellButton] = []
        self._blank = CellButton(self._button_changed)
        """Copies share the parts that only a mounted node uses. That saves 2% of the launch."""
        self._changed: dict[int, tuple[int, int]] = {}
        """For each row that needs painting, its first and last such column."""
        self._tiles: Tiles | None = None
        self._lines: dict[int, Strip] = {}

    def show_board(self, board: Board, faces: bytes | bytearray, room: Extent) -> None:
        # First, while the buttons and the faces still belong to one board.
        self.cursor = self.hovered = self.start = None
        self.pressed, self.highlights, self.letters = (), {}, {}
        same_size = (board.width, board.height) == (self.board.width, self.board.height)
        self.board, self.faces, self._risk_at = board, bytes(faces), _no_risk
        if same_size and self.buttons and room == self._room:
            self._update(self.buttons)
        else:
            self.fit_into(room)

    def show_faces(self, faces: bytes | bytearray) -> None:
        before, self.faces = self.faces, bytes(faces)
        if faces == before or not self.buttons:
            return
        (top, left), width, columns = self._corner, self.board.width, self._fit.columns
        self._assign(
            "face",
            {
                cell: faces[cell]
                for first in range(top * width + left, (top + self._fit.rows) * width, width)
                if faces[first : first + columns] != before[first : first + columns]
                for cell in range(first, first + columns)
                if faces[cell] != before[cell]
            },
        )
        self.on_idle()

    def _assign(self, name: str, values: Mapping[int, object]) -> None:
        """Set a reactive of some buttons, whose watchers then repaint, unless there are very many."""
        if len(values) < _BULK:
            for cell, value in values.items():
                setattr(self.buttons[cell], name, value)
            return
        for cell, value in values.items():
            self.buttons[cell].set_in_bulk(name, value)
        self._repaint()

    def show_odds(
        self, chances: Sequence[float | None], frontier: bytes = b"", *, exact: bool = True
    ) -> None:
        risk_of = cache(partial(Risk.of, exact=exact))
        self._risk_at = (lambda cell: risk_of(chances[cell], frontier[cell] > 0)) if chances else _no_risk
        risks = ((cell, self._risk_at(cell), button.look.odds) for cell, button in self.buttons.items())
        self._assign("odds", {cell: risk for cell, risk, old in risks if risk != old})

    def fit_into(self, room: Extent) -> None:
        self._room, self._fit, self._tiles = room, fit(self.board, room), None
        board, (tile, _, _, columns, rows, height) = self.board, self._fit
        across, down = board.width - columns, board.height - rows
        self.styles.height = height
        self.styles.overflow_x = "scroll" if across and height > 1 else "hidden"
        self.styles.overflow_y = "scroll" if down else "hidden"
        window = Size(room.width - bool(down), height - bool(across and height > 1))
        self.virtual_size = window + Size(across * tile.width, down)
        self._spare += self.buttons.values()
        self.buttons = {}
        self._scroll_corner(*self._corner)

    def follow(self, cell: int) -> None:
        """Scroll just enough to keep the cell in view. One that is out of view comes to the middle."""

        def keep(first: int, at: int, shown: int) -> int:
            if not first <= at < first + shown:
                return at - shown // 2
            margin = min(_MARGIN, (shown - 1) // 2)
            return min(max(first, at + margin + 1 - shown), at - margin)

        row, column = divmod(cell, self.board.width)
        top, left = self._corner
        self._scroll_corner(keep(top, row, self._fit.rows), keep(left, column, self._fit.columns))

    def cell_at(self, x: int, y: int) -> int | None:
        tile, left, top, columns, rows, _ = self._fit
        row, column = (y - top) // tile.height, (x - left) // tile.width
        if 0 <= row < rows and 0 <= column < columns:
            return (self._corner[0] + row) * self.board.width + self._corner[1] + column
        return None

    def region_of(self, cell: int, count: int = 1) -> Region:
        """The region of so many cells in a row."""
        tile, left, top, *_ = self._fit
        row, column = divmod(cell, self.board.width)
        x, y = left + (column - self._corner[1]) * tile.width, top + (row - self._corner[0]) * tile.height
        return Region(x, y, count * tile.width, tile.height)

    def _scroll_corner(self, row: int, column: int) -> None:
        self._view_from(row, column)
        self._sync_scrollbars()

    def _sync_scrollbars(self) -> None:
        x, y = self._corner[1] * self._fit.tile.width, self._corner[0]
        self.set_scroll(x, y)
        self.scroll_target_x, self.scroll_target_y = x, y
        if self.is_mounted and self._fit.columns < self.board.width:
            self.horizontal_scrollbar.position = x
        if self.is_mounted and self._fit.rows < self.board.height:
            self.vertical_scrollbar.position = y

    def _view_from(self, top: int, left: int) -> None:
        board, columns, rows = self.board, self._fit.columns, self._fit.rows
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
        self._spare += self.buttons.values()
        fresh = [cell for cell in cells if cell not in kept]
        for cell in fresh:
            kept[cell] = button = self._spare.pop() if self._spare else copy(self._blank)
            button.move_to(cell, alternate=sum(divmod(cell, board.width)) % 2 == 1)
        self.buttons = kept
        self._update(fresh)
        self._repaint()

    def _update(self, cells: Iterable[int | None]) -> None:
        pressed, highlights, start = self.pressed, self.highlights, self.start
        hovered, cursor, letters = self.hovered, self.cursor, self.letters
        for cell in cells:
            if cell is None or (button := self.buttons.get(cell)) is None:
                continue
            look = Look(
                face=self.faces[cell],
                pressed=cell in pressed,
                hovered=cell == hovered,
                cursor=cell == cursor,
                highlight=START if cell == start else highlights.get(cell, ""),
                letter=letters.get(cell, ""),
                odds=self._risk_at(cell),
                alternate=button.look.alternate,
            )
            if look != button.look:
                for name, value, was in zip(Look._fields, look, button.look, strict=True):
                    if value != was:
                        setattr(button, name, value)

    def watch_cursor(self, old: int | None, new: int | None) -> None:
        self._update([old, new])

    watch_hovered = watch_start = watch_cursor

    def watch_pressed(self, old: Collection[int], new: Collection[int]) -> None:
        self._update({*old, *new})

    watch_highlights = watch_letters = watch_pressed

    def watch_scroll_x(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_x(old_value, new_value)
        self._view_from(self._corner[0], -(-round(new_value) // self._fit.tile.width))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._view_from(round(new_value), self._corner[1])

    def on_resize(self) -> None:
        self._sync_scrollbars()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tiles = None
        self._repaint()

    def _repaint(self) -> None:
        self._lines.clear()
        self.refresh()

    watch_rulers = watch_named_columns = _repaint

    def _button_changed(self, button: CellButton) -> None:
        if not self._changed:
            self.check_idle()
        row, column = divmod(button.cell, self.board.width)
        first, last = self._changed.get(row, (column, column))
        self._changed[row] = min(first, column), max(last, column)

    def on_idle(self) -> None:
        """Refresh once for all the buttons that changed together."""
        if not self._changed:
            return
        changed, self._changed, width = self._changed, {}, self.board.width
        regions = [
            self.region_of(row * width + first, last - first + 1) for row, (first, last) in changed.items()
        ]
        for region in regions:
            for y in region.line_range:
                self._lines.pop(y, None)
        self.refresh(*regions if len(regions) <= _FEW_ROWS else [Region.from_union(regions)])

    def render_lines(self, crop: Region) -> list[Strip]:
        """Give the kept lines without Textual's pass for filters and borders. That saves 6% of a click."""
        lines = self._lines
        for y in crop.line_range:
            if y not in lines:
                lines[y] = self.render_line(y)
        return [lines[y].crop(crop.x, crop.right) for y in crop.line_range]

    @property
    def tiles(self) -> Tiles:
        if self._tiles is None:
            page, tile = self.rich_style, self._fit.tile
            self._tiles = Tiles(self._style_of, page, tile, self._filtered, monochrome=self.monochrome)
        return self._tiles

    def render_line(self, y: int) -> Strip:
        tile, left, top, columns, rows, _ = self._fit
        tiles, width = self.tiles, self._room.width
        row, line = divmod(y - top, tile.height)
        if y == 0 and self.rulers and top:
            return self._top_ruler().adjust_cell_length(width, tiles.margin)
        if not 0 <= row < rows or not self.buttons:
            return Strip.blank(width, tiles.margin)
        first = (self._corner[0] + row) * self.board.width + self._corner[1]
        number = f"{self.board.place(first)[0]} " if self.rulers and line == tile.height // 2 else ""
        segments = [Segment((number if len(number) <= left else "").rjust(left), tiles.margin)]
        for cell in range(first, first + columns):
            segments += tiles[self.buttons[cell].look][line]
        used = left + columns * tile.width
        if used < width:
            segments.append(Segment(" " * (width - used), tiles.margin))
        return Strip(segments, max(used, width))

    def _style_of(self, part: str) -> Style:
        return self.get_component_rich_style(f"cell--{part}", partial=True)

    def _filtered(self, segments: list[Segment]) -> list[Segment]:
        for line_filter in self.get_line_filters():
            segments = line_filter.apply(segments, self.background_colors[1])
        return segments

    def _top_ruler(self) -> Strip:
        """Named columns stand out. Where their numbers touch, every second one does not."""
        segments: list[Segment] = []
        end, stands_out = 0, False
        for x, number in column_numbers(self._fit, self.board.place(self._corner[1])[1], self.named_columns):
            stands_out = number in self.named_columns and not (stands_out and x == end)
            style = self.tiles.named_ruler if stands_out else self.tiles.margin
            segments += [Segment(" " * (x - end), self.tiles.margin), Segment(str(number), style)]
            end = x + len(str(number))
        return Strip(segments)
