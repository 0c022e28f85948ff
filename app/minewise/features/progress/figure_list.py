"""A titled pane of figures and sentences."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from minewise.features.progress.charts import Line
from minewise.ui.widgets.text_panel import wrapped

_MAX_BAR = 30


class FigureList(Widget):
    """Lines whose labels and values stand in columns, with bars in the room that is left."""

    def __init__(self, title: str) -> None:
        super().__init__(classes="pane")
        self.border_title = title
        self._lines: Sequence[Line] = ()

    def show(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.refresh(layout=True)

    def _laid_out(self, width: int) -> list[Content]:
        figures = [line for line in self._lines if line.value]
        values = max((len(line.value) for line in figures), default=0)
        labels = max(1, min(max((len(line.label) for line in figures), default=0), width - values - 1))
        room = min(_MAX_BAR, width - labels - values - 2)
        rows = list[Content]()
        for label, value, bar in self._lines:
            if value:
                name = Content(label).truncate(labels, ellipsis=True, pad=True)
                rows.append(
                    Content.assemble(
                        name, (f" {value:>{values}} ", "bold"), ("━" * round(bar * room), "$accent")
                    )
                )
            else:
                rows += wrapped(Content.styled(label, "$faint"), max(1, width))
        return rows

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._laid_out(width))

    def render(self) -> Content:
        return Content("\n").join(row.truncate(self.size.width) for row in self._laid_out(self.size.width))
