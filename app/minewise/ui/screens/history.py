"""The history: every stored game, a page at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message

from minewise.display import manual
from minewise.display.tables import ORDER_HEADINGS, WORD_COLUMNS, game_row
from minewise.engine.board import LEVELS
from minewise.engine.record import Origin, Record
from minewise.session.history import PAGE_SIZE, History, Page, PastGame
from minewise.session.policy import Refused
from minewise.session.sitting import Sitting
from minewise.storage.games import Result
from minewise.storage.history import GameFilter, Order
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.keymap import key_for
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice
from minewise.ui.widgets.title_bar import TitleBar

_FOOTER = keymap.footer(
    watch="watch", retry_past="retry", play_on="play on", share_code="code", delete="delete"
)
_FOOTER += keymap.footer(sort="sort", next_page="more", help="help", back="back")


class HistoryScreen(BaseScreen):
    """The table of past games, with its filters."""

    CSS_PATH = sheet("tables")
    AUTO_FOCUS = "FiguresTable"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (72, "wide")]
    BINDINGS = keymap.HISTORY
    ABOUT = manual.HISTORY

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._history, self._filter, self._page = History(sitting), GameFilter(), Page(0, [], False)
        self._title, self._table = TitleBar(), FiguresTable(WORD_COLUMNS)
        boards = {"all": None} | {name.title(): board for name, board in LEVELS.items()}
        results = {"all": None} | {result.value: result for result in Result if result is not Result.READY}
        origins = {"all": None} | {origin.value: origin for origin in Origin}
        self._board = Chooser(f"{key_for('filter_board')} Board", boards, None, name_width=10)
        self._result = Chooser(f"{key_for('filter_result')} Result", results, None, name_width=11)
        self._origin = Chooser(f"{key_for('filter_origin')} Origin", origins, None, name_width=11)

    def compose(self) -> ComposeResult:
        yield from (self._title, Horizontal(self._board, self._result, self._origin, id="filters"))
        yield from (self._table, self.notices, KeyBar(*_FOOTER))

    def on_mount(self) -> None:
        self.jobs.inputs.is_held = self._is_loading
        self._load(self._filter)

    def _is_loading(self) -> bool:
        return self.is_attached and any(map(self.jobs.is_running, ("load", "game", "delete")))

    def _load(self, wanted: GameFilter, number: int = 0, row: int = 0) -> None:
        def show(page: Page) -> None:
            self._page, first = page, page.number * PAGE_SIZE
            rows = [game_row(game.summary, in_play=game.in_play) for game in page.games]
            mark = "▼" if wanted.descending else "▲"
            self._table.fill(rows, marked=ORDER_HEADINGS[wanted.order], mark=mark)
            self._table.move_cursor(row=row)
            span = f"games {first + 1} to {first + len(rows)}" if rows else ""
            self._title.parts = "History", "", f"{span}, and more" if page.has_more else span
            self.notices.show(Notice.TIP, text="" if rows else "No game here yet.")

        self._filter = wanted
        self.jobs.start("load", lambda checkpoint: self._history.page(wanted, number), show)

    def on_chooser_changed(self) -> None:
        board, result, origin = self._board.value, self._result.value, self._origin.value
        self._load(replace(self._filter, board=board, result=result, origin=origin))

    def on_data_table_header_selected(self, message: FiguresTable.HeaderSelected) -> None:
        order = next((order for order in Order if ORDER_HEADINGS[order] == message.column_key.value), None)
        if order is self._filter.order:
            self.action_reverse()
        elif order:
            self._sort_by(order)

    def on_data_table_row_selected(self) -> None:
        self.action_watch()

    def _sort_by(self, order: Order) -> None:
        self._load(replace(self._filter, order=order, descending=order is not Order.TIME))

    def action_sort(self) -> None:
        orders = list(Order)
        self._sort_by(orders[(orders.index(self._filter.order) + 1) % len(orders)])

    def action_reverse(self) -> None:
        self._load(replace(self._filter, descending=not self._filter.descending))

    def action_filter(self, which: int) -> None:
        (self._board, self._result, self._origin)[which].action_turn(1)

    def action_turn_page(self, way: int) -> None:
        """Turn a page. Past the last one comes the first, so that one button is enough."""
        wraps = way > 0 and not self._page.has_more
        self._load(self._filter, 0 if wraps else max(0, self._page.number + way))

    @property
    def _chosen(self) -> PastGame:
        if self._is_loading() or not self._page.games:
            raise Refused("The games are still loading." if self._is_loading() else "No game here yet.")
        return self._page.games[self._table.cursor_row]

    def _fetch(self, fetch: Callable[[], Record], wish: Callable[[Record], Message]) -> None:
        self.jobs.start("game", lambda _: fetch(), lambda it: self.is_active and self.post_message(wish(it)))

    def action_watch(self) -> None:
        with self.attempt():
            self._fetch(self._history.reveal(self._chosen), messages.ReplayRequested)

    def action_share(self, what: messages.Shared) -> None:
        with self.attempt():
            self._fetch(self._history.reveal(self._chosen), partial(messages.ShareRequested, what))

    def action_retry(self) -> None:
        with self.attempt("retry_past") as confirmed:
            self._fetch(self._history.retry(self._chosen, confirmed=confirmed), messages.GameRequested)

    def action_play_on(self) -> None:
        with self.attempt("play_on") as confirmed:
            self._fetch(self._history.play_on(self._chosen, confirmed=confirmed), messages.GameRequested)

    def action_delete(self) -> None:
        with self.attempt("delete") as confirmed:
            delete = self._history.delete(self._chosen, real_time(), confirmed=confirmed)
            reload = partial(self._load, self._filter, self._page.number, self._table.cursor_row)
            self.jobs.start("delete", lambda checkpoint: delete(), lambda _: reload())
