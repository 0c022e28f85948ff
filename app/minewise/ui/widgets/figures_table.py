"""A table of rows that are given as text by heading."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text
from textual.binding import Binding
from textual.widgets import DataTable

from minewise.storage.statistics import WORD_COLUMNS

_MAX_CELL_CHARS = 22


class FiguresTable(DataTable[Text]):
    BINDINGS = [Binding("j", "cursor_down"), Binding("k", "cursor_up")]

    def __init__(self) -> None:
        # Textual raises on a click in a header without columns, so there is none until there are rows.
        super().__init__(cursor_type="row", cell_padding=0, show_header=False)

    def fill(self, rows: Sequence[dict[str, str]], *, marked: str = "", mark: str = "") -> None:
        """The heading `marked` gets the `mark`."""
        self.clear(columns=True)
        self.show_header = bool(rows)
        names = list(rows[0]) if rows else []
        needed = sum(max(len(name), *(len(row[name]) for row in rows)) + 2 for name in names)
        gap = "  " if needed + 2 <= self.app.size.width else " "
        for name in names:
            self.add_column(_cell(name, name + mark * (name == marked), gap), key=name)
        self.add_rows([_cell(name, value, gap) for name, value in row.items()] for row in rows)


def _cell(heading: str, value: str, gap: str) -> Text:
    """As Text, since a plain string would be read as markup."""
    if heading in WORD_COLUMNS:
        return Text(f"{gap}{value[:_MAX_CELL_CHARS]}", no_wrap=True)
    return Text(f"{gap}{value}", justify="right", no_wrap=True)
