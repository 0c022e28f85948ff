"""Laying out a board and its panels. The layout depends only on the sizes of the board and the screen."""

from typing import NamedTuple

from minewise.engine.board import Board


class Extent(NamedTuple):
    """A size in characters."""

    width: int
    height: int


class Box(NamedTuple):
    """A rectangle of characters."""

    x: int
    y: int
    width: int
    height: int


TILES = (Extent(11, 5), Extent(9, 4), Extent(6, 3), Extent(5, 2), Extent(4, 2), Extent(3, 1), Extent(2, 1))
"""The tile sizes, largest first. A character is about twice as tall as it is wide, so they look square."""
LARGEST = TILES[0]
SMALLEST = TILES[-1]
NARROW = 50
"""A screen with fewer columns than this is probably a phone."""
BANNER_ROWS = 3
"""The height of a status bar with large digits."""
_MIN_BANNER_WIDTH = 45
_MIN_BANNER_SCREEN_ROWS = 25
_MIN_TILES_PER_SCREEN = 9
"""How many tiles must fit the screen's height, so that a small drill looks like a part of a real board."""
_SIDE_GAP = 3
_MIN_SIDE = 29
_MAX_SIDE = 46
_MIN_ASIDE_ROWS = 5
_TEXT_WIDTH = 78
_HIDDEN = Box(0, 0, 0, 0)


class GridGeometry(NamedTuple):
    """The position of a board within the grid widget, and the size of its tiles."""

    tile: Extent
    left: int
    """The number of columns to the left of the board. They show the row numbers if those fit."""
    columns: int
    """How many of the board's columns are visible."""
    rows: int
    """How many of the board's rows are visible."""
    size: Extent
    """The size of the widget, including any scrollbars and the line for the column numbers."""

    @property
    def drawn(self) -> Extent:
        """Return the size of the visible tiles together."""
        return Extent(self.columns * self.tile.width, self.rows * self.tile.height)


class Arrangement(NamedTuple):
    """The position and size of each part of a board view."""

    bar: Box
    grid: Box
    notices: Box
    aside: Box
    """The panel for optional information. Its size is zero if there is no room for it."""
    beside: bool
    """Whether the notices and the aside are beside the board rather than below it."""
    geometry: GridGeometry


def footer_rows(screen: Extent) -> int:
    """Return the height of the footer: two rows of buttons on a phone, and one elsewhere."""
    return 2 if screen.width < NARROW and screen.height >= 24 else 1


