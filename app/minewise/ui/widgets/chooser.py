"""One row of a form: a name, and choices side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual.message import Message
from textual.reactive import reactive

from minewise.display.screen_layout import NARROW
from minewise.ui import keymap
from minewise.ui.widgets.span_bar import Span, SpanBar, length

T = TypeVar("T")

NAME_WIDTH = 17
OFF_ON = {"off": False, "on": True}


class Chooser(SpanBar, Generic[T], can_focus=True):
    """One choice among a few. Where they do not fit, it shows the chosen one between arrows."""

    PREFIX = "chooser"
    COMPONENT_CLASSES = {"chooser--name", "chooser--chosen"}
    BINDINGS = keymap.CHOOSER

    index = reactive(0, init=False)

    @dataclass
    class Changed(Message):
        """The player has made another choice."""

        chooser: SpanBar

    def __init__(
        self, title: str, choices: Mapping[str, T], value: T, *, name_width: int = NAME_WIDTH
    ) -> None:
        super().__init__()
        self._title = title
        self._name_width = name_width
        self._names = list(choices)
        self._values = list(choices.values())
        self.set_reactive(Chooser.index, self._values.index(value))

    @property
    def value(self) -> T:
        return self._values[self.index]

    def choose(self, value: T) -> None:
        """Set the choice without a message, since the player did not do it."""
        self.index = self._values.index(value)

    def offer(self, choices: Mapping[str, T], value: T) -> None:
        """Replace the choices. If the value is not among them, the first is chosen."""
        self._names = list(choices)
        self._values = list(choices.values())
        self.index = self._values.index(value) if value in self._values else 0
        self.refresh()

    def spans(self, width: int) -> list[Span]:
        name = Span(f"{'▸' if self.has_focus else ' '} {self._title}".ljust(self._name_width), "name")
        choices = [
            Span(f" {text} ", "chosen" if n == self.index else "", str(n))
            for n, text in enumerate(self._names)
        ]
        if width < NARROW - 4:
            name = name._replace(text=f"{name.text.rstrip()} ".ljust(min(9, self._name_width)))
        if length([name, *choices]) <= width:
            return [name, *choices]
        before, after = (str((self.index + way) % len(choices)) for way in (-1, 1))
        return [
            name,
            Span("◂", "", before),
            choices[self.index]._replace(action=after),
            Span("▸", "", after),
        ]

    def activate(self, action: str) -> None:
        self.index = int(action)
        self.post_message(self.Changed(self))

    def action_turn(self, way: int) -> None:
        self.activate(str((self.index + way) % len(self._values)))
