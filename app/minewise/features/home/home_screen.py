"""The menu, which lists every activity with its current status."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup, VerticalScroll

from minewise.features.home import home_text
from minewise.features.home.overview import (
    Overview,
    daily_board,
    overview,
)
from minewise.session.new_game import Deal, Role
from minewise.session.player_session import PlayerSession
from minewise.storage.games import Summary
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import (
    BoardRequested,
    ExportRequested,
    GameRequested,
    GameScreenRequested,
)
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.logo import Logo
from minewise.ui.widgets.menu_entry import MenuEntry

_UNAVAILABLE = "unavailable right now"
_MAX_WAITING = 5


class HomeScreen(BaseScreen):
    """A menu of activities, grouped in panes. It uses the help and the palette of the screen behind it."""

    CSS_PATH = stylesheet_path("home")
    AUTO_FOCUS = "MenuEntry"
    VERTICAL_BREAKPOINTS = [(0, "low"), (32, "high")]
    BINDINGS = keymap.HOME

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        self._game = MenuEntry("Back", "game" if session.has_game else "back", "back")
        self._daily = MenuEntry("Daily", "daily")
        self._train = MenuEntry("Train", "train", "train")
        self._progress = MenuEntry("Progress", "show('statistics')", "statistics")
        self._history = MenuEntry("History", "show('history')", "history")
        self._settings = MenuEntry("Settings", "show('settings')", "settings")
        self._waiting = _pane("Started games")
        self._waiting.display = False

    def compose(self) -> ComposeResult:
        new_game = MenuEntry("New game", "new_game", "new_game", "a level, no-guess, or a code")
        commands = MenuEntry("All commands", "app.command_palette", "palette", "find one by its name")
        help_entry = MenuEntry("Help", "help", "help", "rules, marks and statistics")
        analyse = MenuEntry("Analyze", "analyse", "analyse", "paste or enter a position")
        with VerticalScroll(can_focus=False):
            yield Container(Logo(), id="logo")
            with Container(id="columns"):
                with VerticalGroup(classes="column"):
                    yield _pane("Play", self._game, new_game, self._daily)
                    yield self._waiting
                    yield _pane("Your games", self._progress, self._history)
                with VerticalGroup(classes="column"):
                    if (role := self._session.limits.role) in home_text.EXPORT_NOTES:
                        export = MenuEntry("Export", "export", state=home_text.EXPORT_NOTES[role])
                        yield _pane("You are a guest" if role is Role.GUEST else "A separate history", export)
                    yield _pane("Learn", self._train, analyse)
                    yield _pane("More", self._settings, help_entry, commands)
        yield KeyBar(*keymap.footer(choose="choose", back="back", help="help", quit="quit"))

    def on_screen_resume(self) -> None:
        session = self._session
        if session.has_game:
            self._game.title, self._game.state = home_text.describe_game(session.active_game)
        self._daily.title = f"Daily {daily_board(session).name}"
        self._settings.state = f"theme: {session.settings.theme}"
        self.jobs.start("waiting", lambda checkpoint: session.waiting_games(), self._show_waiting)
        self.jobs.start(
            "overview", lambda checkpoint: overview(session), self._show_overview, self._show_unavailable
        )

    def on_screen_suspend(self) -> None:
        self.jobs.cancel("waiting", "overview")

    def _show_waiting(self, games: list[Summary]) -> None:
        entries = []
        for game in games[:_MAX_WAITING]:
            title, state = home_text.describe_waiting(game)
            entries.append(MenuEntry(title, f"resume({game.id!r})", state=state))
        if hidden := games[_MAX_WAITING:]:
            entries.append(MenuEntry(f"{len(hidden):,} more", "show('history')", state="in the history"))
        self._waiting.remove_children()
        self._waiting.mount_all(entries)
        self._waiting.display = bool(entries)
        self.set_class(bool(entries) or self._session.limits.role is not Role.OWNER, "crowded")

    def _show_overview(self, summary: Overview) -> None:
        self._daily.state = home_text.describe_daily(summary)
        self._train.state = home_text.describe_training(
            summary.next_lesson, trained_today=self._session.has_trained_today
        )
        self._progress.state = home_text.describe_progress(summary)
        self._history.state = home_text.describe_history(summary, self._session.games)

    def _show_unavailable(self, error: Exception) -> None:
        for entry in self.query(MenuEntry):
            entry.state = entry.state or _UNAVAILABLE

    async def action_choose(self) -> None:
        if isinstance(self.focused, MenuEntry):
            await self.run_action(self.focused.action)

    def action_other_column(self) -> None:
        """Move the focus to the nearest entry in the other column."""
        if focused := self.focused:
            others = [entry for entry in self.query(MenuEntry) if entry.region.x != focused.region.x]
            self.set_focus(
                min(others, key=lambda entry: abs(entry.region.y - focused.region.y), default=focused)
            )

    def action_menu(self) -> None:
        self.action_back()

    def action_analyse(self) -> None:
        self.action_show("analysis")

    def action_game(self) -> None:
        self.post_message(GameScreenRequested())

    def action_export(self) -> None:
        self.post_message(ExportRequested())

    def action_resume(self, game_id: str) -> None:
        """Claim a waiting game in a background job, and then switch to it."""
        self.jobs.start(
            "resume",
            lambda checkpoint: self._session.claim_game(game_id),
            lambda record: self.post_message(GameRequested(record)),
        )

    def action_new_game(self) -> None:
        self.action_show("new_game")

    def action_daily(self) -> None:
        self.post_message(BoardRequested(daily_board(self._session), Deal.DAILY))


def _pane(title: str, *entries: MenuEntry) -> VerticalGroup:
    pane = VerticalGroup(*entries, classes="pane")
    pane.border_title = title
    return pane
