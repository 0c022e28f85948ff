"""Stops the second half of a double click from hitting what the first half revealed."""

from textual import events

DOUBLE_CLICK_S = 0.5


class DoubleClickGuard:
    """Drops a quick second click on the same spot, if the first one changed the screen or called `arm`."""

    def __init__(self) -> None:
        self._press: events.MouseDown | None = None
        self._screen: object = None
        self._dropping = False

    def arm(self) -> None:
        """Treat the current click as if it had changed the screen."""
        self._screen = None

    def accepts(self, event: events.Event, screen: object) -> bool:
        """Return False if the event belongs to a second click that must be dropped."""
        if isinstance(event, events.Key):
            self._press = None
        elif isinstance(event, events.MouseDown):
            self._dropping = screen is not self._screen and self._repeats(event)
            if not self._dropping:
                self._press = event
                self._screen = screen
        return not (self._dropping and isinstance(event, events.MouseDown | events.MouseUp))

    def _repeats(self, press: events.MouseDown) -> bool:
        first = self._press
        if first is None or first.button != press.button or press.time - first.time > DOUBLE_CLICK_S:
            return False
        return abs(first.screen_x - press.screen_x) <= 1 and abs(first.screen_y - press.screen_y) <= 1
