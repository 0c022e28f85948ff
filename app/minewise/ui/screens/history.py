"""The history: every stored game, a page at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from minewise.engine.board import LEVELS
from minewise.engine.record import Origin, Record
from minewise.session import played_on, retried
from minewise.storage import games, history
from minewise.storage.games import Result, Summary
from minewise.ui import sharing
from minewise.ui.screens.page import BACK, HELP, QUIT, Page, command, sheet
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.figures_table import FiguresTable
from minewise.ui.widgets.key_bar import Key, KeyBar
from minewise.ui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp

_PAGE = 50
_KEYS = (
    Key("v", "watch", "watch"),
    Key("R", "retry", "retry"),
    Key("p", "play on", "play_on"),
    Key("c", "code", "copy_code"),
    Key("x", "delete", "delete"),
    Key("s", "sort", "sort"),
    Key("]", "more", "turn_page(1)"),
    Key("?", "help", "help"),
    Key("Esc", "back", "back"),
)


class HistoryScreen(Page[None]):
    CSS_PATH = sheet("tables")
    AUTO_FOCUS = "FiguresTable"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (72, "wide")]
    BINDINGS = [
        command("v", "watch", "Watch and review the game", "v, Enter"),
        command("R", "retry", "Retry its board, as practice"),
        command("p", "play_on", "Play on from where it was left"),
        command("c", "copy_code", "Show its share code"),
        command("x,delete", "delete", "Delete it", "x, Delete"),
        command("s", "sort", "Sort by the next column"),
        command("S", "reverse", "Reverse the order"),
        command("b", "filter(0)", "Filter by board"),
        command("r", "filter(1)", "Filter by result"),
        command("o", "filter(2)", "Filter by origin"),
        command("right_square_bracket", "turn_page(1)", "Next page", "]"),
        command("left_square_bracket", "turn_page(-1)", "Previous page", "["),
        HELP,
        BACK,
        QUIT,
    ]
    ABOUT = """\
[b $accent]The history[/]
Click a heading to sort by it, and a filter to change it. An unfinished game goes on as itself; an abandoned \
one as a practice copy. Starting a game from here abandons the one on the board."""

    def __init__(self, app: MinewiseApp) -> None:
        super().__init__()
        self._title, self._table = TitleBar(), FiguresTable()
        self._note = Static(classes="note", markup=False)
        boards = {name.title(): board for name, board in LEVELS.items()}
        self._board = Chooser("b Board", {"all": None, **boards}, None, name_width=10)
        self._result = Chooser(
            "r Result", {"all": None, **{r.value: r for r in list(Result)[1:]}}, None, name_width=11
        )
        self._origin = Chooser("o Origin", {"all": None, **{o.value: o for o in Origin}}, None, name_width=11)
        self._selection, self._page = history.GameFilter(), 0
        self._games: list[Summary] = []
        self._more = False
        self._deleting: str | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        yield Horizontal(self._board, self._result, self._origin, id="filters")
        yield from (self._table, self._note, KeyBar(*_KEYS))

    def on_mount(self) -> None:
        self._table.add_class("whole")
        self._load()

    def _load(self, page: int = 0, row: int = 0) -> None:
        keeper, selection = self.minewise.keeper, self._selection

        def show(found: list[Summary]) -> None:
            if page and not found:
                self._load(page - 1)
                return
            self._page, self._games, self._more = page, found[:_PAGE], len(found) > _PAGE
            mark = "▼" if selection.descending else "▲"
            self._table.fill([game.figures() for game in self._games], marked=selection.order, mark=mark)
            self._table.move_cursor(row=row)
            span = f"games {page * _PAGE + 1} to {page * _PAGE + len(self._games)}" if found else ""
            self._title.parts = "History", "", span + ", and more" * self._more
            self.tell("" if found else "No game here yet.")

        self.jobs.start(
            "load",
            lambda checkpoint: keeper.use(lambda db: history.page(db, selection, _PAGE + 1, page * _PAGE)),
            show,
        )

    def tell(self, message: str) -> None:
        self._deleting = None
        self._note.update(message)

    def on_chooser_changed(self) -> None:
        board, result, origin = self._board.value, self._result.value, self._origin.value
        self._selection = replace(self._selection, board=board, result=result, origin=origin)
        self._load()

    def on_data_table_header_selected(self, message: FiguresTable.HeaderSelected) -> None:
        if (order := message.column_key.value) == self._selection.order:
            self.action_reverse()
        elif order in history.ORDERS:
            self._sort_by(order)

    def on_data_table_row_highlighted(self) -> None:
        if self._deleting:
            self.tell("")

    def on_data_table_row_selected(self) -> None:
        self.action_watch()

    def _sort_by(self, order: str) -> None:
        self._selection = replace(self._selection, order=order, descending=order != "Time")
        self._load()

    def action_sort(self) -> None:
        orders = list(history.ORDERS)
        self._sort_by(orders[(orders.index(self._selection.order) + 1) % len(orders)])

    def action_reverse(self) -> None:
        self._selection = replace(self._selection, descending=not self._selection.descending)
        self._load()

    def action_filter(self, which: int) -> None:
        (self._board, self._result, self._origin)[which].action_turn(1)

    def action_turn_page(self, way: int) -> None:
        """Past the last page comes the first, so that one button is enough."""
        self._load(0 if way > 0 and not self._more else max(0, self._page + way))

    @property
    def _chosen(self) -> Summary | None:
        return self._games[self._table.cursor_row] if self._games else None

    def _with_record(self, then: Callable[[Record], object]) -> None:
        """For a game that is over: an unfinished one would give its mines away."""
        game, keeper = self._chosen, self.minewise.keeper
        if game and game.result == Result.UNFINISHED:
            self.tell("This game is not finished, and that would give its mines away. Press p to play on.")
        elif game:
            self._fetch(lambda: keeper.use(lambda db: games.load(db, game.id)), then)

    def _fetch(self, fetch: Callable[[], Record], then: Callable[[Record], object]) -> None:
        self.jobs.start("game", lambda checkpoint: fetch(), lambda record: self.is_active and then(record))

    def action_watch(self) -> None:
        self._with_record(self.minewise.watch_replay)

    def action_retry(self) -> None:
        self._with_record(lambda record: self.minewise.play(retried(record)))

    def action_copy_code(self) -> None:
        self._with_record(lambda record: self.tell(sharing.copy_code(self.app, record)))

    def action_play_on(self) -> None:
        game = self._chosen
        if game and game.result == Result.UNFINISHED:
            self._fetch(lambda: self.minewise.keeper.claim(game.id), self.minewise.play)
        elif game and game.result == Result.ABANDONED:
            self._with_record(lambda record: self.minewise.play(played_on(record, len(record.events))))
        elif game:
            self.tell("This game is over. Watch it, and press a there to try again from any position.")

    def action_delete(self) -> None:
        game, keeper, screen = self._chosen, self.minewise.keeper, self.minewise.game
        if game is None:
            return
        if screen and screen.session.game.header.id == game.id and not screen.session.game.over:
            self.tell("This is the game on the board. Start another one first.")
        elif self._deleting != game.id:
            self.tell("Press x again to delete this game for good.")
            self._deleting = game.id
        else:
            row = self._table.cursor_row
            self.jobs.start(
                "delete", lambda checkpoint: keeper.delete(game.id), lambda _: self._load(self._page, row)
            )
