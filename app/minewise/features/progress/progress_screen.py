"""Progress: what to work on, why games are lost, where the time goes, trends and records."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import ProgressBar, Static

from minewise.coach.words import counted
from minewise.display import help_text
from minewise.display.tables import describe_wins, kind_name, statistics_headline, statistics_tables
from minewise.features.progress import progress_text
from minewise.features.progress.charts import Line
from minewise.features.progress.figure_list import FigureList
from minewise.features.progress.findings import Progress
from minewise.features.progress.progress_controller import (
    MetricsComputed,
    ChoicesFound,
    ProgressController,
    ProgressReady,
    RecordsReady,
)
from minewise.features.progress.report import USUAL_GAMES
from minewise.features.progress.trend_plots import TrendPlots
from minewise.session.player_session import PlayerSession
from minewise.storage.games import Kind, Summary
from minewise.storage.settings import Settings
from minewise.storage.store import Store
from minewise.storage.statistics import Statistics
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import ScreenRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.menu_entry import MenuEntry
from minewise.ui.widgets.text_panel import wrapped
from minewise.ui.widgets.title_bar import TitleBar


class Page(StrEnum):
    """The screen's pages."""

    OVERVIEW = "Overview"
    TRENDS = "Trends"
    RECORDS = "Records"
    IMPORTED = "Imported"
    DRILLS = "Drills"


_TABLES = {Page.RECORDS: "Boards", Page.IMPORTED: "Imported", Page.DRILLS: "Drills"}


