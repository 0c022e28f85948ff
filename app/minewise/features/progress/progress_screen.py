"""The progress screen: what to work on, why games are lost, where the time goes, trends and records."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import ProgressBar, Static

from minewise.coach.race import seconds
from minewise.coach.words import counted
from minewise.display import help_text
from minewise.display.tables import (
    best_game_rows,
    describe_wins,
    kind_name,
    statistics_headline,
    statistics_tables,
)
from minewise.engine.record import Record
from minewise.features.progress import progress_text
from minewise.features.progress.charts import Line
from minewise.features.progress.findings import Progress
from minewise.features.progress.improvement import by_week
from minewise.features.progress.progress_controller import (
    ChoicesFound,
    DaysReady,
    MetricsComputed,
    ProgressController,
    ProgressReady,
    RecordsReady,
)
from minewise.features.progress.report import DEFAULT_GAME_COUNT
from minewise.features.progress.statistic_list import StatisticList
from minewise.features.progress.target import describe_target
from minewise.features.progress.trend_plots import TrendPlots
from minewise.session.player_session import PlayerSession
from minewise.storage.games import Kind, Summary
from minewise.storage.settings import Settings
from minewise.storage.statistics import Statistics
from minewise.storage.store import Store
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.text_prompt import TextPrompt
from minewise.ui.messages import ScreenRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.menu_entry import MenuEntry
from minewise.ui.widgets.text_panel import wrapped
from minewise.ui.widgets.text_table import TextTable
from minewise.ui.widgets.title_bar import TitleBar


class Page(StrEnum):
    """The screen's pages."""

    OVERVIEW = "Overview"
    TRENDS = "Trends"
    BEST = "Best times"
    RECORDS = "Records"
    RIVALS = "Rivals"
    IMPORTED = "Imported"
    DRILLS = "Drills"


_TABLES = {Page.RECORDS: "Boards", Page.RIVALS: "Rivals", Page.IMPORTED: "Imported", Page.DRILLS: "Drills"}
"""The pages that show a table, each with the name of its table in `statistics_tables`."""
_MAX_WEEKS_BY_DAY = 3
"""A history of up to this many weeks is plotted by day at first."""