def arrange(
    board: Board, screen: Extent, largest: Extent = LARGEST, *, banner: bool = False, rulers: bool = False
) -> Arrangement:
    """Centre a board with the largest tiles that fit, and put the text beside it or else below it.

    With `banner`, the bar is made tall where that costs the board nothing. With `rulers`, the column numbers
    get a line even if the text has to give one up. The board itself stays where it is.
    """
    room = Extent(screen.width, max(2, screen.height - footer_rows(screen)))
    text_rows = _min_text_rows(screen)
    tallest = max(2, screen.height // _MIN_TILES_PER_SCREEN)
    for tile in TILES[TILES.index(largest) :]:
        drawn = Extent(board.width * tile.width, board.height * tile.height)
        if tile.height > tallest or not _fits_across(board, tile, room.width):
            continue
        has_room_beside = (room.width - drawn.width) // 2 > _MIN_SIDE + _SIDE_GAP and screen.height >= 14
        free_rows = room.height - drawn.height - (1 if has_room_beside else text_rows)
        is_large = tile.height > 1 and drawn.width >= _MIN_BANNER_WIDTH
        has_banner = banner and is_large and screen.height >= _MIN_BANNER_SCREEN_ROWS
        bar_rows = BANNER_ROWS if has_banner and free_rows >= BANNER_ROWS else 1
        if free_rows < bar_rows:
            continue
        if has_room_beside:
            return _with_text_beside(board, tile, room, bar_rows)
        left = _left_margin(board, drawn.width, room.width)
        has_ruler = rulers or free_rows > bar_rows
        size = Extent(room.width, drawn.height + has_ruler)
        return _with_text_below(GridGeometry(tile, left, board.width, board.height, size), room, bar_rows)
    above_text = Extent(room.width, max(1, room.height - 1 - text_rows))
    return _with_text_below(_scrolling(board, above_text), room, 1)


def fit(board: Board, room: Extent, largest: Extent = LARGEST) -> GridGeometry:
    """Return the geometry of a board alone in `room`: with the largest tiles that fit, or scrolling."""
    for tile in TILES[TILES.index(largest) :]:
        size = Extent(room.width, board.height * tile.height)
        if size.height <= room.height and board.width * tile.width <= room.width:
            left = (room.width - board.width * tile.width) // 2
            return GridGeometry(tile, left, board.width, board.height, size)
    return _scrolling(board, room)


def _min_text_rows(screen: Extent) -> int:
    """Return the minimum number of rows for the notices when they are below the board."""
    if screen.height < 14:
        return 1
    return 3 if screen.height < 17 else 4


def _ruler_width(board: Board) -> int:
    """Return the number of columns that the row numbers need."""
    return len(str(board.height)) + 1


def _fits_across(board: Board, tile: Extent, width: int) -> bool:
    """Return True if the board fits the width.

    To get larger tiles, a phone does without row numbers, and without the blank last character of a row.
    That gives Beginner tiles of 4x2 in 35 columns.
    """
    if width < NARROW:
        return board.width * tile.width - (tile.width > 3) <= width
    return board.width * tile.width + _ruler_width(board) <= width


def _left_margin(board: Board, drawn_width: int, width: int) -> int:
    """Return the margin that centres the board, or a wider one if the row numbers then fit."""
    centred = max(0, width - drawn_width) // 2
    ruler = _ruler_width(board)
    return max(centred, ruler) if drawn_width + ruler <= width else centred


def _with_text_beside(board: Board, tile: Extent, room: Extent, bar_rows: int) -> Arrangement:
    """Put the notices in the margin to the right of the board, and the aside in the one to its left."""
    drawn = Extent(board.width * tile.width, board.height * tile.height)
    ruler = _ruler_width(board)
    x = (room.width - drawn.width) // 2
    y = (room.height - bar_rows - drawn.height) // 2
    top = y + bar_rows
    side = min(_MAX_SIDE, x - _SIDE_GAP - 1)
    aside = min(_MIN_SIDE + 1, side, x - ruler - 1)
    geometry = GridGeometry(
        tile, ruler, board.width, board.height, Extent(ruler + drawn.width, drawn.height + 1)
    )
    return Arrangement(
        bar=Box(0, y, room.width, bar_rows),
        grid=Box(x - ruler, top, *geometry.size),
        notices=Box(x + drawn.width + _SIDE_GAP, top, side, room.height - top),
        aside=Box(x - ruler - aside, top, aside, room.height - top),
        beside=True,
        geometry=geometry,
    )


def _with_text_below(geometry: GridGeometry, room: Extent, bar_rows: int) -> Arrangement:
    """Centre the board as far as the text allows, and give the notices and the aside the rows below it."""
    text_rows = 10 if room.width < NARROW else 5
    spare = room.height - bar_rows - geometry.drawn.height
    y = max(0, min(spare // 2, spare - 1 - text_rows))
    top = y + bar_rows + geometry.size.height
    rest = room.height - top
    aside_rows = rest - text_rows - 1 if rest - text_rows > _MIN_ASIDE_ROWS else 0
    width = min(room.width - 2, _TEXT_WIDTH) if room.width > 9 else room.width
    notices = Box((room.width - width) // 2, top, width, rest - aside_rows)
    return Arrangement(
        bar=Box(0, y, room.width, bar_rows),
        grid=Box(0, y + bar_rows, *geometry.size),
        notices=notices,
        aside=notices._replace(y=top + notices.height, height=aside_rows) if aside_rows else _HIDDEN,
        beside=False,
        geometry=geometry,
    )


def _scrolling(board: Board, room: Extent) -> GridGeometry:
    """Return the geometry of a board that is too large for `room`, even with the smallest tiles."""
    ruler_rows = 1 if room.height > 3 else 0
    ruler = _ruler_width(board)
    full_width = SMALLEST.width * board.width + ruler
    # Each scrollbar takes up a line, which can make the other one necessary.
    bottom_bar = int(full_width > room.width)
    right_bar = int(board.height + ruler_rows > room.height - bottom_bar)
    bottom_bar = int(full_width > room.width - right_bar)
    columns = max(1, min(board.width, (room.width - right_bar - ruler) // SMALLEST.width))
    rows = max(1, min(board.height, room.height - bottom_bar - ruler_rows))
    left = max(ruler, (room.width - right_bar - SMALLEST.width * columns) // 2)
    size = Extent(room.width, min(room.height, rows + ruler_rows + bottom_bar))
    return GridGeometry(SMALLEST, left, columns, rows, size)