class ProgressScreen(BaseScreen):
    """Pages on the latest games of one kind. The tables are read only once they are asked for."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("tables")]
    AUTO_FOCUS = "#pages"
    VERTICAL_BREAKPOINTS = [(0, "low"), (32, "high")]
    BINDINGS = keymap.PROGRESS
    ABOUT = {"Progress": help_text.PROGRESS}

    def __init__(
        self,
        current_kind: Kind,
        *,
        get_store: Callable[[], Store],
        get_settings: Callable[[], Settings],
        save_settings: Callable[[Settings], None],
        get_session_games: Callable[[], list[Summary]],
    ) -> None:
        """Set up the screen, with `current_kind` as the kind of board that is selected at first."""
        super().__init__()
        self._get_session_games = get_session_games
        self._controller = ProgressController(
            current_kind, get_store, get_settings, save_settings, self.jobs, self.post_message
        )
        self._progress: Progress | None = None
        self._statistics: Statistics | None = None
        self._page = Chooser("", {page.value: page for page in Page}, Page.OVERVIEW, name_width=1)
        self._kind = Chooser("Board", {"": current_kind}, current_kind, name_width=8)
        self._last = Chooser("Last", {str(n): n for n in (20, USUAL_GAMES, 500)}, USUAL_GAMES, name_width=7)
        self._player: Chooser[str | None] = Chooser("Imports", {"none": None}, None, name_width=10)
        self._title = TitleBar()
        self._key_bar = KeyBar()
        self._empty = EmptyState()
        self._table = FiguresTable()
        self._bar = ProgressBar(show_eta=False)
        self._advice = Static(classes="note", markup=False)
        self._findings = [MenuEntry("", f"drill({n})", f"drill_{n}") for n in (1, 2, 3)]
        self._losses = FigureList("Why do I lose?")
        self._time = FigureList("Where does my time go?")
        self._halves = FigureList("Am I improving?")
        self._records = FigureList("My records")
        self._headline = Static(classes="note", markup=False)
        self._note = Static(classes="note", markup=False)
        work = VerticalGroup(*self._findings, self._advice, self._bar, classes="pane", id="work")
        work.border_title = "What should I work on?"
        self._overview = VerticalGroup(work, Container(self._losses, self._time, id="causes"))
        self._trends = VerticalGroup(self._halves)
        self._tables = VerticalGroup(self._records, self._headline, self._table, self._note)
        for widget in (*self._findings, self._page, self._kind, self._last, self._player):
            widget.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._title, Container(self._kind, self._last, self._player, id="filters"), self._page)
        yield VerticalScroll(self._overview, self._trends, self._tables, self._empty, id="pages")
        yield self._key_bar

    def on_mount(self) -> None:
        self._player.display = False
        self._controller.load_choices()
        self._show()

    def on_choices_found(self, found: ChoicesFound) -> None:
        is_empty = self._progress is not None and not self._progress.games
        kind = found.kinds[:2][-1] if is_empty else self._kind.value
        self._kind.offer({kind_name(*kind): kind for kind in found.kinds}, kind)
        self._player.offer({"none": None} | _labelled(found.players), self._controller.imported_as)
        self._player.display = bool(found.players)
        self._select()

    def on_chooser_changed(self, message: Chooser.Changed) -> None:
        if message.chooser is self._page:
            self._show()
        elif message.chooser is self._player:
            self._controller.claim_imports(self._player.value)
        else:
            self._select()

    def _select(self) -> None:
        self._progress = self._statistics = None
        self.jobs.cancel("records")
        self._controller.load_progress(self._kind.value, self._last.value)
        self._show()

    def on_metrics_computed(self, message: MetricsComputed) -> None:
        if self._progress is None:
            self._bar.display = True
            self._bar.update(total=message.missing, progress=message.done)
            self._advice.update(
                f"Looking through {counted(message.missing, 'game')}. That is done only once."
            )
            self._halves.show([Line(f"Looking through your games: {message.done} of {message.missing}.")])

    def on_progress_ready(self, message: ProgressReady) -> None:
        self._progress = message.progress
        self._show()

    def on_records_ready(self, message: RecordsReady) -> None:
        self._statistics = message.statistics
        self._headline.update(statistics_headline(message.statistics))
        self._records.show(progress_text.records(message.records, describe_wins(self._get_session_games())))
        self._show()

    def _show(self) -> None:
        page = self._page.value
        found = self._progress
        self._title.parts = "Progress", "", counted(len(found.games), "game") if found else ""
        empty = (
            self._show_table(_TABLES[page])
            if page in _TABLES
            else help_text.NO_PROGRESS
            if found and not found.games
            else None
        )
        self._empty.display = empty is not None
        if empty:
            self._empty.show(*empty)
        self._overview.display = page is Page.OVERVIEW and not empty
        has_room = page is Page.OVERVIEW and self.has_class("high") and bool(found and found.is_enough)
        self._trends.display = (page is Page.TRENDS or has_room) and not empty
        self._tables.display = page in _TABLES and not empty
        self._records.display = self._headline.display = page is Page.RECORDS
        self._show_overview(found)
        if self._trends.display:
            self._halves.show(progress_text.then_and_now(found) if found else [])
            self.call_after_refresh(self._plots.show, progress_text.trends(found) if found else [])
        self.set_focus(
            self._table if self._tables.display else self.query_one("#pages"), scroll_visible=False
        )
        keys = keymap.footer(drill_1="drill") if found and found.findings else ()
        keys += keymap.footer(next_table="page", progress_board="board", progress_games="games")
        keys += keymap.footer(progress_player="imports") if self._player.display else ()
        self._key_bar.keys = keys + keymap.footer(help="help", back="back")

    def _show_overview(self, found: Progress | None) -> None:
        findings = found.findings if found else []
        for number, entry in enumerate(self._findings):
            entry.display = number < len(findings)
        for entry, finding in zip(self._findings, findings, strict=False):
            entry.title = f"{finding.name.capitalize()}: {finding.cost}"
            entry.state = finding.text
        self._bar.display = False
        self._advice.display = not findings
        self._advice.update(progress_text.without_findings(found) if found else "")
        self._losses.show(progress_text.losses(found) if found else [])
        self._time.show(progress_text.time_spent(found) if found else [])

    def _show_table(self, name: str) -> tuple[str, str] | None:
        """Fill the table, or say what stands in its place."""
        if self._statistics is None:
            if not self.jobs.is_running("records"):
                self._controller.load_records(self._kind.value)
            return "One moment", "Reading your records..."
        self._table.fill(rows := statistics_tables(self._statistics)[name])
        return None if rows else help_text.EMPTY_TABLES[name]

    @cached_property
    def _plots(self) -> TrendPlots:
        self._trends.mount(plots := TrendPlots(), before=0)
        return plots

    def on_data_table_row_highlighted(self) -> None:
        self._note.update(
            Content("\n").join(wrapped(Content(self._table.details()), max(1, self.size.width - 3)))
        )

    def action_turn(self, which: str) -> None:
        choosers: dict[str, Chooser[Any]] = {"page": self._page, "kind": self._kind, "last": self._last}
        choosers.get(which, self._player).action_turn(1)

    def action_drill(self, number: int) -> None:
        for finding in self._progress.findings[number - 1 : number] if self._progress else ():
            self.post_message(ScreenRequested("pattern", topic=finding.drill))


def open_progress(session: PlayerSession) -> ProgressScreen:
    """Return the progress screen for a player's session."""
    return ProgressScreen(
        Kind.of(session.current_kind),
        get_store=session.autosaver.flushed_store,
        get_settings=lambda: session.settings,
        save_settings=session.autosaver.save_settings,
        get_session_games=lambda: session.games,
    )


def _labelled(players: list[str]) -> dict[str, str | None]:
    """Names that fit the row. Those that would then look alike get a number."""
    short = [name if len(name) <= 10 else f"{name[:9]}…" for name in players]
    labels = (f"{one}{n}" if short.count(one) > 1 else one for n, one in enumerate(short, 1))
    return {f'"{label}"': name for label, name in zip(labels, players, strict=True)}
