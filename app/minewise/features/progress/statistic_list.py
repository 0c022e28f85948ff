"""A titled pane that lists statistics and sentences."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from minewise.features.progress.charts import Line
from minewise.ui.widgets.text_panel import wrapped

_MAX_BAR_WIDTH = 30
_MIN_LABEL_WIDTH = 10


class StatisticList(Widget):
    """Shows labels and values in aligned columns, with bars in the remaining width."""

    def __init__(self, title: str) -> None:
        super().__init__(classes="pane")
        self.border_title = title
        self._lines: Sequence[Line] = ()

    def show(self, lines: Sequence[Line]) -> None:
        """Replace the lines that are shown."""
        self._lines = lines
        self.refresh(layout=True)

    def _layout_rows(self, width: int) -> list[Content]:
        """Return the rows, with each label wrapped in its column. A very long value goes below its label."""
        widest_value = width - _MIN_LABEL_WIDTH - 1
        with_values = [line for line in self._lines if 0 < len(line.value) <= widest_value]
        value_width = max((len(line.value) for line in with_values), default=0)
        longest_label = max((len(line.label) for line in with_values), default=0)
        label_width = max(1, min(longest_label, width - value_width - 1))
        bar_width = min(_MAX_BAR_WIDTH, width - label_width - value_width - 2)
        rows = list[Content]()
        for label, value, bar in self._lines:
            if value and len(value) > widest_value:
                rows += wrapped(Content.assemble(label, "\n", (value, "bold")), max(1, width))
            elif value:
                *first_lines, last_line = wrapped(Content(label), label_width)
                rows += first_lines
                name = last_line.truncate(label_width, pad=True)
                rows.append(
                    Content.assemble(
                        name, (f" {value:>{value_width}} ", "bold"), ("━" * round(bar * bar_width), "$accent")
                    )
                )
            else:
                rows += wrapped(Content.styled(label, "$faint"), max(1, width))
        return rows

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._layout_rows(width))

    def render(self) -> Content:
        return Content("\n").join(row.truncate(self.size.width) for row in self._layout_rows(self.size.width))
