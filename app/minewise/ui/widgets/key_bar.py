"""The footer, which lists a screen's main keys. Each entry can also be clicked."""

from textual.reactive import reactive

from minewise.display.screen_layout import Extent, footer_rows
from minewise.ui.controls import controls_of
from minewise.ui.keymap import KeyHint
from minewise.ui.widgets.span_bar import Span, SpanBar, length

_MAX_BUTTON_WIDTH = 14
_MAX_BUTTONS_PER_ROW = 4
_HIDDEN_ON_TOUCH = ("quit", "palette", "next_row", "next_field", "next_choice", "read_on", "choose")


class KeyBar(SpanBar):
    """A footer of key hints, or of buttons on a touch screen. It has one or two rows."""

    PREFIX = "keys"
    COMPONENT_CLASSES = {"keys--key", "keys--button", "keys--lower-button"}

    keys: reactive[tuple[KeyHint, ...]] = reactive(())

    def __init__(self, *keys: KeyHint) -> None:
        super().__init__()
        self.set_reactive(KeyBar.keys, keys)
        self.on_resize()

    def on_resize(self) -> None:
        self._rows = self.styles.height = footer_rows(Extent(*self.app.size))

    def spans_at(self, y: int) -> list[Span]:
        """Return the centred spans of row `y`. With two rows, the entries are split if there are enough."""
        touch = controls_of(self).touch
        width = self.size.width
        keys = [key for key in self.keys if not (touch and key.id in _HIDDEN_ON_TOUCH)]
        part = "button"
        has_labels = True
        if self._rows > 1 and len(keys) > (_MAX_BUTTONS_PER_ROW if touch else 1):
            part = "lower-button" if y else part
            half = (len(keys) + 1) // 2
            keys = keys[half:] if y else keys[:half]
        elif y:
            # Everything is on the first row. Blank buttons below make each button twice as tall.
            keys = keys if touch else []
            has_labels = False
        spans = self._buttons(keys, width, part, has_labels=has_labels) if touch else self._hints(keys, width)
        return [Span(" " * ((width - length(spans)) // 2)), *spans]

    def _buttons(self, keys: list[KeyHint], width: int, part: str, *, has_labels: bool) -> list[Span]:
        """Return buttons separated by spaces. They are equally wide, unless a label would not fit."""
        widths = [min(_MAX_BUTTON_WIDTH, (width + 1) // max(1, len(keys)) - 1)] * len(keys)
        if any(len(key.label) > widths[0] for key in keys):
            spare = width + 1 - sum(len(key.label) + 1 for key in keys)
            widths = [len(key.label) + max(0, spare) // len(keys) for key in keys]
        buttons = (
            Span(key.label.center(button_width) if has_labels else " " * button_width, part, key.action)
            for key, button_width in zip(keys, widths, strict=True)
        )
        return [span for button in buttons for span in (button, Span(" "))][:-1]

    def _hints(self, keys: list[KeyHint], width: int) -> list[Span]:
        """Return each key with its label. Drop entries until they fit, keeping the last two the longest."""
        while True:
            for gap in ("   ", "  "):
                spans = [span for key in keys for span in (*self._hint(key), Span(gap))][:-1]
                if length(spans) <= width or len(keys) == 1:
                    return spans
            del keys[max(-3, -len(keys))]

    def _hint(self, hint: KeyHint) -> list[Span]:
        """Return a key and its label. A command without a key is drawn as a button."""
        if key := controls_of(self).first_key(hint.id):
            return [Span(key, "key", hint.action), Span(f" {hint.label}", "", hint.action)]
        if controls_of(self).monochrome:
            return [Span(f"[{hint.label}]", "", hint.action)]
        return [Span(f" {hint.label} ", "lower-button", hint.action)]
