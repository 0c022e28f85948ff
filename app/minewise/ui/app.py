"""The app: it holds the screens together, and little else."""

from __future__ import annotations

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from minewise.engine.board import MAX_SIDE
from minewise.engine.record import Record
from minewise.session import Session
from minewise.storage.keeper import Keeper
from minewise.storage.settings import Settings
from minewise.ui.ascii_filter import AsciiFilter
from minewise.ui.input_queue import InputQueue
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


def _resume_collecting() -> None:
    """Not among what the launch made: a full collection there would delay some click."""
    gc.freeze()
    gc.enable()


class MinewiseApp(App[None]):
    """Opens on the session's game. Without one it opens on the replay, and without that on the drills."""

    TITLE = "Minewise"
    CSS_PATH = sheet("board")
    ALLOW_SELECT = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True), Binding("ctrl+z", "suspend_process", priority=True)]

    def __init__(
        self,
        keeper: Keeper,
        session: Session | None,
        *,
        replay: Record | None = None,
        ascii_only: bool = False,
        longest_side: int = MAX_SIDE,
    ) -> None:
        # With its own colours left alone, Textual answers NO_COLOR with none at all instead of with greys.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.keeper, self.longest_side = keeper, longest_side
        self.inputs = InputQueue(self, super().on_event)
        self.bare = ascii_only or self.no_color
        self.game = GameScreen(session, bare=self.bare) if session else None
        self._replay = replay
        self._ascii = [AsciiFilter()] if ascii_only else []
        self._parent_process = os.getppid()
        self.animation_level = "none"
        self.set_class(self.no_color, "no-colour", update=False)
        for theme in THEMES:
            self.register_theme(theme)
        self.set_reactive(App.theme, keeper.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEMES[0].variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def get_default_screen(self) -> Screen[Any]:
        return self.game or super().get_default_screen()

    def on_mount(self) -> None:
        if self._replay:
            self.watch_replay(self._replay, playing=True)
        elif not self.game:
            self.visit("drills")
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())
        self.run_worker(self.inputs.run(), "input")
        self.keeper.listen(partial(self.call_later, self._tell))
        if not gc.isenabled():
            self.set_timer(0.3, _resume_collecting)
        if not self.is_headless:
            self._guard_process()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.inputs.put(event)
        elif not isinstance(event, events.AppBlur):
            # A blur would take the keys from the board, and restyling on return would delay a click.
            await super().on_event(event)

    def post_display_hook(self) -> None:
        self.inputs.painted()

    def visit(self, page: str) -> None:
        self.push_screen(getattr(import_module(f"minewise.ui.screens.{page}"), _PAGES[page])(self))

    def watch_replay(self, record: Record, *, playing: bool = False) -> None:
        from minewise.ui.screens.viewer import ViewerScreen

        self.push_screen(ViewerScreen(record, bare=self.bare, playing=playing))

    def play(self, record: Record) -> None:
        """Go to the game screen, with this game in place of the one that is there."""
        if self.game is None:
            self.game = GameScreen(Session(record, self.keeper), bare=self.bare)
            self.push_screen(self.game)
        else:
            self.game.start(record)
            self.game.pop_until_active()

    def change_settings(self, new: Settings) -> None:
        old = self.keeper.settings
        self.keeper.save_settings(new)
        self.theme = new.theme
        if self.game and old.question_marks != new.question_marks != self.game.session.game.question_marks:
            self.game.session.switch_question_marks(self.inputs.stamp)

    def action_command_palette(self) -> None:
        from minewise.ui.palette import Palette

        if isinstance(self.screen, Page):
            self.push_screen(Palette())

    def action_suspend_process(self) -> None:
        if self.game:
            self.game.pause()
        self.call_after_refresh(super().action_suspend_process)

    def on_unmount(self) -> None:
        self._stop_clock()

    def _stop_clock(self) -> None:
        if self.game:
            self.game.session.pause(self.inputs.stamp)

    def _tell(self, message: str) -> None:
        if isinstance(self.screen, Page):
            self.screen.tell(message)
        else:
            self.notify(message, markup=False)

    def _guard_process(self) -> None:
        # A background job then gives up the interpreter within half a millisecond, not five.
        sys.setswitchinterval(0.0005)
        if self.is_web:
            self.set_interval(2, self._check_server)
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGINT, partial(self.exit, return_code=130))

    def _check_server(self) -> None:
        if os.getppid() != self._parent_process:
            self._hang_up()

    def _hang_up(self) -> None:
        """The terminal or the server is gone, and an orderly exit would wait for it for ever."""
        self._stop_clock()
        self.keeper.close()
        os._exit(129)
