"""The footer: the main keys, each of which can also be clicked."""

from textual.reactive import reactive

from minewise.display.screen_layout import Extent, footer_rows
from minewise.ui.controls import controls_of
from minewise.ui.keymap import KeyHint
from minewise.ui.widgets.span_bar import Span, SpanBar, length

_MAX_BUTTON_WIDTH = 14
_BUTTONS_IN_A_ROW = 4
_OF_NO_USE_BY_TOUCH = ("quit", "palette", "next_row", "next_field", "next_choice", "read_on", "choose")


class KeyBar(SpanBar):
    """A footer of keys, or of buttons for touch. Where keys do not fit, those before the last two go."""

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
        touch = controls_of(self).touch
        width = self.size.width
        keys = [key for key in self.keys if not (touch and key.id in _OF_NO_USE_BY_TOUCH)]
        part = "button"
        if self._rows > 1 and len(keys) > (_BUTTONS_IN_A_ROW if touch else 1):
            part = "lower-button" if y else part
            half = -(-len(keys) // 2)
            keys = keys[half:] if y else keys[:half]
        elif y:
            keys = [key._replace(label="") for key in keys if touch]
        spans = self._buttons(keys, width, part) if touch else self._hints(keys, width)
        return [Span(" " * ((width - length(spans)) // 2)), *spans]

    def _buttons(self, keys: list[KeyHint], width: int, part: str) -> list[Span]:
        each = min(_MAX_BUTTON_WIDTH, (width + 1) // max(1, len(keys)) - 1)
        buttons = (Span(key.label.center(each), part, key.action) for key in keys)
        return [span for button in buttons for span in (button, Span(" "))][:-1]

    def _hints(self, keys: list[KeyHint], width: int) -> list[Span]:
        key_for = controls_of(self).key_for
        while True:
            for gap in ("   ", "  "):
                spans = [
                    span
                    for id, label, action in keys
                    for span in (Span(key_for(id), "key", action), Span(f" {label}", "", action), Span(gap))
                ][:-1]
                if length(spans) <= width or len(keys) == 1:
                    return spans
            del keys[max(-3, -len(keys))]