class ProgressScreen(BaseScreen):
    """Shows several pages about the latest games on one kind of board.

    The statistics tables are not read until one of their pages is opened.
    """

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
        set_settings: Callable[[dict[str, Any]], None],
        get_session_games: Callable[[], list[Summary]],
    ) -> None:
        """Set up the screen, with `current_kind` as the kind of board that is selected at first."""
        super().__init__()
        self._get_session_games = get_session_games
        self._controller = ProgressController(
            current_kind, get_store, get_settings, set_settings, self.jobs, self.post_message
        )
        self._progress: Progress | None = None
        self._statistics: Statistics | None = None
        self._days: DaysReady | None = None
        self._page = Chooser("", {page.value: page for page in Page}, Page.OVERVIEW, label_width=1)
        self._kind = Chooser("Board", {"": current_kind}, current_kind, label_width=8)
        self._last = Chooser(
            "Last", {str(n): n for n in (20, DEFAULT_GAME_COUNT, 500)}, DEFAULT_GAME_COUNT, label_width=7
        )
        self._player: Chooser[str | None] = Chooser("Imports", {"none": None}, None, label_width=10)
        self._period = Chooser("By", {"day": "day", "week": "week"}, "week", label_width=5)
        self._title = TitleBar()
        self._key_bar = KeyBar()
        self._empty = EmptyState()
        self._table = TextTable()
        self._bar = ProgressBar(show_eta=False)
        self._advice = Static(classes="note", markup=False)
        self._findings = [MenuEntry("", f"drill({n})", f"drill_{n}") for n in (1, 2, 3)]
        self._gone = Static(classes="note", markup=False)
        self._target = MenuEntry("", "target", "target")
        self._best = TextTable()
        self._record_history = StatisticList("How your best has fallen")
        self._losses = StatisticList("Why do I lose?")
        self._time = StatisticList("Where does my time go?")
        self._halves = StatisticList("Your latest games")
        self._records = StatisticList("My records")
        self._headline = Static(classes="note", markup=False)
        self._note = Static(classes="note", markup=False)
        work = VerticalGroup(
            *self._findings, self._advice, self._gone, self._bar, self._target, classes="pane", id="work"
        )
        work.border_title = "What should I work on?"
        self._overview = VerticalGroup(work, Container(self._losses, self._time, id="causes"))
        self._answer = StatisticList("Am I improving?")
        self._trends = VerticalGroup(self._answer, self._period, self._halves)
        best = VerticalGroup(self._best, classes="pane")
        best.border_title = "Your ten best"
        self._best_times = Container(best, self._record_history, id="best")
        self._tables = VerticalGroup(self._records, self._headline, self._table, self._note)
        for widget in (
            *self._findings,
            self._target,
            self._period,
            self._page,
            self._kind,
            self._last,
            self._player,
        ):
            widget.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._title, Container(self._kind, self._last, self._player, id="filters"), self._page)
        yield VerticalScroll(
            self._overview, self._trends, self._best_times, self._tables, self._empty, id="pages"
        )
        yield self._key_bar

    def on_mount(self) -> None:
        self._player.display = False
        self._controller.load_choices()
        self._show()

    def on_choices_found(self, found: ChoicesFound) -> None:
        is_empty = self._progress is not None and not self._progress.games
        kind = self._kind.value
        if is_empty:
            # The first kind is that of the current game, and the second is the most recently played other.
            kind = found.kinds[1] if len(found.kinds) > 1 else found.kinds[0]
        self._kind.offer({kind_name(*kind): kind for kind in found.kinds}, kind)
        self._player.offer({"none": None} | _label_players(found.players), self._controller.imported_as)
        self._player.display = bool(found.players)
        self._reload()

    def on_chooser_changed(self, message: Chooser.Changed) -> None:
        if message.chooser in (self._page, self._period):
            self._show()
        elif message.chooser is self._player:
            self._controller.claim_imports(self._player.value)
        else:
            self._reload()

    def _reload(self) -> None:
        """Discard the current results, and load those for the selected filters."""
        self._progress = self._statistics = self._days = None
        self.jobs.cancel("records", "days")
        self._controller.load_progress(self._kind.value, self._last.value)
        self._show()

    def on_metrics_computed(self, message: MetricsComputed) -> None:
        if self._progress is None:
            self._bar.display = True
            self._bar.update(total=message.missing, progress=message.done)
            self._advice.update(f"Analyzing {counted(message.missing, 'game')}. This is done only once.")
            self._answer.show([Line(f"Analyzing your games: {message.done} of {message.missing}.")])

    def on_progress_ready(self, message: ProgressReady) -> None:
        self._progress = message.progress
        self._show()
        # The whole history is read only now, so that a long one does not delay the overview.
        self.call_after_refresh(self._controller.load_days, self._kind.value)

    def on_days_ready(self, message: DaysReady) -> None:
        self._days = message
        self._period.choose("week" if len(by_week(message.days)) > _MAX_WEEKS_BY_DAY else "day")
        self._best.fill(best_game_rows(message.best))
        self._show()

    def on_records_ready(self, message: RecordsReady) -> None:
        self._statistics = message.statistics
        self._record_history.show(progress_text.record_history(message.history))
        self._headline.update(statistics_headline(message.statistics))
        self._records.show(progress_text.records(message.records, describe_wins(self._get_session_games())))
        self._show()

    def _show(self) -> None:
        """Update the screen to show the selected page, with whatever has been loaded so far."""
        page = self._page.value
        progress = self._progress
        self._title.parts = "Progress", "", counted(len(progress.games), "game") if progress else ""
        placeholder = None
        if page in _TABLES:
            placeholder = self._show_table(_TABLES[page])
        elif page is Page.BEST:
            placeholder = self._show_table("Boards") or (
                None if self._days and self._days.best else help_text.NO_BEST
            )
        elif progress and not progress.games:
            placeholder = help_text.NO_PROGRESS
        self._empty.display = placeholder is not None
        if placeholder:
            self._empty.show(*placeholder)
        self._overview.display = page is Page.OVERVIEW and not placeholder
        # In a tall window, the overview page shows the trends as well.
        has_room = page is Page.OVERVIEW and self.has_class("high") and bool(progress and progress.is_enough)
        self._trends.display = (page is Page.TRENDS or has_room) and not placeholder
        self._best_times.display = page is Page.BEST and not placeholder
        self._tables.display = page in _TABLES and not placeholder
        self._records.display = self._headline.display = page is Page.RECORDS
        self._show_overview(progress)
        if self._trends.display:
            self._show_trends(progress)
        tables = (
            table
            for table, part in ((self._table, self._tables), (self._best, self._best_times))
            if part.display
        )
        self.set_focus(next(tables, self.query_one("#pages")), scroll_visible=False)
        self._show_keys()

    def _show_trends(self, progress: Progress | None) -> None:
        halves = progress_text.compare_earlier_and_recent(progress) if progress else []
        self._halves.show(halves)
        self._halves.display = bool(halves)
        self._answer.show([Line(self._days.improvement if self._days else "Reading your games...")])
        days = self._days.days if self._days else []
        periods = by_week(days) if self._period.value == "week" else days
        self.call_after_refresh(self._plots.show, progress_text.trends(periods, self._period.value))

    def _show_keys(self) -> None:
        findings = self._progress.findings if self._progress else []
        drills = [f"drill_{number}" for number, finding in enumerate(findings, 1) if finding.drill]
        keys = keymap.footer(**dict.fromkeys(drills[:1], "drill"))
        if self._best_times.display:
            keys = keymap.footer(watch="review")
        keys += keymap.footer(next_table="page", progress_board="board", progress_games="games")
        if self._trends.display:
            keys += keymap.footer(progress_period="day/week")
        if self._player.display:
            keys += keymap.footer(progress_player="imports")
        self._key_bar.keys = keys + keymap.footer(help="help", back="back")

    def _show_overview(self, progress: Progress | None) -> None:
        findings = progress.findings if progress else []
        for number, entry in enumerate(self._findings):
            entry.display = number < len(findings)
        for entry, finding in zip(self._findings, findings, strict=False):
            entry.title = f"{finding.name.capitalize()}: {finding.cost}"
            entry.state = finding.text
            entry.enabled = finding.drill is not None
        self._gone.update(gone := progress_text.describe_gone(progress) if progress else "")
        self._gone.display = bool(gone)
        self._show_target(progress)
        self._bar.display = False
        self._advice.display = not findings
        self._advice.update(progress_text.without_findings(progress) if progress else "")
        self._losses.show(progress_text.losses(progress) if progress else [])
        self._time.show(progress_text.time_spent(progress) if progress else [])

    def _show_target(self, progress: Progress | None) -> None:
        target = self._controller.target(self._kind.value)
        self._target.title = f"Your target: {seconds(target)}" if target else "Set a time to reach"
        self._target.state = ""
        if target and progress and self._days:
            best = self._days.best[0].time if self._days.best else None
            self._target.state = describe_target(target, best, progress)

    def _show_table(self, name: str) -> tuple[str, str] | None:
        """Fill the table and return None, or return the title and text of a placeholder to show instead."""
        if self._statistics is None:
            if not self.jobs.is_running("records"):
                self._controller.load_records(self._kind.value)
            return "One moment", "Reading your records..."
        rows = statistics_tables(self._statistics)[name]
        self._table.fill(rows)
        return None if rows else help_text.EMPTY_TABLES[name]

    @cached_property
    def _plots(self) -> TrendPlots:
        """The trend plots, which are mounted on first use."""
        plots = TrendPlots()
        self._trends.mount(plots, after=self._period)
        return plots

    def on_data_table_row_highlighted(self) -> None:
        self._note.update(
            Content("\n").join(wrapped(Content(self._table.details()), max(1, self.size.width - 3)))
        )

    def on_data_table_row_selected(self) -> None:
        self.action_watch()

    def action_watch(self) -> None:
        """Open the replay of the selected best time."""
        if self._best_times.display and self._days:
            self._controller.open_game(self._days.best[self._best.cursor_row].id, self._watch)

    def _watch(self, record: Record) -> None:
        if self.is_active:
            self.post_message(ScreenRequested("review", record=record))

    def action_target(self) -> None:
        kind = self._kind.value
        target = self._controller.target(kind)

        def accept(text: str) -> None:
            self._controller.set_target(kind, text)
            self._show()

        question = (
            f"What time do you want to reach on {kind_name(*kind)}? Type seconds, or nothing for no target."
        )
        self.app.push_screen(
            TextPrompt("Your target", question, f"{target / 1000:g}" if target else "", accept, 12)
        )

    def action_turn(self, which: str) -> None:
        """Switch the named chooser to its next value."""
        choosers: dict[str, Chooser[Any]] = {"page": self._page, "kind": self._kind, "last": self._last}
        choosers["period"] = self._period
        choosers.get(which, self._player).action_turn(1)

    def action_drill(self, number: int) -> None:
        """Open the drill for a finding, counting from 1."""
        findings = self._progress.findings if self._progress else []
        if 1 <= number <= len(findings) and (topic := findings[number - 1].drill):
            self.post_message(ScreenRequested("pattern", topic=topic))


def open_progress(session: PlayerSession) -> ProgressScreen:
    """Return the progress screen for a player's session."""
    return ProgressScreen(
        Kind.of(session.current_header),
        get_store=session.autosaver.flushed_store,
        get_settings=lambda: session.settings,
        set_settings=session.autosaver.set_settings,
        get_session_games=lambda: session.games,
    )


def _label_players(players: list[str]) -> dict[str, str | None]:
    """Map short labels to player names. Labels that would otherwise be the same get a number."""
    short = [name if len(name) <= 10 else f"{name[:9]}…" for name in players]
    labels = (f"{name}{n}" if short.count(name) > 1 else name for n, name in enumerate(short, 1))
    return {f'"{label}"': name for label, name in zip(labels, players, strict=True)}
