"""Stops the second half of a double click, or a double tap, from hitting what the first half revealed."""

from typing import Any, NamedTuple

from textual import events
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from minewise.ui.runtime.drivers import PageConnected

DOUBLE_CLICK_S = 0.5
_MOUSE_REACH = Offset(1, 1)
"""How many columns and rows apart the two halves of a double click may be."""
_FINGER_REACH = Offset(4, 2)
"""The same for a double tap. On a phone, that is about a fingertip in each direction."""


class ButtonPainter:
    """Marks a widget that paints several buttons, so that the guard can tell when one replaces another."""

    def identify_button(self, x: int, y: int) -> object:
        """Return a value that stays equal for as long as the same button is at this place in the widget."""
        raise NotImplementedError


class _Target(NamedTuple):
    """What a press at some place would hit."""

    widget: Widget | None
    button: object = None


def _find_target(screen: Screen[Any], place: Offset) -> _Target:
    try:
        widget, region = screen.get_widget_at(*place)
    except NoWidget:
        return _Target(None)
    if isinstance(widget, ButtonPainter):
        return _Target(widget, widget.identify_button(*(place - region.offset - widget.gutter.top_left)))
    return _Target(widget)


class DoubleClickGuard:
    """Drops a quick second press near the first, if something has replaced what the first one hit.

    That may be another screen, widget or button. For any other change, the press's handler calls `arm`.
    """

    def __init__(self) -> None:
        self._press: events.MouseDown | None = None
        self._screen: Screen[Any] | None = None
        self._target = _Target(None)
        self._reach = _MOUSE_REACH
        self._dropping = False

    def arm(self) -> None:
        """Treat the current click as if it had changed the screen."""
        self._screen = None

    def accepts(self, event: events.Event, screen: Screen[Any]) -> bool:
        """Return False if the event belongs to a second click that must be dropped."""
        if isinstance(event, events.Key):
            self._press = None
        elif isinstance(event, PageConnected):
            self._reach = _FINGER_REACH if event.touch else _MOUSE_REACH
        elif isinstance(event, events.MouseDown):
            target = _find_target(screen, event.screen_offset)
            first = self._press
            self._dropping = (
                first is not None
                and _repeats(first, event, self._reach)
                and self._is_replacement(target, screen, first.screen_offset)
            )
            if not self._dropping:
                self._press = event
                self._screen = screen
                self._target = target
        return not (self._dropping and isinstance(event, events.MouseDown | events.MouseUp))

    def _is_replacement(self, target: _Target, screen: Screen[Any], first_place: Offset) -> bool:
        """Return True if `target` belongs to something that has taken the place of the first press's."""
        if screen is not self._screen:
            return True
        if target == self._target:
            return False
        successor = _find_target(screen, first_place)
        if successor.widget is not self._target.widget:
            return True
        # Only a bar's buttons may have changed, so a press on the board beside the bar still counts.
        return successor != self._target and target.widget is successor.widget


def _repeats(first: events.MouseDown, second: events.MouseDown, reach: Offset) -> bool:
    """Return True if two presses are close enough, in time and in place, to be one double click."""
    if first.button != second.button or second.time - first.time > DOUBLE_CLICK_S:
        return False
    distance = second.screen_offset - first.screen_offset
    return abs(distance.x) <= reach.x and abs(distance.y) <= reach.y
