"""The line above the analysis board."""

from collections.abc import Sequence

from textual.reactive import reactive

from minewise.ui.widgets.span_bar import Span, SpanBar, length


class BrushBar(SpanBar):
    """The draft's size, and the brushes to paint it with."""

    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--on", "status--faint"}

    title = reactive("")
    brushes: reactive[Sequence[str]] = reactive(())
    chosen = reactive(0)

    def spans(self, width: int) -> list[Span]:
        for title, before, after in (
            (f" {self.title}  ", " ", " "),
            ("", " ", " "),
            ("", "", " "),
            ("", "", ""),
        ):
            spans = [Span(title, "name", "set_up")]
            for number, name in enumerate(self.brushes):
                part = "on" if number == self.chosen else "count"
                spans.append(Span(f"{before}{name}{after}", part, f"brush({number})"))
            if length(spans) <= width:
                break
        return [Span(" " * ((width - length(spans)) // 2)), *spans]
