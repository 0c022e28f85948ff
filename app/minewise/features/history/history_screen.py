"""The history: every stored game, a page at a time."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from minewise.display import help_text
from minewise.display.tables import ORDER_HEADINGS, game_row
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import Origin, Record
from minewise.features.history.board_preview import BoardPreview
from minewise.features.history.past_games import PAGE_SIZE, History, Page, PastGame
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Refused
from minewise.storage.game_list import GameFilter, Order
from minewise.storage.games import Result
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice
from minewise.ui.widgets.title_bar import TitleBar

_FOOTER = keymap.footer(watch="watch", retry_past="retry", play_on="play on", share_code="code")
_FOOTER += keymap.footer(save_replay="save", delete="delete", next_page="more", sort="sort")
_FOOTER += keymap.footer(help="help", back="back")
_CUSTOM = "custom"


class HistoryScreen(BaseScreen):
    """The table of past games, with its filters."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("tables")]
    AUTO_FOCUS = "FiguresTable"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (72, "wide"), (116, "wider"), (146, "widest")]
    BINDINGS = keymap.HISTORY
    ABOUT = {"History": help_text.HISTORY}

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._history = History(session)
        self._filter = GameFilter()
        self._page = Page(0, [], False)
        self._title = TitleBar()
        self._table = FiguresTable()
        self._key_bar = KeyBar(*_FOOTER)
        self._empty = EmptyState()
        self._preview = BoardPreview()
        self._empty.display = False

        def title(name: str) -> str:
            return self.controls.plain(f"<<{{filter_{name.lower()}}} |>>{name}")

        boards = {"all": None} | {name.title(): board for name, board in LEVELS.items()} | {"Custom": _CUSTOM}
        results = {"all": None} | {result.value: result for result in Result if result is not Result.READY}
        origins = {"all": None} | {origin.value: origin for origin in Origin}
        self._board = Chooser(title("Board"), boards, None, name_width=10)
        self._result = Chooser(title("Result"), results, None, name_width=11)
        self._origin = Chooser(title("Origin"), origins, None, name_width=11)

    def compose(self) -> ComposeResult:
        yield from (self._title, Horizontal(self._board, self._result, self._origin, id="filters"))
        games = Vertical(self._table, self._empty, self.notices, id="list", classes="pane")
        games.border_title = "Games"
        yield from (Horizontal(games, self._preview, id="games"), self._key_bar)

    def on_mount(self) -> None:
        self.jobs.inputs.is_held = self._is_loading
        self._load(self._filter)

    def _is_loading(self) -> bool:
        return self.is_attached and any(map(self.jobs.is_running, ("load", "game", "delete")))

    def _load(self, wanted: GameFilter, number: int = 0, row: int = 0) -> None:
        def show(page: Page) -> None:
            self._page = page
            first = page.number * PAGE_SIZE
            rows = [game_row(game.summary, in_play=game.in_play) for game in page.games]
            mark = "▼" if wanted.descending else "▲"
            self._table.fill(rows, {ORDER_HEADINGS[wanted.order]: mark})
            self._table.move_cursor(row=row)
            span = f"games {first + 1} to {first + len(rows)}" if rows else ""
            self._title.parts = "History", "", f"{span}, and more" if page.has_more else span
            filtered = wanted.board or wanted.result or wanted.origin or wanted.custom
            self._empty.show(*help_text.NO_MATCH if filtered else help_text.NO_GAMES)
            self._empty.display = not rows
            self._key_bar.keys = _FOOTER if rows else _FOOTER[-2:]
            self.set_class(not rows, "empty")
            self._show_chosen()

        self._filter = wanted
        self.jobs.start("load", lambda checkpoint: self._history.page(wanted, number), show)

    def on_chooser_changed(self) -> None:
        board = self._board.value
        result = self._result.value
        origin = self._origin.value
        size = board if isinstance(board, Board) else None
        self._load(self._filter._replace(board=size, custom=board == _CUSTOM, result=result, origin=origin))

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_chosen)

    @on(FiguresTable.RowHighlighted)
    def _show_chosen(self) -> None:
        """Show what the table leaves out of the row under the cursor, and its board if there is room."""
        self.notices.show(Notice.TIP, text=Content.styled(self._table.details(), "$faint"))
        self.jobs.cancel("preview")
        if self._page.games and self._preview.display:
            game = self._page.games[self._table.cursor_row]
            show = partial(self._preview.show, game.summary.board)
            self.jobs.start("preview", lambda _: self._history.last_faces(game), show, lambda _: show(None))

    def on_data_table_header_selected(self, message: FiguresTable.HeaderSelected) -> None:
        order = next((order for order in Order if ORDER_HEADINGS[order] == message.column_key.value), None)
        if order is self._filter.order:
            self.action_reverse()
        elif order:
            self._sort_by(order)

    def on_data_table_row_selected(self) -> None:
        self.action_watch()

    def _sort_by(self, order: Order) -> None:
        self._load(self._filter._replace(order=order, descending=order is not Order.TIME))

    def action_sort(self) -> None:
        orders = list(Order)
        self._sort_by(orders[(orders.index(self._filter.order) + 1) % len(orders)])

    def action_reverse(self) -> None:
        self._load(self._filter._replace(descending=not self._filter.descending))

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
            self._fetch(
                self._history.reveal(self._chosen),
                lambda record: messages.ScreenRequested("review", record=record),
            )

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
