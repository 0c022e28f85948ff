"""Telling from a picture at which sides a board really ends."""

from __future__ import annotations

import numpy as np
from PIL import Image

from minewise.engine.partial_position import Side
from minewise.formats.screenshot.glyphs import TILE, cut_tiles
from minewise.formats.screenshot.grid import Array, Grid

_MIN_DEPTH = 6
_MAX_DEPTH = 11
"""How much of the line beyond a side must be in the picture, and how much is looked at, in tile pixels."""
_GUTTER = 3
"""The first pixels beyond a side look the same whether or not another cell follows."""
_MAX_RIPPLE = 0.1
"""The most that the strip beyond a wall may vary with the grid, as a share of what the cells vary."""
_MIN_GAP = 4
"""The least difference, in levels of 255, between the strip beyond a wall and the start of any cell."""
_MAX_KNOWN = 200
_QUARTER_TURNS = {Side.BOTTOM: 0, Side.LEFT: 1, Side.TOP: 2, Side.RIGHT: 3}


def find_walls(picture: Image.Image, grid: Grid, tiles: Array) -> frozenset[Side]:
    """Return the sides beyond which the picture shows something other than more cells."""
    walls = set()
    for side, (line, visible) in _lines_beyond(picture, grid).items():
        depth = min(_MAX_DEPTH, int(visible * TILE))
        if depth >= _MIN_DEPTH:
            strips = _near_parts(cut_tiles(picture, line), side, depth)
            if _is_frame(strips, _near_parts(tiles[:: len(tiles) // _MAX_KNOWN + 1], side, depth)):
                walls.add(side)
    return frozenset(walls)


def stops_too_soon(picture: Image.Image, grid: Grid, tiles: Array, is_covered: list[bool]) -> bool:
    """Return True if the board goes on beyond the grid, in a part whose cells have no visible edges."""
    known, covered = (
        some[:: len(some) // _MAX_KNOWN + 1].astype(np.float32) for some in (tiles, tiles[is_covered])
    )
    for line, visible in _lines_beyond(picture, grid).values():
        if visible >= 1:
            beyond = cut_tiles(picture, line)
            # A flat tile may be a part of the page, so it counts only if a whole line looks covered.
            copies = np.array(_gaps(beyond, known)) < 0.25 * beyond.std(axis=(1, 2)).mean(axis=1) - 1
            if copies.sum() >= 2 or (len(covered) and np.median(_gaps(beyond, covered)) < _MIN_GAP):
                return True
    return False


def _lines_beyond(picture: Image.Image, grid: Grid) -> dict[Side, tuple[Grid, float]]:
    """Return the line of cells that would lie beyond each side, and how many such lines the picture has."""
    x, y = grid
    return {
        Side.TOP: (Grid(x, y.part(-1, 0)), y.start / y.pitch),
        Side.BOTTOM: (Grid(x, y.part(y.cells, y.cells + 1)), (picture.height - y.end) / y.pitch),
        Side.LEFT: (Grid(x.part(-1, 0), y), x.start / x.pitch),
        Side.RIGHT: (Grid(x.part(x.cells, x.cells + 1), y), (picture.width - x.end) / x.pitch),
    }


def _gaps(tiles: Array, known: Array) -> list[float]:
    """Return how much each tile differs from the most similar known one, in levels of 255."""
    return [np.abs(known - tile).mean(axis=(1, 2, 3)).min() for tile in tiles]


def _near_parts(tiles: Array, side: Side, depth: int) -> Array:
    """Return the part of each tile that would be nearest to the board, were the tile beyond this side."""
    return np.rot90(tiles, _QUARTER_TURNS[side], axes=(1, 2))[:, _GUTTER:depth].astype(np.float32)


def _is_frame(strips: Array, cell_starts: Array) -> bool:
    """Return True if the strips beyond a side neither look like cells nor are divided like cells."""
    gap = np.quantile(_gaps(strips, cell_starts), 0.3)
    # A chequerboard's cells do not vary at all, so a strip of a very different colour may vary a little.
    return bool(gap > _MIN_GAP and _ripple(strips) < _MAX_RIPPLE * _ripple(cell_starts) + gap / 15)


def _ripple(strips: Array) -> float:
    """Return how much the colour varies within a typical strip, along the side."""
    return float(np.quantile(strips.std(axis=2).mean(axis=(1, 2)), 0.7))
