"""The history screen's preview of the selected game's board."""

from textual.containers import Vertical

from minewise.display.appearance import MEDIUM
from minewise.display.screen_layout import Extent, GridGeometry, fit
from minewise.engine.board import Board
from minewise.engine.view import COVERED, HIT
from minewise.ui.widgets.grid_canvas import GridCanvas


class BoardPreview(Vertical):
    """A pane that shows a board and ignores clicks."""

    def __init__(self) -> None:
        self._canvas = GridCanvas()
        super().__init__(self._canvas, classes="pane")

    def on_resize(self) -> None:
        self._canvas.set_geometry(self._geometry(self._canvas.board))

    def show(self, board: Board, faces: bytes | None) -> None:
        """Show a board, scrolled to any exploded mine. If `faces` is None, show it covered."""
        self.border_title = board.name if faces else f"{board.name}, hidden until it is over"
        self._canvas.show_board(board, faces or bytes([COVERED]) * board.cells, self._geometry(board))
        self._canvas.follow(max(0, self._canvas.faces.find(HIT)))

    def _geometry(self, board: Board) -> GridGeometry:
        return fit(board, Extent(*self.size), MEDIUM)
