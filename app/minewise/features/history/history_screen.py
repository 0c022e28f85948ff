"""The history screen, which lists every stored game one page at a time."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from minewise.display import help_text
from minewise.display.tables import ORDER_HEADINGS, game_row
from minewise.engine.board import LEVELS, Board
from minewise.engine.game import Game
from minewise.engine.record import Origin, Record
from minewise.features.history.board_preview import BoardPreview
from minewise.features.history.past_games import PAGE_SIZE, History, Page, PastGame
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Refused
from minewise.session.share_options import Shareable
from minewise.storage.game_list import GameFilter, Order
from minewise.storage.games import Result
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice
from minewise.ui.widgets.text_table import TextTable
from minewise.ui.widgets.title_bar import TitleBar

_GAME_KEYS = keymap.footer(
    watch="review", retry_past="retry", play_on="continue", share="share", delete="delete", sort="sort"
)
_COMMON_KEYS = keymap.footer(help="help", back="back")
_CUSTOM = "custom"


class HistoryScreen(BaseScreen):
    """A table of past games, with filters above it and a preview of the selected game beside it."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("tables")]
    AUTO_FOCUS = "TextTable"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (72, "wide"), (116, "wider"), (146, "widest")]
    BINDINGS = keymap.HISTORY
    ABOUT = {"History": help_text.HISTORY}

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        self._filter = GameFilter()
        self._page = Page(0, [], False)
        self._title = TitleBar()
        self._table = TextTable()
        self._key_bar = KeyBar(*_GAME_KEYS, *_COMMON_KEYS)
        self._empty = EmptyState()
        self._preview = BoardPreview()
        self._empty.display = False
        self._order = Static(id="order", markup=False)
        """Names the sort order on a narrow screen, whose pane has no border to hold a title."""
        self._list = Vertical(self._order, self._table, self._empty, self.notices, id="list", classes="pane")

        def title(name: str) -> str:
            """Return a filter's name, preceded by its key if it has one and the player has a keyboard."""
            key = "" if self.controls.touch else self.controls.first_key(f"filter_{name.lower()}")
            return f"{key} {name}".strip()

        boards = {"all": None} | {name.title(): board for name, board in LEVELS.items()} | {"Custom": _CUSTOM}
        results = {"all": None} | {result.value: result for result in Result if result is not Result.READY}
        origins = {"all": None} | {origin.value: origin for origin in Origin}
        self._board = Chooser(title("Board"), boards, None, label_width=10)
        self._result = Chooser(title("Result"), results, None, label_width=11)
        self._origin = Chooser(title("Origin"), origins, None, label_width=11)

    def compose(self) -> ComposeResult:
        yield from (self._title, Horizontal(self._board, self._result, self._origin, id="filters"))
        yield from (Horizontal(self._list, self._preview, id="games"), self._key_bar)

    def on_mount(self) -> None:
        self.jobs.inputs.is_held = self._is_loading
        self._load(self._filter)

    def _is_loading(self) -> bool:
        return self.is_attached and any(map(self.jobs.is_running, ("load", "game", "delete")))

    def _load(self, game_filter: GameFilter, number: int = 0, row: int = 0) -> None:
        """Load a page in the background, then show it with the cursor on `row`."""
        self._filter = game_filter
        self.jobs.start(
            "load",
            lambda checkpoint: self._history.page(game_filter, number),
            lambda page: self._show_page(page, game_filter, row),
        )

    def _show_page(self, page: Page, game_filter: GameFilter, row: int) -> None:
        self._page = page
        rows = [game_row(game.summary, in_play=game.in_play, races=game.races) for game in page.games]
        arrow = "▼" if game_filter.descending else "▲"
        self._table.fill(rows, {ORDER_HEADINGS[game_filter.order]: arrow})
        self._table.move_cursor(row=row)
        # A narrow table may drop the sorted column, and its arrow with it.
        order = f"Games by {' '.join(ORDER_HEADINGS[game_filter.order].split())} {arrow}"
        self._list.border_title = order
        self._order.update(order)
        self._title.parts = "History", "", _describe_page(page)
        is_filtered = game_filter.board or game_filter.result or game_filter.origin or game_filter.custom
        title, text = help_text.NO_MATCH if is_filtered else help_text.NO_GAMES
        self._empty.show(title, text)
        self._empty.display = not rows
        self._key_bar.keys = self._footer(page)
        self.set_class(not rows, "empty")
        self._show_selected_game()

    def _footer(self, page: Page) -> tuple[keymap.KeyHint, ...]:
        """Return the footer's entries. Touch gets one to reverse, as the heading to tap may be dropped."""
        keys = _GAME_KEYS if page.games else ()
        if page.games and self.controls.touch:
            keys += keymap.footer(reverse="reverse")
        if page.has_more or page.number:
            keys += keymap.footer(next_page="more")
        return keys + _COMMON_KEYS

    def on_chooser_changed(self) -> None:
        board = self._board.value
        result = self._result.value
        origin = self._origin.value
        size = board if isinstance(board, Board) else None
        self._load(self._filter._replace(board=size, custom=board == _CUSTOM, result=result, origin=origin))

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_selected_game)

    @on(TextTable.RowHighlighted)
    def _show_selected_game(self) -> None:
        """Show the details that the table omits for the selected game, and its board if there is room."""
        self.notices.show(Notice.TIP, text=Content.styled(self._table.details(), "$faint"))
        self.jobs.cancel("preview")
        if self._page.games and self._preview.display:
            game = self._page.games[self._table.cursor_row]
            show = partial(self._preview.show, game.summary.board)
            self.jobs.start("preview", lambda _: self._history.final_faces(game), show, lambda _: show(None))

    def on_data_table_header_selected(self, message: TextTable.HeaderSelected) -> None:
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

    def action_filter(self, index: int) -> None:
        (self._board, self._result, self._origin)[index].action_turn(1)

    def action_turn_page(self, direction: int) -> None:
        """Show the next or previous page. The last page wraps to the first, so that one button is enough."""
        wraps = direction > 0 and not self._page.has_more
        self._load(self._filter, 0 if wraps else max(0, self._page.number + direction))

    @property
    def _selected_game(self) -> PastGame:
        """The game under the cursor. Raises Refused if there is none yet."""
        if self._is_loading():
            raise Refused("The games are still loading.")
        if not self._page.games:
            raise Refused("No game here yet.")
        return self._page.games[self._table.cursor_row]

    def _load_and_post(self, load: Callable[[], Record], make_request: Callable[[Record], Message]) -> None:
        """Load a game in the background, then post a request about it unless the player has left."""

        def post_request(record: Record) -> None:
            if self.is_active:
                self.post_message(make_request(record))

        self.jobs.start("game", lambda _: load(), post_request)

    def action_watch(self) -> None:
        with self.attempt():
            load = self._history.record_loader(self._selected_game)
            self._load_and_post(load, lambda record: messages.ScreenRequested("review", record=record))

    def action_share(self, option: str = "") -> None:
        with self.attempt():
            load = self._history.record_loader(self._selected_game)
            self._load_and_post(load, lambda record: messages.ShareRequested(Shareable(Game(record)), option))

    def action_retry(self) -> None:
        with self.attempt("retry_past") as confirmed:
            load = self._history.retry(self._selected_game, confirmed=confirmed)
            self._load_and_post(load, messages.GameRequested)

    def action_play_on(self) -> None:
        with self.attempt("play_on") as confirmed:
            load = self._history.play_on(self._selected_game, confirmed=confirmed)
            self._load_and_post(load, messages.GameRequested)

    def action_delete(self) -> None:
        with self.attempt("delete") as confirmed:
            delete = self._history.delete(self._selected_game, real_time(), confirmed=confirmed)
            reload = partial(self._load, self._filter, self._page.number, self._table.cursor_row)
            self.jobs.start("delete", lambda checkpoint: delete(), lambda _: reload())


def _describe_page(page: Page) -> str:
    """Return the range of games on a page, such as "games 1 to 50, and more"."""
    if not page.games:
        return ""
    skipped = page.number * PAGE_SIZE
    text = f"games {skipped + 1} to {skipped + len(page.games)}"
    return f"{text}, and more" if page.has_more else text


def open_history(session: PlayerSession) -> HistoryScreen:
    """Return a screen with the player's past games."""
    return HistoryScreen(History.of(session))
