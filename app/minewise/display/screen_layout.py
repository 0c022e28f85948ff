"""Where a board and its panels lie on the screen. That depends on those two sizes and nothing else."""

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
"""A character is about half as wide as it is tall, so these look square."""
NARROW = 50
"""A screen with fewer columns is most likely a phone's."""
_MIN_SIDE = 34
_MAX_SIDE = 46
_MIN_SIDE_ROWS = 30
_MIN_ASIDE_ROWS = 5
_MAX_ASIDE_ROWS = 14
_TEXT_WIDTH = 78
_NOWHERE = Box(0, 0, 0, 0)


class GridGeometry(NamedTuple):
    """Where a board lies in the grid, and the size of its tiles."""

    tile: Extent
    left: int
    """The columns before the board, which hold the row numbers if they are enough."""
    top: int
    """The line for column numbers, if there is one."""
    columns: int
    rows: int
    """How many of the board's are in view."""
    height: int


class Arrangement(NamedTuple):
    """The places of a board view's parts."""

    bar: Box
    grid: Box
    notices: Box
    aside: Box
    """What is good to know but never needed. Without room, it has no size."""
    beside: bool
    """Whether the notices and the aside are a side panel."""


def footer_rows(screen: Extent) -> int:
    """A phone's footer is two rows of buttons."""
    return 2 if screen.width < NARROW and screen.height >= 24 else 1


def arrange(board: Board, screen: Extent) -> Arrangement:
    """Give the board the largest tiles that fit, and the text a side panel if that leaves room for one."""
    room = Extent(screen.width, max(2, screen.height - footer_rows(screen)))
    text_rows = 1 if screen.height < 14 else 3 if screen.height < 17 else 4 if screen.width < NARROW else 5
    beside = Extent(room.width - _MIN_SIDE - 2, room.height - 1)
    above = Extent(room.width, max(1, room.height - 1 - text_rows))
    for tile in _TILES:
        needed = _extent(board, tile)
        if screen.height >= 14 and needed.width <= beside.width and needed.height <= beside.height:
            return _with_side_panel(needed, room)
        if _whole(board, tile, above):
            break
    else:
        if beside.width >= 2 * _MAX_SIDE and screen.height >= 14:
            return _with_side_panel(Extent(*map(min, _extent(board, SMALLEST, scrolling=True), beside)), room)
    return _with_text_below(board, above, room, text_rows)


def _with_side_panel(grid: Extent, room: Extent) -> Arrangement:
    side = min(_MAX_SIDE, room.width - grid.width - 2)
    height = min(room.height, max(grid.height + 2, _MIN_SIDE_ROWS))
    width = min(room.width, max(grid.width + side + 3, _TEXT_WIDTH))
    x, y = (room.width - width) // 2, (room.height - height) // 2
    aside = (height - 1) // 2 if height >= _MIN_SIDE_ROWS else (height - 1) * 2 // 5 if height > 15 else 0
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
    more = min(spare, 6 if room.width < NARROW else 2)
    aside = min(spare - more, _MAX_ASIDE_ROWS) if spare - more >= _MIN_ASIDE_ROWS else 0
    y = (spare - aside - more) // 2
    width = min(room.width - 2, _TEXT_WIDTH) if room.width > 9 else room.width
    notices = Box((room.width - width) // 2, y + 1 + height, width, text_rows + more)
    return Arrangement(
        Box(0, y, room.width, 1),
        Box(0, y + 1, room.width, height),
        notices,
        notices._replace(y=notices.y + notices.height, height=aside) if aside else _NOWHERE,
        beside=False,
    )


def _ruler(board: Board) -> int:
    return len(str(board.height)) + 1


def _extent(board: Board, tile: Extent, *, scrolling: bool = False) -> Extent:
    """The size of a board with its rulers."""
    return Extent(
        _ruler(board) + board.width * tile.width + scrolling, 1 + board.height * tile.height + scrolling
    )


def _whole(board: Board, tile: Extent, room: Extent) -> GridGeometry | None:
    """The whole board with these tiles, if it fits. A phone gives up the row numbers for larger cells."""
    width, height = _extent(board, tile)
    ruler = _ruler(board)
    drawn = width - ruler - (tile != SMALLEST)  # A large tile ends in a gap.
    may_drop_ruler = room.width < NARROW and tile != SMALLEST
    if height > room.height or (drawn if may_drop_ruler else width) > room.width:
        return None
    left = (room.width - drawn) // 2
    return GridGeometry(
        tile, max(left, ruler) if width <= room.width else left, 1, board.width, board.height, height
    )


def fit(board: Board, room: Extent) -> GridGeometry:
    for tile in _TILES:
        if whole := _whole(board, tile, room):
            return whole
    # It scrolls. Each scrollbar takes a line, which can make the other one necessary.
    top = int(room.height > 3)
    ruler = _ruler(board)
    wide = 2 * board.width + ruler
    tall = board.height + top
    down = tall > room.height - (wide > room.width)
    across = wide > room.width - down
    columns = max(1, min(board.width, (room.width - down - ruler) // 2))
    rows = max(1, min(board.height, room.height - across - top))
    left = ruler if across else max(ruler, (room.width - down - 2 * board.width) // 2)
    return GridGeometry(SMALLEST, left, top, columns, rows, min(room.height, rows + top + across))
