"""The lower part of the side panel."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from minewise.ui.widgets.span_bar import SpanBar
from minewise.ui.widgets.text_panel import TextPanel, wrapped

Entry = tuple[Content, str]
"""A text, and the action that a click on it runs, if any."""


class SidePanel(TextPanel):
    """A titled list of what is good to know beside a board."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title
        self._entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.show_afresh()

    def _wrapped(self, width: int) -> list[Entry]:
        return [(line, action) for text, action in self._entries for line in wrapped(text, width)]

    def lines(self, width: int) -> list[Content]:
        return [line for line, _ in self._wrapped(width)]

    def on_click(self, event: events.Click) -> None:
        index = self.line_at(event)
        lines = self._wrapped(max(1, self.size.width))
        if index is not None and index < len(lines) and lines[index][1]:
            self.post_message(SpanBar.Clicked(lines[index][1]))
