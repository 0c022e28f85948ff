"""The base class for bars made of styled, clickable pieces of text, such as the footer and the status bar."""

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
from minewise.ui.runtime.double_click import ButtonPainter


class Span(NamedTuple):
    """A piece of a bar's text, with its style and the action that a click on it runs."""

    text: str
    part: str = ""
    """The component class that styles the span, without the bar's `PREFIX`."""
    action: str = ""


def length(spans: list[Span]) -> int:
    """Return the total width of the spans, in terminal columns."""
    return sum(cell_len(span.text) for span in spans)


def is_tap(event: events.Click, widget: Widget) -> bool:
    """Return True for a left click or any touch. Outside the board, a long press counts as a tap."""
    return event.button == 1 or controls_of(widget).touch


class SpanBar(Widget, ButtonPainter):
    """A bar of spans. A subclass implements `spans`, or `spans_at` if it has several rows."""

    PREFIX = ""
    """The start of the subclass's component class names, which have the form `PREFIX--part`."""

    CAN_GROW = False
    """True if the bar has a taller form for large boards, and can use a spare row above it as a caption."""

    board_columns = reactive(range(0))
    """The columns of the bar that have the board below them, if there is one."""

    @dataclass
    class Clicked(Message):
        """Posted when a span that has an action is clicked."""

        action: str

    def __init__(self) -> None:
        super().__init__()
        self._part_styles: dict[str, Style] = {}

    def spans(self, width: int) -> list[Span]:
        """Return the spans to show in a bar that is `width` columns wide."""
        raise NotImplementedError

    def spans_at(self, y: int) -> list[Span]:
        """Return the spans of row `y`. By default a bar has a single row."""
        return self.spans(self.size.width)

    def activate(self, action: str) -> None:
        """Handle a click on a span. By default, post `Clicked` so that the screen runs the action."""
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
            part_style = (
                self.get_component_rich_style(f"{self.PREFIX}--{part}", partial=True) if part else None
            )
            self._part_styles[part] = self.rich_style + part_style
        return self._part_styles[part]

    def on_click(self, event: events.Click) -> None:
        action = self._find_span(event.x, event.y).action
        if action and is_tap(event, self):
            event.stop()
            self.activate(action)

    def identify_button(self, x: int, y: int) -> object:
        """Return the action at a place, with its labels on every row, since a button may be two rows tall."""
        action = self._find_span(x, y).action
        spans = (span for row in range(self.size.height) for span in self.spans_at(row))
        return action, [span.text.strip() for span in spans if action and span.action == action]

    def _find_span(self, x: int, y: int) -> Span:
        """Return the span at a place, or an empty one if the row ends before it."""
        start = 0
        for span in self.spans_at(y):
            end = start + cell_len(span.text)
            if start <= x < end:
                return span
            start = end
        return Span("")
