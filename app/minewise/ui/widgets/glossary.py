"""A two-column list of terms and their meanings."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content
from textual.widget import Widget

from minewise.ui.widgets.text_panel import wrapped

_GAP = 2


class Glossary(Widget):
    """Terms on the left and their meanings on the right. Each column wraps independently."""

    def __init__(self, rows: Sequence[tuple[Content, str]], term_width: int) -> None:
        super().__init__()
        self._rows = rows
        self._term_width = term_width

    def _lines(self, width: int) -> list[Content]:
        term_width = max(1, min(self._term_width, width // 3))
        meaning_width = max(1, width - term_width - _GAP)
        lines = []
        for term, meaning in self._rows:
            term_lines = wrapped(term, term_width)
            meaning_lines = wrapped(Content(meaning), meaning_width)
            for left, right in zip_longest(term_lines, meaning_lines, fillvalue=Content()):
                lines.append(left + " " * (term_width + _GAP - left.cell_length) + right)
        return lines

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))
