"""Terms beside their meanings."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.widget import Widget

from minewise.ui.widgets.text_panel import wrapped


class Glossary(Widget):
    """Two columns, each of which wraps by itself."""

    def __init__(self, rows: Sequence[tuple[Content, str]], term_width: int) -> None:
        super().__init__()
        self._rows = rows
        self._term_width = term_width

    def _lines(self, width: int) -> list[Content]:
        left = max(1, min(self._term_width, width // 3))
        return [
            term + " " * (left + 2 - term.cell_length) + meaning
            for terms, meanings in self._rows
            for term, meaning in zip_longest(
                wrapped(terms, left),
                wrapped(Content(meanings), max(1, width - left - 2)),
                fillvalue=Content(),
            )
        ]

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))
