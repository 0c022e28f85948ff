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


SMALLEST = Extent(2, 1)
_TILES = (Extent(6, 3), Extent(4, 2), SMALLEST)
"""The tile sizes, largest first. A character is about twice as tall as it is wide, so they look square."""
NARROW = 50
"""A screen with fewer columns than this is probably a phone."""
_MIN_SIDE = 34
_MAX_SIDE = 46
_MIN_SIDE_ROWS = 30
_MIN_ASIDE_ROWS = 5
_MAX_ASIDE_ROWS = 14
_TEXT_WIDTH = 78
_HIDDEN = Box(0, 0, 0, 0)


class GridGeometry(NamedTuple):
    """The position of a board within the grid widget, and the size of its tiles."""

    tile: Extent
    left: int
    """The number of columns to the left of the board. They show the row numbers if those fit."""
    top: int
    """The number of lines above the board: 1 for the column numbers, or 0 if there is no room."""
    columns: int
    """How many of the board's columns are visible."""
    rows: int
    """How many of the board's rows are visible."""
    height: int
    """The number of lines used, including the column numbers and any scrollbar."""


class Arrangement(NamedTuple):
    """The position and size of each part of a board view."""

    bar: Box
    grid: Box
    notices: Box
    aside: Box
    """The panel for optional information. Its size is zero if there is no room for it."""
    beside: bool
    """Whether the notices and the aside are beside the board rather than below it."""


def footer_rows(screen: Extent) -> int:
    """Return the height of the footer: two rows of buttons on a phone, and one elsewhere."""
    return 2 if screen.width < NARROW and screen.height >= 24 else 1


def arrange(board: Board, screen: Extent) -> Arrangement:
    """Lay out a board view with the largest tiles that fit.

    The text goes in a side panel if those tiles leave room for one, and below the board otherwise.
    """
    room = Extent(screen.width, max(2, screen.height - footer_rows(screen)))
    text_rows = _text_rows(screen)
    beside = Extent(room.width - _MIN_SIDE - 2, room.height - 1)
    above = Extent(room.width, max(1, room.height - 1 - text_rows))
    for tile in _TILES:
        needed = _board_size(board, tile)
        if screen.height >= 14 and needed.width <= beside.width and needed.height <= beside.height:
            return _with_side_panel(needed, room)
        if _fit_whole(board, tile, above):
            break
    else:
        if beside.width >= 2 * _MAX_SIDE and screen.height >= 14:
            needed = _board_size(board, SMALLEST, scrolling=True)
            visible = Extent(min(needed.width, beside.width), min(needed.height, beside.height))
            return _with_side_panel(visible, room)
    return _with_text_below(board, above, room, text_rows)


def _text_rows(screen: Extent) -> int:
    """Return the minimum number of rows for the notices when they are below the board."""
    if screen.height < 14:
        return 1
    if screen.height < 17:
        return 3
    return 4 if screen.width < NARROW else 5


def _with_side_panel(grid: Extent, room: Extent) -> Arrangement:
    side = min(_MAX_SIDE, room.width - grid.width - 2)
    height = min(room.height, max(grid.height + 2, _MIN_SIDE_ROWS))
    width = min(room.width, max(grid.width + side + 3, _TEXT_WIDTH))
    x = (room.width - width) // 2
    y = (room.height - height) // 2
    if height >= _MIN_SIDE_ROWS:
        aside = (height - 1) // 2
    elif height > 15:
        aside = (height - 1) * 2 // 5
    else:
        aside = 0
    spare = height - 1 - grid.height
    return Arrangement(
        Box(x, y, width, 1),
        Box(x + (width - side - 1 - grid.width) // 2, y + 1 + spare // 2, grid.width, grid.height),
        Box(x + width - side, y + 1, side, height - 1 - aside),
        Box(x + width - side, y + height - aside, side, aside),
        beside=True,
    )


def _with_text_below(board: Board, above: Extent, room: Extent, text_rows: int) -> Arrangement:
    height = fit(board, above).height
    spare = above.height - height
    extra_rows = min(spare, 6 if room.width < NARROW else 2)
    aside = min(spare - extra_rows, _MAX_ASIDE_ROWS) if spare - extra_rows >= _MIN_ASIDE_ROWS else 0
    y = (spare - aside - extra_rows) // 2
    width = min(room.width - 2, _TEXT_WIDTH) if room.width > 9 else room.width
    notices = Box((room.width - width) // 2, y + 1 + height, width, text_rows + extra_rows)
    return Arrangement(
        Box(0, y, room.width, 1),
        Box(0, y + 1, room.width, height),
        notices,
        notices._replace(y=notices.y + notices.height, height=aside) if aside else _HIDDEN,
        beside=False,
    )


def _ruler_width(board: Board) -> int:
    """Return the number of columns that the row numbers need."""
    return len(str(board.height)) + 1


def _board_size(board: Board, tile: Extent, *, scrolling: bool = False) -> Extent:
    """Return the size of a board with its row and column numbers, and its scrollbars if `scrolling`."""
    scrollbar = 1 if scrolling else 0
    width = _ruler_width(board) + board.width * tile.width + scrollbar
    height = 1 + board.height * tile.height + scrollbar
    return Extent(width, height)


def _fit_whole(board: Board, tile: Extent, room: Extent) -> GridGeometry | None:
    """Return the geometry of the whole board with these tiles, or None if it does not fit.

    On a phone, the row numbers are dropped if that allows larger tiles.
    """
    width, height = _board_size(board, tile)
    ruler = _ruler_width(board)
    drawn = width - ruler
    if tile != SMALLEST:
        drawn -= 1  # The last column of a large tile is blank.
    may_drop_ruler = room.width < NARROW and tile != SMALLEST
    if height > room.height or (drawn if may_drop_ruler else width) > room.width:
        return None
    left = (room.width - drawn) // 2
    if width <= room.width:
        left = max(left, ruler)
    return GridGeometry(tile, left, 1, board.width, board.height, height)


def fit(board: Board, room: Extent) -> GridGeometry:
    """Return the geometry with the largest tiles that fit `room`, or a scrolling one if none do."""
    for tile in _TILES:
        if whole := _fit_whole(board, tile, room):
            return whole
    # The board has to scroll. Each scrollbar takes up a line, which can make the other one necessary.
    top = 1 if room.height > 3 else 0
    ruler = _ruler_width(board)
    full_width = 2 * board.width + ruler
    full_height = board.height + top
    bottom_bar = int(full_width > room.width)
    right_bar = int(full_height > room.height - bottom_bar)
    bottom_bar = int(full_width > room.width - right_bar)
    columns = max(1, min(board.width, (room.width - right_bar - ruler) // 2))
    rows = max(1, min(board.height, room.height - bottom_bar - top))
    left = ruler if bottom_bar else max(ruler, (room.width - right_bar - 2 * board.width) // 2)
    return GridGeometry(SMALLEST, left, top, columns, rows, min(room.height, rows + top + bottom_bar))
