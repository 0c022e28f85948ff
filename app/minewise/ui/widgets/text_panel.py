"""Wrapped text, which says so when there is more than fits."""

import re
from collections.abc import Iterator

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

from minewise.ui.controls import controls_of

_WORD = re.compile(r"[^ ]+")


def wrapped(text: Content, width: int) -> Iterator[Content]:
    """Break a text into lines at its spaces. Textual's wrapping would also break at a no-break space."""
    for paragraph in text.split(allow_blank=True):
        plain = paragraph.plain
        start = 0
        end = 0
        paragraph = Content(plain.replace("\xa0", " "), list(paragraph.spans))
        for word in _WORD.finditer(plain):
            if end > start and cell_len(plain[start : word.end()]) > width:
                yield paragraph[start:end]
                start = word.start()
            while word.end() - start > width:
                yield paragraph[start : start + width]
                start += width
            end = word.end()
        yield paragraph[start:end]


class TextPanel(Widget):
    """Shows the lines that a subclass gives. Where they are cut, the wheel, a swipe or a click reads on."""

    def __init__(self) -> None:
        super().__init__()
        self._first = 0

    def lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def show_afresh(self) -> None:
        self._first = 0
        self.refresh()

    def line_at(self, event: events.Click) -> int | None:
        """The index of the line that was clicked, unless that is the mark for more."""
        offset = event.get_content_offset(self)
        (width, height) = self.size
        if offset is None or (offset.y == height - 1 and self._first + height < len(self.lines(width))):
            return None
        return self._first + offset.y

    def render(self) -> Content:
        width, height = self.size
        lines = self.lines(max(1, width))
        self._first = max(0, min(self._first, len(lines) - height))
        shown = lines[self._first : self._first + height]
        if self._first + height < len(lines) and shown:
            words = "…" if height < 3 else controls_of(self).plain(" … <<{more} |>>more")
            more = Content.styled(words, "$accent")
            room = max(0, width - more.cell_length)
            shown[-1] = (
                shown[-1].truncate(room) if height < 3 or not room else next(wrapped(shown[-1], room))
            ) + more
        return Content("\n").join(shown)

    def turn_page(self) -> None:
        """Read on, or from the end go back to the start."""
        width, height = self.size
        at_end = self._first + height >= len(self.lines(max(1, width)))
        self._read_on(-self._first if at_end else max(1, height - 1))

    def _read_on(self, rows: int) -> None:
        self._first += rows
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._read_on(2)

    def on_mouse_scroll_up(self) -> None:
        self._read_on(-2)

    def on_click(self, event: events.Click) -> None:
        if self.line_at(event) is None:
            self._read_on(max(1, self.size.height - 1))
