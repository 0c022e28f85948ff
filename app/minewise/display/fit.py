"""How a board is laid out in the room that there is. It depends on those two sizes and nothing else."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.board import Board


class Extent(NamedTuple):
    """A size in characters."""

    width: int
    height: int


SMALLEST = Extent(2, 1)
_TILES = (Extent(6, 3), Extent(4, 2), SMALLEST)
"""A character is about half as wide as it is tall, so these look square."""


class Fit(NamedTuple):
    """Where a board lies in the grid, and the size of its tiles."""

    tile: Extent
    left: int
    top: int
    """A line for column numbers. Without room for one, they take the upper edge of large tiles."""
    columns: int
    rows: int
    """How many of the board's are in view."""
    height: int


def notice_rows(screen: Extent) -> int:
    """The rows under the board. A phone is narrow and tall, so it needs more and can have them."""
    return 1 if screen.height < 14 else 9 if screen.width < 70 and screen.height >= 34 else 4


def fit(board: Board, room: Extent) -> Fit:
    ruler = len(str(board.height)) + 1
    for tile in _TILES:
        top = int(tile == SMALLEST or board.height * tile.height < room.height)
        width, height = board.width * tile.width, board.height * tile.height + top
        if width + ruler <= room.width and height <= room.height:
            return Fit(
                tile, max(ruler, (room.width - width + 1) // 2), top, board.width, board.height, height
            )
    # It scrolls. Each scrollbar takes a line, which can make the other one necessary.
    top = int(room.height > 3)
    wide, tall = 2 * board.width + ruler, board.height + top
    down = tall > room.height - (wide > room.width)
    across = wide > room.width - down
    columns = max(1, min(board.width, (room.width - down - ruler) // 2))
    rows = max(1, min(board.height, room.height - across - top))
    left = ruler if across else max(ruler, (room.width - down - 2 * board.width) // 2)
    return Fit(SMALLEST, left, top, columns, rows, min(room.height, rows + top + across))
