"""A line of spans, some of which can be clicked."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from minewise.ui.controls import controls_of


class Span(NamedTuple):
    """A piece of a bar, with the action that a click on it runs."""

    text: str
    part: str = ""
    """Its component class, after the widget's prefix."""
    action: str = ""


def length(spans: list[Span]) -> int:
    return sum(cell_len(label.text) for label in spans)


def is_tap(event: events.Click, widget: Widget) -> bool:
    """Whether a click chooses something. Off the board, a finger's long press is only a slow tap."""
    return event.button == 1 or controls_of(widget).touch


class SpanBar(Widget):
    """A line of spans, which a subclass lays out afresh for each width."""

    PREFIX = ""

    centre = reactive(0)
    """The x of the middle of the board below, if there is one."""

    @dataclass
    class Clicked(Message):
        """A span with an action was clicked."""

        action: str

    def __init__(self) -> None:
        super().__init__()
        self._part_styles: dict[str, Style] = {}

    def spans(self, width: int) -> list[Span]:
        raise NotImplementedError

    def spans_at(self, y: int) -> list[Span]:
        """Those of one row. Most bars have only the one."""
        return self.spans(self.size.width)

    def activate(self, action: str) -> None:
        self.post_message(self.Clicked(action))

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        segments = [Segment(text, self._style_of(part)) for text, part, _ in self.spans_at(y) if text]
        return Strip(segments).adjust_cell_length(width, self._style_of(""))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._part_styles.clear()

    def _style_of(self, part: str) -> Style:
        if part not in self._part_styles:
            own = self.get_component_rich_style(f"{self.PREFIX}--{part}", partial=True) if part else None
            self._part_styles[part] = self.rich_style + own
        return self._part_styles[part]

    def on_click(self, event: events.Click) -> None:
        x = 0
        for text, _, action in self.spans_at(event.y):
            if x <= event.x < (x := x + cell_len(text)) and action and is_tap(event, self):
                event.stop()
                self.activate(action)
