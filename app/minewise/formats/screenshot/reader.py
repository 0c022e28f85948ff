"""Reading the position in a screenshot of any Minesweeper."""

from __future__ import annotations

from dataclasses import dataclass, replace

from PIL import Image

from minewise.engine.board import MAX_SIDE, Board
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED
from minewise.formats.errors import FormatError
from minewise.formats.screenshot.cells import UNSURE, read_faces
from minewise.formats.screenshot.extent import extend
from minewise.formats.screenshot.glyphs import cut_tiles
from minewise.formats.screenshot.grid import Grid, GridFinder
from minewise.formats.screenshot.picture import MAX_PIXELS, decode
from minewise.formats.screenshot.walls import find_walls, stops_too_soon
from minewise.solver.contradictions import clashing_numbers

MAX_CELLS = 10_000
_MAX_GRIDS = 3
_MAX_CLASHES = 6
"""After this many contradictions, the rest of a reading is not to be trusted either."""
_MAX_UNSURE = 0.5
"""The most unsure cells for each number that was read, beyond the first few."""
_FEW = 4

_NO_GRID = (
    "no Minesweeper board with a visible grid was found in this picture: "
    "crop it to the board, try another theme, or type the position"
)
_UNREADABLE = (
    "a grid was found in this picture, but its cells could not be read as a game in progress. "
    "A lost game cannot be read. Otherwise try a sharper screenshot with nothing over the board, "
    "or another theme, or type the position"
)


@dataclass(frozen=True)
class Screenshot:
    """A picture, the grid that was found in it, and the position that it shows."""

    picture: Image.Image
    grid: Grid
    position: PartialPosition


def read(data: bytes, max_pixels: int = MAX_PIXELS) -> Screenshot:
    """Read the position in a picture. Raise FormatError, saying what to try, if there is none."""
    picture = decode(data, max_pixels)
    grids = GridFinder(picture).grids()
    for found in grids[:_MAX_GRIDS]:
        grid = extend(picture, found)
        if max(grid.x.cells, grid.y.cells) > MAX_SIDE or grid.x.cells * grid.y.cells > MAX_CELLS:
            raise FormatError(
                f"the grid in this picture has more than the limit of {MAX_CELLS:,} cells: crop it"
            )
        if position := _read_grid(picture, grid):
            return Screenshot(picture, grid, position)
    raise FormatError(_UNREADABLE if grids else _NO_GRID)


def _read_grid(picture: Image.Image, grid: Grid) -> PartialPosition | None:
    """Return the position in one grid, or None if that does not read as a game."""
    board = Board(grid.x.cells, grid.y.cells, 0)
    tiles = cut_tiles(picture, grid)
    unknown_sides = frozenset(Side) - find_walls(picture, grid, tiles)
    faces = read_faces(tiles, board, _inner_cells(board, unknown_sides))
    unsure = frozenset(cell for cell, face in enumerate(faces) if face == UNSURE)
    shown = bytes(COVERED if face == UNSURE else face for face in faces)
    position = _without_clashes(
        PartialPosition(board.width, board.height, shown, None, unknown_sides, unknown_sides, unsure)
    )
    if position is None:
        return None
    numbers = sum(0 < face < COVERED for face in position.faces)
    is_untouched_board = not position.unsure and not unknown_sides and position.usual_total
    is_game = numbers and len(position.unsure) <= _FEW + _MAX_UNSURE * numbers
    if is_game and stops_too_soon(picture, grid, tiles, [face == COVERED for face in faces]):
        raise FormatError(_NO_GRID)
    return position if is_game or is_untouched_board else None


def _inner_cells(board: Board, unknown_sides: frozenset[Side]) -> set[int]:
    """Return the cells that can have no neighbour outside the picture."""
    rows = range(Side.TOP in unknown_sides, board.height - (Side.BOTTOM in unknown_sides))
    columns = range(Side.LEFT in unknown_sides, board.width - (Side.RIGHT in unknown_sides))
    return {row * board.width + column for row in rows for column in columns}


def _without_clashes(position: PartialPosition) -> PartialPosition | None:
    """Return the position with every contradiction marked unsure, or None if there are too many.

    Nothing is relabelled. Any of the clashing numbers or their neighbours may be the misread one.
    """
    for _ in range(_MAX_CLASHES):
        view = position.view()
        clashing = clashing_numbers(view)
        if not clashing:
            return position
        suspects = {*clashing, *(other for cell in clashing for other in view.board.neighbours(cell))}
        own_cells = (position.own_cell(view.board, cell) for cell in suspects)
        unsure = position.unsure | {cell for cell in own_cells if cell is not None}
        faces = bytes(COVERED if cell in unsure else face for cell, face in enumerate(position.faces))
        position = replace(position, faces=faces, unsure=unsure)
    return None
