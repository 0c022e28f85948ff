"""The top line of a screen that has no game."""

from __future__ import annotations

from textual.reactive import reactive

from minewise.ui.widgets.bar import Bar, Label

_WIDEST = 100


class TitleBar(Bar):
    PREFIX = "status"
    COMPONENT_CLASSES = {"status--name", "status--count", "status--faint"}

    parts = reactive(("", "", ""))
    """Left, middle and right."""

    def labels(self, width: int) -> list[Label]:
        title, middle, right = self.parts
        margin = max(0, width - _WIDEST) // 2 + 1
        middle = f" {middle} " if middle else ""
        side = max(0, (width - len(middle)) // 2 - margin)
        rest = max(0, width - 2 * margin - len(middle) - (side if middle else len(title)))
        return [
            Label(" " * margin + title.ljust(side if middle else 0), "name"),
            Label(middle, "count"),
            Label(f" {right}".rjust(rest), "faint"),
        ]
