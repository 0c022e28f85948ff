"""The app: it holds the screens together, and little else."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import Any

from textual.app import App
from textual.screen import Screen

from minewise.engine.board import MAX_SIDE
from minewise.engine.record import Record
from minewise.session import Session
from minewise.storage.keeper import Keeper
from minewise.storage.settings import Settings
from minewise.ui.runtime.app import RuntimeApp
from minewise.ui.screens.game import GameScreen
from minewise.ui.screens.page import Page, sheet
from minewise.ui.themes import THEMES

# Imported on the first visit, to keep the launch short.
_PAGES = {
    "drills": "DrillScreen",
    "statistics": "StatisticsScreen",
    "history": "HistoryScreen",
    "settings": "SettingsDialog",
}


class MinewiseApp(RuntimeApp):
    """Opens on the session's game. Without one it opens on the replay, and without that on the drills."""

    TITLE = "Minewise"
    CSS_PATH = sheet("board")

    def __init__(
        self,
        keeper: Keeper,
        session: Session | None,
        *,
        replay: Record | None = None,
        ascii_only: bool = False,
        max_side: int = MAX_SIDE,
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.keeper, self.max_side = keeper, max_side
        self.monochrome = ascii_only or self.no_color
        self.game = GameScreen(session, monochrome=self.monochrome) if session else None
        self._replay = replay
        for theme in THEMES:
            self.register_theme(theme)
        self.set_reactive(App.theme, keeper.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEMES[0].variables

    def get_default_screen(self) -> Screen[Any]:
        return self.game or super().get_default_screen()

    def on_mount(self) -> None:
        if self._replay:
            self.watch_replay(self._replay, playing=True)
        elif not self.game:
            self.visit("drills")
        self.keeper.listen(partial(self.call_later, self._tell))

    def visit(self, page: str) -> None:
        self.push_screen(getattr(import_module(f"minewise.ui.screens.{page}"), _PAGES[page])(self))

    def watch_replay(self, record: Record, *, playing: bool = False) -> None:
        from minewise.ui.screens.viewer import ViewerScreen

        self.push_screen(ViewerScreen(record, monochrome=self.monochrome, playing=playing))

    def play(self, record: Record) -> None:
        """Go to the game screen, with this game in place of the one that is there."""
        if self.game is None:
            self.game = GameScreen(Session(record, self.keeper), monochrome=self.monochrome)
            self.push_screen(self.game)
        else:
            self.game.start(record)
            self.game.pop_until_active()

    def change_settings(self, new: Settings) -> None:
        old = self.keeper.settings
        self.keeper.save_settings(new)
        self.theme = new.theme
        if self.game and old.question_marks != new.question_marks != self.game.session.game.question_marks:
            self.game.session.switch_question_marks(self.inputs.input_time)

    def action_command_palette(self) -> None:
        from minewise.ui.palette import Palette

        if isinstance(self.screen, Page):
            self.push_screen(Palette())

    def pause_game(self) -> None:
        if self.game and self.is_running:
            self.game.pause()
        elif self.game:
            self.game.session.pause(self.inputs.input_time)

    def save_now(self) -> None:
        self.keeper.flush()

    def _tell(self, message: str) -> None:
        if isinstance(self.screen, Page):
            self.screen.tell(message)
        else:
            self.notify(message, markup=False)
