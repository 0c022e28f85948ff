"""A table of statistics that adapts its columns to the available width."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from minewise.display.columns import DROPPABLE_COLUMNS, TEXT_COLUMNS, Row
from minewise.ui import keymap

_MAX_CELL_CHARS = 22


class TextTable(DataTable[Text]):
    """A table whose rows map headings to text. It omits columns that do not fit; `details` returns them."""

    BINDINGS = keymap.TABLE

    def __init__(self) -> None:
        # Textual raises if a header without columns is clicked, so the header is hidden until there are rows.
        super().__init__(cursor_type="row", cell_padding=0, show_header=False, header_height=2)
        self._rows: Sequence[Row] = ()
        self._marks: dict[str, str] = {}
        self._columns: list[str] = []
        self._gap = ""

    def fill(self, rows: Sequence[Row], marks: dict[str, str] | None = None) -> None:
        """Replace the rows. `marks` maps headings to a suffix to show after them, such as a sort arrow."""
        self._rows = rows
        self._marks = marks or {}
        self._columns, self._gap = self._fit_columns()
        self.clear(columns=True)
        self.show_header = bool(rows)
        cells = [[self._cell(name, _truncate(row[name])) for name in self._columns] for row in rows]
        for index, name in enumerate(self._columns):
            heading = self._cell(name, self._heading(name))
            # Textual measures columns only when idle, and caches rows drawn earlier, so give it the width.
            texts = [heading, *(row[index] for row in cells)]
            width = max(cell_len(line) for text in texts for line in text.plain.split("\n"))
            self.add_column(heading, width=width, key=name)
        self.add_rows(cells)

    def details(self) -> str:
        """Return the current row's values that are omitted or truncated, with their headings."""
        row = self._rows[self.cursor_row] if 0 <= self.cursor_row < len(self._rows) else {}
        hidden = (
            name
            for name, value in row.items()
            if value and (name not in self._columns or _truncate(value) != value)
        )
        return "  ".join(" ".join([*name.split(), row[name]]).replace(" ", "\xa0") for name in hidden)

    def on_resize(self) -> None:
        if self._fit_columns() != (self._columns, self._gap):
            row = self.cursor_row
            self.fill(self._rows, self._marks)
            self.move_cursor(row=row)

    def _heading(self, name: str) -> str:
        """Return a column's heading with its suffix, padded to two lines."""
        return ("" if "\n" in name else "\n") + name + self._marks.get(name, "")

    def _fit_columns(self) -> tuple[list[str], str]:
        """Return the headings of the columns that fit, and the spaces to put between columns."""
        available = (self.size.width or self.app.size.width) - 1
        widths = {
            name: max(
                map(cell_len, [*self._heading(name).split(), *(_truncate(row[name]) for row in self._rows)])
            )
            for name in (self._rows[0] if self._rows else ())
        }
        for spare in DROPPABLE_COLUMNS:
            if sum(widths.values()) + len(widths) > available:
                widths.pop(spare, None)
        gap = (available - 1 - sum(widths.values())) // max(1, len(widths) - 1)
        return list(widths), " " * max(1, min(3, gap))

    def _cell(self, heading: str, value: str) -> Text:
        """Return an aligned cell. It is a `Text` because a plain string would be parsed as markup."""
        gap = " " if heading == self._columns[0] else self._gap
        lines = "\n".join(gap + line for line in value.split("\n"))
        return Text(lines, justify="left" if heading in TEXT_COLUMNS else "right", no_wrap=True)


def _truncate(value: str) -> str:
    return value if len(value) <= _MAX_CELL_CHARS else f"{value[: _MAX_CELL_CHARS - 1]}…"
