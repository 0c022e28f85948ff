"""The top line of a screen that has no game."""

from textual.reactive import reactive

from minewise.ui.widgets.span_bar import Span, SpanBar


class TitleBar(SpanBar):
    """A title, with a count in the middle and a note on the right."""

    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--faint"}

    parts = reactive(("", "", ""))
    """Left, middle and right."""

    def spans(self, width: int) -> list[Span]:
        title, middle, right = self.parts
        margin = 1
        middle = f" {middle} " if middle else ""
        side = max(0, (width - len(middle)) // 2 - margin)
        rest = max(0, width - 2 * margin - len(middle) - (side if middle else len(title)))
        if len(right) >= rest:
            return [Span(f" {title} ", "name"), Span(middle, "count"), Span(f" {right}", "faint")]
        return [
            Span(" " * margin + title.ljust(side if middle else 0), "name"),
            Span(middle, "count"),
            Span(f" {right}".rjust(rest), "faint"),
        ]
