"""Sends mouse button events directly to the board.

Textual looks up the widget under the pointer four times, for links, selections and double clicks, none of
which a board has. Bypassing that saves 16% of a click.
"""

from contextlib import suppress
from typing import Any

from textual import events
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget


class DirectMouseTarget:
    """Marks a widget that gets a press directly, and then every move and release until all buttons are up."""


class ButtonRouter:
    """Posts mouse events directly to a `DirectMouseTarget`."""

    def __init__(self) -> None:
        self._target: Widget | None = None
        self._screen: Screen[Any] | None = None
        self._held: set[int] = set()

    def route(self, event: events.Event, screen: Screen[Any]) -> bool:
        """Deliver a mouse event and return True, or return False if Textual should deliver it.

        If another screen has opened since the button was pressed, the event is dropped.
        """
        if not isinstance(event, events.MouseDown | events.MouseMove | events.MouseUp):
            return False
        if isinstance(event, events.MouseDown):
            if not self._held - {event.button} or screen is not self._screen:
                self._find_target(event, screen)
            if self._target:
                self._held.add(event.button)
        elif isinstance(event, events.MouseMove) and not event.button:
            self._held.clear()
        if not self._held or self._target is None:
            return False
        if isinstance(event, events.MouseUp):
            self._held.discard(event.button)
        if screen is self._screen:
            x, y = event.screen_offset - self._target.region.offset
            keys = event.shift, event.meta, event.ctrl
            self._target.post_message(type(event)(self._target, x, y, 0, 0, event.button, *keys))
        return True

    def _find_target(self, press: events.MouseDown, screen: Screen[Any]) -> None:
        self._target = None
        self._screen = screen
        self._held = set()
        with suppress(NoWidget):
            widget, _ = screen.get_widget_at(*press.screen_offset)
            if isinstance(widget, DirectMouseTarget) and screen.app.mouse_captured is None:
                self._target = widget
