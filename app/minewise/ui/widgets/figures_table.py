"""A table of rows that are given as text by heading."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from minewise.display.columns import SPARE_COLUMNS, WORD_COLUMNS, Row
from minewise.ui import keymap

_MAX_CELL_CHARS = 22


class FiguresTable(DataTable[Text]):
    """A table that leaves out the columns that do not fit. `details` gives what a row lost by that."""

    BINDINGS = keymap.TABLE

    def __init__(self) -> None:
        # Textual raises on a click in a header without columns, so there is none until there are rows.
        super().__init__(cursor_type="row", cell_padding=0, show_header=False, header_height=2)
        self._rows: Sequence[Row] = ()
        self._marks: dict[str, str] = {}
        self._shown: list[str] = []
        self._gap = ""

    def fill(self, rows: Sequence[Row], marks: dict[str, str] | None = None) -> None:
        """Replace the rows. `marks` has a mark to put after some headings."""
        self._rows = rows
        self._marks = marks or {}
        self._shown, self._gap = self._fitting()
        self.clear(columns=True)
        self.show_header = bool(rows)
        cells = [[self._cell(name, _cut(row[name])) for name in self._shown] for row in rows]
        for index, name in enumerate(self._shown):
            heading = self._cell(name, self._heading(name))
            # Textual measures columns only when idle, and keeps any row that it drew before that.
            texts = [heading, *(row[index] for row in cells)]
            width = max(cell_len(line) for text in texts for line in text.plain.split("\n"))
            self.add_column(heading, width=width, key=name)
        self.add_rows(cells)

    def details(self) -> str:
        """The values that the table does not show in full for the row under the cursor."""
        row = self._rows[self.cursor_row] if 0 <= self.cursor_row < len(self._rows) else {}
        hidden = (
            name for name, value in row.items() if value and (name not in self._shown or _cut(value) != value)
        )
        return "  ".join(" ".join([*name.split(), row[name]]).replace(" ", "\xa0") for name in hidden)

    def on_resize(self) -> None:
        if self._fitting() != (self._shown, self._gap):
            row = self.cursor_row
            self.fill(self._rows, self._marks)
            self.move_cursor(row=row)

    def _heading(self, name: str) -> str:
        return ("" if "\n" in name else "\n") + name + self._marks.get(name, "")

    def _fitting(self) -> tuple[list[str], str]:
        """The columns to show, and the gap before each."""
        room = (self.size.width or self.app.size.width) - 1
        widths = {
            name: max(map(cell_len, [*self._heading(name).split(), *(_cut(row[name]) for row in self._rows)]))
            for name in (self._rows[0] if self._rows else ())
        }
        for spare in SPARE_COLUMNS:
            if sum(widths.values()) + len(widths) > room:
                widths.pop(spare, None)
        gap = (room - 1 - sum(widths.values())) // max(1, len(widths) - 1)
        return list(widths), " " * max(1, min(3, gap))

    def _cell(self, heading: str, value: str) -> Text:
        """A cell as Text, since a plain string would be read as markup."""
        gap = " " if heading == self._shown[0] else self._gap
        lines = "\n".join(gap + line for line in value.split("\n"))
        return Text(lines, justify="left" if heading in WORD_COLUMNS else "right", no_wrap=True)


def _cut(value: str) -> str:
    return value if len(value) <= _MAX_CELL_CHARS else f"{value[: _MAX_CELL_CHARS - 1]}…"
