"""The board: it paints its cell buttons, and reports what the mouse and the keys do to them."""

from __future__ import annotations

from dataclasses import dataclass

from textual import events
from textual.message import Message

from minewise.engine.board import MAX_SIDE
from minewise.engine.gestures import MouseButton
from minewise.ui.widgets.grid_canvas import GridCanvas

_BUTTONS = {1: MouseButton.LEFT, 2: MouseButton.MIDDLE, 3: MouseButton.RIGHT}
_MOVES = {
    **dict.fromkeys(("up", "k"), "step(-1, 0)"),
    **dict.fromkeys(("down", "j"), "step(1, 0)"),
    **dict.fromkeys(("left", "h"), "step(0, -1)"),
    **dict.fromkeys(("right", "l"), "step(0, 1)"),
    "home": f"step(0, -{MAX_SIDE})",
    "end": f"step(0, {MAX_SIDE})",
    "pageup": f"step(-{MAX_SIDE}, 0)",
    "pagedown": f"step({MAX_SIDE}, 0)",
    "tab": "next_cell(1)",
    "shift+tab": "next_cell(-1)",
    **dict.fromkeys(("space", "enter"), "open"),
    "f": "flag",
}


class BoardGrid(GridCanvas, can_focus=True, inherit_bindings=False):
    """A cell of None is off the board."""

    @dataclass
    class ButtonPressed(Message):
        button: MouseButton
        cell: int | None
        ctrl: bool

    @dataclass
    class ButtonReleased(Message):
        button: MouseButton
        cell: int | None

    @dataclass
    class PointerMoved(Message):
        cell: int | None

    @dataclass
    class MoveKeyPressed(Message):
        action: str

    def __init__(self, *, monochrome: bool, takes_keys: bool = True) -> None:
        super().__init__(monochrome=monochrome)
        self._takes_keys = takes_keys
        self._held: set[int] = set()
        self._pointer: int | None = None
        self.disable_messages(events.Click, events.MouseCapture)

    def on_key(self, event: events.Key) -> None:
        if self._takes_keys and event.key in _MOVES:
            event.stop()
            self.post_message(self.MoveKeyPressed(_MOVES[event.key]))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop().prevent_default()
        if event.button in _BUTTONS:
            # Captured, so that a release outside the board still arrives.
            self.capture_mouse()
            self._held.add(event.button)
            self._pointer = self.cell_at(event.x, event.y)
            self.post_message(self.ButtonPressed(_BUTTONS[event.button], self._pointer, event.ctrl))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        event.stop().prevent_default()
        self._held.discard(event.button)
        if not self._held:
            self.release_mouse()
        if event.button in _BUTTONS:
            self.post_message(self.ButtonReleased(_BUTTONS[event.button], self.cell_at(event.x, event.y)))

    def on_mouse_release(self) -> None:
        self._held.clear()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self._point_at(self.cell_at(event.x, event.y))

    def on_leave(self) -> None:
        if not self._held:
            self._point_at(None)

    def _point_at(self, cell: int | None) -> None:
        if cell != self._pointer:
            self._pointer = cell
            self.post_message(self.PointerMoved(cell))
