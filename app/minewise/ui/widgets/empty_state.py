"""The placeholder that a screen shows while it has no table or board to display."""

from textual.content import Content
from textual.widgets import Static

from minewise.ui.widgets.logo import draw_tiles

_COVERED = (" ", "$mark", "$tile")
_ONE = ("1", "$number-1", "$floor")
_TILES = (_COVERED, _ONE, ("⚑", "$flag", "$tile"), _ONE, _COVERED)


class EmptyState(Static):
    """A decorative row of tiles, a title, and a line that says what will appear here."""

    def show(self, title: str, text: str) -> None:
        self.update(Content.assemble(draw_tiles(_TILES), "\n\n", (title, "bold"), "\n", (text, "$faint")))
