"""Statistics: a table, and plots of the chosen row."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widgets import Static

from minewise.storage.statistics import Statistics, gather
from minewise.ui.screens.page import BACK, HELP, QUIT, Page, command, sheet
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import Key, KeyBar
from minewise.ui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp
    from minewise.ui.widgets.time_plots import TimePlots

_EMPTY = {
    "Boards": "Finish a dealt game, and its figures show here. Practice and daily boards are in the history.",
    "Imported": "Replays that you bring in with minewise import show here, by player.",
    "Drills": "Try some drills (d in the game), and your accuracy and speed for each pattern show here.",
}


class StatisticsScreen(Page[None]):
    CSS_PATH = sheet("tables")
    AUTO_FOCUS = "FiguresTable"
    BINDINGS = [command("t", "next_table", "Next table: boards, imported games, drills"), HELP, BACK, QUIT]
    ABOUT = """\
[b $accent]What counts[/]
Dealt games only: retried, seeded and supplied boards are practice, and a daily board counts only in the \
daily streak. An abandoned game is played and not won. A win with a hint, the odds or an undo is assisted: \
it counts as played, and leaves wins, streaks and times alone. The streak column shows the current and the \
best one."""

    def __init__(self, app: MinewiseApp) -> None:
        super().__init__()
        self._found: Statistics | None = None
        self._title, self._table = TitleBar(), FiguresTable()
        self._note = Static(classes="note", markup=False)
        self._which = Chooser("", {name: name for name in _EMPTY}, "Boards", name_width=1)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._which, self._table, self._note)
        yield KeyBar(
            Key("↑↓", "row", ""),
            Key("t", "table", "next_table"),
            Key("?", "help", "help"),
            Key("Esc", "back", "back"),
        )

    def on_mount(self) -> None:
        self._title.parts = "Statistics", "", ""
        keeper, today = self.minewise.keeper, datetime.now(UTC).date()
        self.jobs.start("load", lambda checkpoint: keeper.use(lambda db: gather(db, today)), self._show)
        self.call_after_refresh(lambda: self._plots)

    @cached_property
    def _plots(self) -> TimePlots:
        """plotext is slow to import, so that happens while the database is being read."""
        from minewise.ui.widgets.time_plots import TimePlots

        self.mount(plots := TimePlots())
        return plots

    def _show(self, found: Statistics) -> None:
        self._found = found
        self._title.parts = "Statistics", "", found.headline
        self.on_chooser_changed()

    def action_next_table(self) -> None:
        self._which.action_turn(1)

    def on_chooser_changed(self) -> None:
        if self._found:
            rows = self._found.tables()[self._which.value]
            self._table.fill(rows)
            self._note.update("" if rows else _EMPTY[self._which.value])
            self.call_after_refresh(self._plots.show, [])

    def on_data_table_row_highlighted(self, message: FiguresTable.RowHighlighted) -> None:
        found = self._found
        boards = (
            {"Boards": found.boards, "Imported": found.imported}.get(self._which.value, []) if found else []
        )
        if not 0 <= message.cursor_row < len(boards):
            return
        times = boards[message.cursor_row].times
        self.call_after_refresh(self._plots.show, times)
        self._note.update(
            "" if len(times) > 1 else "With two wins on this board, their times are plotted here."
        )
