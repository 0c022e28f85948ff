"""The panel for optional information, to the left of the board or below the notices."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from minewise.ui.widgets.span_bar import SpanBar
from minewise.ui.widgets.text_panel import TextPanel, wrapped

Entry = tuple[Content, str]
"""An entry's text, and the action that a click on it runs ("" for none)."""


class SidePanel(TextPanel):
    """A titled list of extra information about the board, invisible while empty. Entries can be clicked."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title: Entry = Content.styled(title, "bold $faint"), ""
        self._entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        self._entries = [self._title, *entries] if entries else []
        self.refresh_from_top()

    def _wrapped(self, width: int) -> list[Entry]:
        """Return the entries split into screen lines, each with its entry's action."""
        return [(line, action) for text, action in self._entries for line in wrapped(text, width)]

    def lines(self, width: int) -> list[Content]:
        return [line for line, _ in self._wrapped(width)]

    def on_click(self, event: events.Click) -> None:
        index = self.line_at(event)
        lines = self._wrapped(max(1, self.size.width))
        if index is not None and index < len(lines):
            _, action = lines[index]
            if action:
                self.post_message(SpanBar.Clicked(action))
