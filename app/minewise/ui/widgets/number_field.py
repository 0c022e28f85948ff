"""One row of a form: a name and a number, which can be typed or stepped with the mouse."""

from textual import events
from textual.message import Message
from textual.reactive import reactive

from minewise.ui import keymap
from minewise.ui.widgets.chooser import NAME_WIDTH
from minewise.ui.widgets.span_bar import Span, SpanBar

_DIGITS = 5


class NumberField(SpanBar, can_focus=True):
    """A number with steps to click, for which Textual's Input has no place."""

    PREFIX = "chooser"
    COMPONENT_CLASSES = {"chooser--name", "chooser--chosen"}
    BINDINGS = keymap.NUMBER_FIELD
    KEYBOARD = "numeric"
    """Which of a phone's keyboards it brings up."""

    value: reactive[int | None] = reactive(None)

    class Changed(Message):
        """The player has changed the number."""

    def __init__(self, title: str, value: int | None) -> None:
        super().__init__()
        self._title = title
        self._typing = False
        self.set_reactive(NumberField.value, value)

    def spans(self, width: int) -> list[Span]:
        name = Span(f"{'▸' if self.has_focus else ' '} {self._title}".ljust(NAME_WIDTH), "name")
        number = Span(f"{'' if self.value is None else self.value:^{_DIGITS}}", "chosen")
        steps = [Span(f" {step:+} ", "", str(step)) for step in (-10, -1, 1, 10)]
        if width < NAME_WIDTH + 24:
            return [name._replace(text=name.text[:9]), *steps[:2], number, *steps[2:]]
        return [name, number, Span(" "), *steps]

    def activate(self, action: str) -> None:
        self.action_add(int(action))

    def action_add(self, step: int) -> None:
        self._change(max(1, (self.value or 0) + step))

    def on_blur(self) -> None:
        self._typing = False

    def on_key(self, event: events.Key) -> None:
        """Take digits. The first one replaces what was there."""
        digits = "" if self.value is None else str(self.value)
        if event.key == "backspace":
            digits = digits[:-1]
        elif event.character and event.character in "0123456789":
            digits = ((digits if self._typing else "") + event.character)[:_DIGITS]
        else:
            return
        event.stop()
        self._typing = True
        self._change(int(digits) if digits else None)

    def _change(self, value: int | None) -> None:
        self.value = value
        self.post_message(self.Changed())
