"""The bar above the analysis board."""

from collections.abc import Sequence

from textual.reactive import reactive

from minewise.ui.widgets.span_bar import Span, SpanBar, length


class BrushBar(SpanBar):
    """Shows the document's title and the brushes that the player can choose from."""

    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--on", "status--faint"}

    title = reactive("")
    brushes: reactive[Sequence[str]] = reactive(())
    chosen = reactive(0)
    """The index of the selected brush."""

    def spans(self, width: int) -> list[Span]:
        """Return the centred bar. If it is too wide, drop the title first and then the padding."""
        for title, left_padding, right_padding in (
            (f" {self.title}  ", " ", " "),
            ("", " ", " "),
            ("", "", " "),
            ("", "", ""),
        ):
            spans = [Span(title, "name", "set_up")]
            for index, name in enumerate(self.brushes):
                part = "on" if index == self.chosen else "count"
                spans.append(Span(f"{left_padding}{name}{right_padding}", part, f"brush({index})"))
            if length(spans) <= width:
                break
        return [Span(" " * ((width - length(spans)) // 2)), *spans]
