"""The top bar of the screens that do not show a game's status bar."""

from textual.reactive import reactive

from minewise.ui.widgets.span_bar import Span, SpanBar


class TitleBar(SpanBar):
    """A bar with a title on the left, a count in the middle and a note on the right."""

    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--faint"}

    parts = reactive(("", "", ""))
    """The texts on the left, in the middle and on the right."""

    def spans(self, width: int) -> list[Span]:
        title, middle, right = self.parts
        margin = 1
        middle = f" {middle} " if middle else ""
        left_width = max(0, (width - len(middle)) // 2 - margin)
        right_width = max(0, width - 2 * margin - len(middle) - (left_width if middle else len(title)))
        if len(right) >= right_width:
            return [Span(f" {title} ", "name"), Span(middle, "count"), Span(f" {right}", "faint")]
        return [
            Span(" " * margin + title.ljust(left_width if middle else 0), "name"),
            Span(middle, "count"),
            Span(f" {right}".rjust(right_width), "faint"),
        ]
