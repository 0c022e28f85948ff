"""A panel of word-wrapped text, which shows a "more" marker when the text does not fit."""

import re
from collections.abc import Iterator

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

from minewise.ui.controls import controls_of

_WORD = re.compile(r"[^ ]+")


def wrapped(text: Content, width: int) -> Iterator[Content]:
    """Yield the lines of `text`, wrapped at spaces. Textual's wrapping also breaks at no-break spaces."""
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
    """A panel that shows a subclass's `lines`. If they overflow, the wheel, a swipe or a click scrolls it."""

    def __init__(self) -> None:
        super().__init__()
        self._first_line = 0

    def lines(self, width: int) -> list[Content]:
        """Return all of the panel's text, wrapped to `width` columns."""
        raise NotImplementedError

    def refresh_from_top(self) -> None:
        """Redraw the panel, scrolled back to its first line."""
        self._first_line = 0
        self.refresh()

    def line_at(self, event: events.Click) -> int | None:
        """Return the index of the clicked line, or None for the border or the line with the "more" marker."""
        offset = event.get_content_offset(self)
        width, height = self.size
        if offset is None or (offset.y == height - 1 and self._first_line + height < len(self.lines(width))):
            return None
        return self._first_line + offset.y

    def render(self) -> Content:
        width, height = self.size
        lines = self.lines(max(1, width))
        self._first_line = max(0, min(self._first_line, len(lines) - height))
        shown = lines[self._first_line : self._first_line + height]
        if self._first_line + height < len(lines) and shown:
            words = "…" if height < 3 else controls_of(self).plain(" … <<{more} |>>more")
            more = Content.styled(words, "$accent")
            room = max(0, width - more.cell_length)
            cut_between_words = height >= 3 and room > 0
            last_line = next(wrapped(shown[-1], room)) if cut_between_words else shown[-1].truncate(room)
            shown[-1] = last_line + more
        return Content("\n").join(shown)

    def turn_page(self) -> None:
        """Scroll down one page, or back to the top if the end is already showing."""
        width, height = self.size
        at_end = self._first_line + height >= len(self.lines(max(1, width)))
        self._scroll_lines(-self._first_line if at_end else max(1, height - 1))

    def _scroll_lines(self, rows: int) -> None:
        self._first_line += rows
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_lines(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_lines(-2)

    def on_click(self, event: events.Click) -> None:
        width, height = self.size
        has_more = self._first_line + height < len(self.lines(max(1, width)))
        if has_more and self.line_at(event) is None:
            event.stop()
            self._scroll_lines(max(1, self.size.height - 1))
