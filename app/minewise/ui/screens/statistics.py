"""Statistics: a table, and plots of the chosen row."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from minewise.display import manual
from minewise.display.tables import statistics_headline, statistics_tables
from minewise.session.new_game import today
from minewise.storage.autosaver import Autosaver
from minewise.storage.statistics import Statistics
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.text_panel import wrapped
from minewise.ui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from minewise.ui.widgets.time_plots import TimePlots


class StatisticsScreen(BaseScreen):
    """The tables of statistics, with plots of the chosen row."""

    CSS_PATH = [sheet("parts"), sheet("tables")]
    AUTO_FOCUS = "FiguresTable"
    BINDINGS = keymap.STATISTICS
    ABOUT = {"Progress": manual.STATISTICS}

    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__()
        self._autosaver = autosaver
        self._found: Statistics | None = None
        self._title, self._table = TitleBar(), FiguresTable()
        self._headline, self._empty = Static(id="headline", markup=False), EmptyState()
        self._empty.display = False
        self._note = Static(classes="note", markup=False)
        self._which = Chooser("", {name: name for name in manual.EMPTY_TABLES}, "Boards", name_width=1)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._headline, self._which, self._table, self._note, self._empty)
        yield KeyBar(*keymap.footer(next_row="row", next_table="table", help="help", back="back"))

    def action_cursor_down(self) -> None:
        self._table.action_cursor_down()

    def on_mount(self) -> None:
        self._title.parts = "Progress", "", ""
        self.jobs.start("load", lambda _: self._autosaver.flushed_store().statistics(today()), self._show)
        self.call_after_refresh(lambda: self._plots)

    @cached_property
    def _plots(self) -> TimePlots:
        """The plots. plotext is slow to import, so that happens while the database is being read."""
        from minewise.ui.widgets.time_plots import TimePlots

        self.mount(plots := TimePlots())
        return plots

    def _show(self, found: Statistics) -> None:
        self._found = found
        self._headline.update(statistics_headline(found))
        self.on_chooser_changed()

    def action_next_table(self) -> None:
        self._which.action_turn(1)

    def on_chooser_changed(self) -> None:
        if self._found:
            rows = statistics_tables(self._found)[self._which.value]
            self._table.fill(rows)
            self._empty.show(*manual.EMPTY_TABLES[self._which.value])
            self._empty.display = not rows
            self._note.update("")
            self.call_after_refresh(self._plots.show, [])

    def on_data_table_row_highlighted(self, message: FiguresTable.RowHighlighted) -> None:
        notes = [self._table.details()]
        tables = {"Boards": self._found.boards, "Imported": self._found.imported} if self._found else {}
        if 0 <= message.cursor_row < len(boards := tables.get(self._which.value, [])):
            times = boards[message.cursor_row].times
            self.call_after_refresh(self._plots.show, times)
            notes.append("" if len(times) > 1 else "With two wins here, their times are plotted.")
        self._note.update(
            Content("\n").join(wrapped(Content("\n".join(notes)), max(1, self._note.size.width)))
        )
