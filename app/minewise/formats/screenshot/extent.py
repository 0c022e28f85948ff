"""Extending a grid over further lines of cells that look like its own.

Bold digits can hide the edges by which a grid is found, so it may stop short of the board's end.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PIL import Image

from minewise.formats.screenshot.glyphs import TILE, cut_tiles
from minewise.formats.screenshot.grid import Array, Axis, Grid

_MAX_UNEXPLAINED = 0.7
"""How much a tile may differ from the most similar known one, as a share of its own variation."""
_MIN_VARIATION = 2
"""A tile that varies by fewer levels than this is flat, and could as well be a part of the page."""
_MAX_FLAT_GAP = 8
_MAX_KNOWN = 300


def extend(picture: Image.Image, grid: Grid) -> Grid:
    """Return the grid with every adjoining line added in which most cells resemble one of the grid's."""
    known = _thumbnails(picture, grid)
    known = known[:: len(known) // _MAX_KNOWN + 1]

    def resembles_board(line: Grid, along: int) -> bool:
        """Compare a line with the board. A frame may have its colours, but does not vary along itself."""
        tiles = _thumbnails(picture, line)
        gaps = np.array([np.abs(known - tile).mean(axis=(1, 2, 3)).min() for tile in tiles])
        variation = tiles.std(axis=along).mean(axis=(1, 2))
        # Compression can wipe out the edges of a chequerboard, but its tones still alternate.
        steps = np.diff(tiles.mean(axis=(1, 2, 3))) * (-1) ** np.arange(len(tiles) - 1)
        is_chequered = abs(np.median(steps)) > _MIN_VARIATION and np.median(gaps) < _MAX_FLAT_GAP
        return bool(
            is_chequered
            or np.mean((gaps < _MAX_UNEXPLAINED * variation) & (variation > _MIN_VARIATION)) > 0.5
        )

    x = _extend_axis(grid.x, picture.width, lambda column: resembles_board(Grid(column, grid.y), 1))
    y = _extend_axis(grid.y, picture.height, lambda row: resembles_board(Grid(x, row), 2))
    return grid if (x.cells, y.cells) == (grid.x.cells, grid.y.cells) else extend(picture, Grid(x, y))


def _extend_axis(axis: Axis, length: int, belongs: Callable[[Axis], bool]) -> Axis:
    room = axis.filling(length)
    first = round((axis.start - room.start) / axis.pitch)
    stop = first + axis.cells
    while first > 0 and belongs(room.part(first - 1, first)):
        first -= 1
    while stop < room.cells and belongs(room.part(stop, stop + 1)):
        stop += 1
    return room.part(first, stop)


def _thumbnails(picture: Image.Image, grid: Grid) -> Array:
    """Return each cell's colours at half the resolution, which forgives a grid that is a pixel out."""
    blocks = cut_tiles(picture, grid).reshape(-1, TILE // 2, 2, TILE // 2, 2, 3)
    thumbnails: Array = blocks.mean(axis=(2, 4), dtype=np.float32)
    return thumbnails
