"""A form row that shows a label and a few choices side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual.message import Message
from textual.reactive import reactive

from minewise.display.screen_layout import NARROW
from minewise.ui import keymap
from minewise.ui.widgets.span_bar import Span, SpanBar, length

T = TypeVar("T")

_LABEL_WIDTH = 17
_NARROW_LABEL_WIDTH = 9


def format_label(title: str, row_width: int, *, focused: bool, label_width: int = _LABEL_WIDTH) -> str:
    """Return a form row's label, padded so that rows line up, with an arrow if the row has the focus."""
    label = f"{'▸' if focused else ' '} {title}"
    if row_width < NARROW - 4:
        return f"{label.rstrip()} ".ljust(min(_NARROW_LABEL_WIDTH, label_width))
    return label.ljust(label_width)


class Chooser(SpanBar, Generic[T], can_focus=True):
    """A choice among a few values, on one line. If they do not fit, it shows the chosen one between arrows.

    Textual's widgets do not fit here. A `RadioSet` takes a line for each choice, or is cut off at a phone's
    40 columns if laid out in a row. A `Select` hides the choices until it is opened. Both use Up, Down and
    Enter, which in a dialog move between rows and start the game.
    """

    PREFIX = "chooser"
    COMPONENT_CLASSES = {"chooser--name", "chooser--chosen"}
    BINDINGS = keymap.CHOOSER

    index = reactive(0, init=False)

    @dataclass
    class Changed(Message):
        """Posted when the player makes a choice."""

        chooser: SpanBar

    def __init__(
        self, title: str, choices: Mapping[str, T], value: T, *, label_width: int = _LABEL_WIDTH
    ) -> None:
        super().__init__()
        self._title = title
        self._label_width = label_width
        self._names = list(choices)
        self._values = list(choices.values())
        self.set_reactive(Chooser.index, self._values.index(value))

    @property
    def value(self) -> T:
        return self._values[self.index]

    def choose(self, value: T) -> None:
        """Select a value without posting `Changed`, which is only for the player's own choices."""
        self.index = self._values.index(value)

    def offer(self, choices: Mapping[str, T], value: T) -> None:
        """Replace the choices and select `value`, or the first choice if `value` is not among them."""
        self._names = list(choices)
        self._values = list(choices.values())
        self.index = self._values.index(value) if value in self._values else 0
        self.refresh()

    def spans(self, width: int) -> list[Span]:
        text = format_label(self._title, width, focused=self.has_focus, label_width=self._label_width)
        label = Span(text, "name")
        choices = [
            Span(f" {name} ", "chosen" if index == self.index else "", str(index))
            for index, name in enumerate(self._names)
        ]
        if length([label, *choices]) <= width:
            return [label, *choices]
        select_previous = str((self.index - 1) % len(choices))
        select_next = str((self.index + 1) % len(choices))
        stepper = [
            Span("◂", "", select_previous),
            choices[self.index]._replace(action=select_next),
            Span("▸", "", select_next),
        ]
        return [label, *stepper] if length([label, *stepper]) <= width else stepper

    def identify_button(self, x: int, y: int) -> object:
        """Count as one button, so that quick taps step through the choices although the labels change."""
        return None

    def activate(self, action: str) -> None:
        """Select the choice whose index is `action`, and post `Changed`."""
        self.index = int(action)
        self.post_message(self.Changed(self))

    def action_turn(self, direction: int) -> None:
        """Select the next choice (1) or the previous one (-1), wrapping around at the ends."""
        self.activate(str((self.index + direction) % len(self._values)))
