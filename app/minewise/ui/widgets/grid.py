"""The board widget that takes mouse input."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from minewise.engine.gestures import MouseButton
from minewise.ui.runtime.button_router import DirectMouseTarget
from minewise.ui.widgets.grid_canvas import GridCanvas

_BUTTONS = {1: MouseButton.LEFT, 2: MouseButton.MIDDLE, 3: MouseButton.RIGHT}


class BoardGrid(GridCanvas, DirectMouseTarget):
    """A grid of cell buttons that posts mouse input as messages. Off the board, their `cell` is None."""

    @dataclass
    class ButtonPressed(Message):
        """A mouse button went down."""

        button: MouseButton
        cell: int | None
        ctrl: bool

    @dataclass
    class ButtonReleased(Message):
        """A mouse button came up."""

        button: MouseButton
        cell: int | None

    @dataclass
    class PointerMoved(Message):
        """The pointer moved to another cell."""

        cell: int | None

    def __init__(self) -> None:
        super().__init__()
        self._pointer: int | None = None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop().prevent_default()
        if event.button in _BUTTONS:
            self._pointer = self.cell_at(event.x, event.y)
            self.post_message(self.ButtonPressed(_BUTTONS[event.button], self._pointer, event.ctrl))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        event.stop().prevent_default()
        if event.button in _BUTTONS:
            self.post_message(self.ButtonReleased(_BUTTONS[event.button], self.cell_at(event.x, event.y)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self._point_at(self.cell_at(event.x, event.y))

    def on_leave(self) -> None:
        self._point_at(None)

    def _point_at(self, cell: int | None) -> None:
        if cell != self._pointer:
            self._pointer = cell
            self.post_message(self.PointerMoved(cell))
