"""A table of rows that are given as text by heading."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual.widgets import DataTable

from minewise.ui import keymap

_MAX_CELL_CHARS = 22


class FiguresTable(DataTable[Text]):
    """A table whose columns hold figures, set to the right, unless they are named as holding words."""

    BINDINGS = keymap.TABLE

    def __init__(self, word_columns: Collection[str]) -> None:
        self._word_columns = word_columns
        # Textual raises on a click in a header without columns, so there is none until there are rows.
        super().__init__(cursor_type="row", cell_padding=0, show_header=False)

    def fill(self, rows: Sequence[dict[str, str]], *, marked: str = "", mark: str = "") -> None:
        """Replace the rows. The heading `marked` gets the `mark`."""
        self.clear(columns=True)
        self.show_header = bool(rows)
        names = list(rows[0]) if rows else []
        needed = sum(max(len(name), *(len(row[name]) for row in rows)) + 2 for name in names)
        gap = "  " if needed + 2 <= self.app.size.width else " "
        for name in names:
            self.add_column(self._cell(name, name + mark * (name == marked), gap), key=name)
        self.add_rows([self._cell(name, value, gap) for name, value in row.items()] for row in rows)

    def _cell(self, heading: str, value: str, gap: str) -> Text:
        """A cell as Text, since a plain string would be read as markup."""
        if heading in self._word_columns:
            return Text(f"{gap}{value[:_MAX_CELL_CHARS]}", no_wrap=True)
        return Text(f"{gap}{value}", justify="right", no_wrap=True)
