"""Statistics: a table, and plots of the chosen row."""

from __future__ import annotations

from datetime import UTC, datetime
from statistics import fmean
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.color import Color
from textual.containers import Horizontal
from textual.widgets import Static
from textual_plotext import PlotextPlot

from minewise.storage.statistics import Statistics, gather
from minewise.ui.screens.page import BACK, HELP, QUIT, Page, command, sheet
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import Key, KeyBar
from minewise.ui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp

_POINTS = 60
_BINS = 12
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
        self._title, self._table, self._note = (
            TitleBar(),
            FiguresTable(),
            Static(classes="note", markup=False),
        )
        self._which = Chooser("", {name: name for name in _EMPTY}, "Boards", name_width=1)
        self._trend, self._spread = PlotextPlot(), PlotextPlot()
        self._plots = Horizontal(self._trend, self._spread, id="plots")

    def compose(self) -> ComposeResult:
        yield from (self._title, self._which, self._table, self._note, self._plots)
        yield KeyBar(
            Key("↑↓", "row", ""),
            Key("t", "table", "next_table"),
            Key("?", "help", "help"),
            Key("Esc", "back", "back"),
        )

    def on_mount(self) -> None:
        self._plots.display = False
        keeper, today = self.minewise.keeper, datetime.now(UTC).date()
        self.jobs.start("load", lambda pulse: keeper.use(lambda db: gather(db, today)), self._show)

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
            self._plots.display = False

    def on_data_table_row_highlighted(self, message: FiguresTable.RowHighlighted) -> None:
        found = self._found
        boards = (
            {"Boards": found.boards, "Imported": found.imported}.get(self._which.value, []) if found else []
        )
        if not 0 <= message.cursor_row < len(boards):
            return
        times = boards[message.cursor_row].times
        self._plots.display = len(times) > 1
        self._note.update(
            "" if len(times) > 1 else "With two wins on this board, their times are plotted here."
        )
        if len(times) > 1:
            self._plot([time / 1000 for time in times])

    def _plot(self, seconds: list[float]) -> None:
        colours = self.app.current_theme
        # Long histories are averaged into a few points, and a few very slow games do not squash the rest.
        size = -(-len(seconds) // _POINTS)
        starts = range(0, len(seconds), size)
        trend = self._trend.plt
        trend.clear_data()
        trend.plot(
            [at + 1 for at in starts],
            [fmean(seconds[at : at + size]) for at in starts],
            marker="hd" if self.app.is_web else "braille",  # A browser's font may lack Braille.
            color=_rgb(colours.primary),
        )
        trend.xticks(*_ticks(1, starts[-1] + 1))
        trend.title("Seconds, win by win")

        ordered = sorted(seconds)
        low, high = ordered[0], max(ordered[len(ordered) * 98 // 100], ordered[0] + 1)
        counts = [0] * _BINS
        for time in ordered:
            counts[min(_BINS - 1, int((time - low) / (high - low) * _BINS))] += 1
        spread = self._spread.plt
        spread.clear_data()
        spread.bar(
            [low + (high - low) * (n + 0.5) / _BINS for n in range(_BINS)],
            counts,
            color=_rgb(colours.success),
            reset_ticks=False,
        )
        spread.yticks(*_ticks(0, max(counts)))
        spread.title("Wins, by seconds")
        self._trend.refresh()
        self._spread.refresh()


def _ticks(low: int, high: int) -> tuple[list[float], list[str]]:
    marks = sorted({low + round((high - low) * quarter / 4) for quarter in range(5)})
    return list(map(float, marks)), list(map(str, marks))


def _rgb(colour: str | None) -> tuple[int, int, int]:
    return Color.parse(colour or "white").rgb
