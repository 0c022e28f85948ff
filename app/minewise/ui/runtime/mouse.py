"""Converts a terminal's mouse reports to Textual's mouse events."""

from textual import events

_SHIFT = 4
_ALT = 8
_CTRL = 16
_MOTION = 32
_WHEEL = 64
_EXTRA_BUTTONS = 128
_WHEELS = (events.MouseScrollUp, events.MouseScrollDown, events.MouseScrollLeft, events.MouseScrollRight)


class MouseDecoder:
    """Decodes mouse reports, and tracks which buttons are down.

    Textual's decoder reads the Back and Forward buttons as left and middle. When a release is lost, it
    invents one at the pointer's last position, which would open that cell.
    """

    def __init__(self) -> None:
        self._held: list[int] = []

    def decode(self, code: int, x: int, y: int, *, released: bool = False) -> list[events.Event]:
        """Return the events for one report. Coordinates count from 0, and may lie outside the window."""
        button = (code + 1) & 3
        if not 0 <= code < _EXTRA_BUTTONS:
            return []
        if code & _WHEEL:
            return [] if code & _MOTION or released else [_event(_WHEELS[code & 3], x, y, 0, code)]
        if code & _MOTION:
            return [*([] if button else self.release_all()), _event(events.MouseMove, x, y, button, code)]
        if button and not released:
            lost = self.release_all() if button in self._held else []
            self._held.append(button)
            return [*lost, _event(events.MouseDown, x, y, button, code)]
        # The legacy protocol does not say which button came up.
        lifted = [held for held in self._held if button in (0, held)]
        self._held = [held for held in self._held if held not in lifted]
        return [_event(events.MouseUp, x, y, held, code) for held in lifted]

    def release_all(self) -> list[events.Event]:
        """Return a release outside the window for each held button, whose real release was lost."""
        return self.decode(3, -1, -1, released=True)


def _event(kind: type[events.MouseEvent], x: int, y: int, button: int, code: int) -> events.Event:
    return kind(None, x, y, 0, 0, button, bool(code & _SHIFT), bool(code & _ALT), bool(code & _CTRL), x, y)
