"""What a screen shows in place of a table or a board that it does not have yet."""

from textual.content import Content
from textual.widgets import Static

from minewise.ui.widgets.logo import row_of

_COVERED = (" ", "$mark", "$tile")
_ONE = ("1", "$number-1", "$floor")
_TILES = (_COVERED, _ONE, ("⚑", "$flag", "$tile"), _ONE, _COVERED)


class EmptyState(Static):
    """A row of tiles over a title, and a line on what will show here."""

    def show(self, title: str, text: str) -> None:
        self.update(Content.assemble(row_of(_TILES), "\n\n", (title, "bold"), "\n", (text, "$faint")))
