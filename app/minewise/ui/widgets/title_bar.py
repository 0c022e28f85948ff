"""The top bar of the screens that do not show a game's status bar."""

from textual.reactive import reactive

from minewise.ui.widgets.span_bar import Span, SpanBar, length


class TitleBar(SpanBar):
    """A bar with a title on the left, a count in the middle and a note on the right."""

    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--faint"}

    parts = reactive(("", "", ""))
    """The texts on the left, in the middle and on the right."""

    def spans(self, width: int) -> list[Span]:
        """Return the parts. If they do not fit, leave out the title, so that no number is cut off."""
        title, middle, right = self.parts
        spans = self._arrange(title, middle, right, width)
        return spans if length(spans) <= width else self._arrange("", middle, right, width)

    def _arrange(self, title: str, middle: str, right: str, width: int) -> list[Span]:
        margin = 1
        middle = f" {middle} " if middle else ""
        left_width = max(0, (width - len(middle)) // 2 - margin)
        right_width = max(0, width - 2 * margin - len(middle) - (left_width if middle else len(title)))
        if len(right) >= right_width:
            return [
                Span(f" {title} " if title else "", "name"),
                Span(middle, "count"),
                Span(f" {right}", "faint"),
            ]
        return [
            Span(" " * margin + title.ljust(left_width if middle else 0), "name"),
            Span(middle, "count"),
            Span(f" {right}".rjust(right_width), "faint"),
        ]
