"""The app: it makes the screens, and handles the messages by which they navigate."""

import io
from functools import partial
from typing import Any

from textual.screen import Screen

from minewise.display.troubles import describe
from minewise.engine.record import Record
from minewise.session.sitting import Sitting
from minewise.storage.trouble import Trouble
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.runtime.app import RuntimeApp
from minewise.ui.screens.game import GameScreen
from minewise.ui.themes import THEMES


class MinewiseApp(RuntimeApp):
    """The app, which opens on the sitting's game, else on the replay, else on the drills.

    Screens are made afresh for each visit and take arguments, so Textual's SCREENS does not fit. They are
    imported on the first visit, which saves 12% of the launch.
    """

    TITLE = "Minewise"
    CSS_PATH = sheet("board")
    BINDINGS = keymap.APP

    def __init__(self, sitting: Sitting, *, replay: Record | None = None, ascii_only: bool = False) -> None:
        super().__init__(ascii_only=ascii_only)
        self.sitting, self._replay = sitting, replay
        self._monochrome = ascii_only or self.no_color
        self.game_screen: GameScreen | None = None
        for theme in THEMES:
            self.register_theme(theme)
        # Setting the attribute would parse the styles a second time, for 4% of the launch.
        self.set_reactive(MinewiseApp.theme, sitting.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEMES[0].variables

    def get_default_screen(self) -> Screen[Any]:
        return self._make_game_screen() if self.sitting.has_game else super().get_default_screen()

    def on_mount(self) -> None:
        if self._replay:
            self._watch(self._replay, playing=True)
        elif not self.game_screen:
            self.push_screen(self._make_screen("drills"))
        self.sitting.autosaver.listen(partial(self.call_later, self._warn))

    def _make_game_screen(self) -> GameScreen:
        self.game_screen = GameScreen(self.sitting, monochrome=self._monochrome)
        return self.game_screen

    def _make_screen(self, name: messages.ScreenName) -> BaseScreen:
        sitting = self.sitting
        match name:
            case "drills" | "course":
                from minewise.ui.screens.drills import DrillScreen

                return DrillScreen(sitting.autosaver, monochrome=self._monochrome, course=name == "course")
            case "statistics":
                from minewise.ui.screens.statistics import StatisticsScreen

                return StatisticsScreen(sitting.autosaver)
            case "history":
                from minewise.ui.screens.history import HistoryScreen

                return HistoryScreen(sitting)
            case "settings":
                from minewise.ui.dialogs.settings import SettingsDialog

                return SettingsDialog(sitting.settings)

    def _watch(self, record: Record, *, playing: bool) -> None:
        from minewise.ui.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(record, self.sitting, monochrome=self._monochrome, playing=playing))

    def _show_game(self) -> None:
        if self.game_screen is None:
            self.push_screen(self._make_game_screen())
        while self.screen is not self.game_screen:
            self.pop_screen()
        self.screen_stack[-1].post_message(messages.SittingChanged())

    def on_screen_requested(self, message: messages.ScreenRequested) -> None:
        self.push_screen(self._make_screen(message.name))

    def on_replay_requested(self, message: messages.ReplayRequested) -> None:
        self._watch(message.record, playing=False)

    def on_game_requested(self, message: messages.GameRequested) -> None:
        self.sitting.start(message.record, self.inputs.input_time)
        self._show_game()

    def on_new_game_requested(self, message: messages.NewGameRequested) -> None:
        self.sitting.start_chosen(message.chosen, self.inputs.input_time)
        self._show_game()

    def on_settings_requested(self, message: messages.SettingsRequested) -> None:
        self.sitting.change_settings(message.settings, self.inputs.input_time)
        self.theme = message.settings.theme

    def on_back_requested(self) -> None:
        if self.game_screen is None and len(self.screen_stack) <= 2:
            self.player_quit = True
            self.exit()
        elif self.screen is not self.game_screen:
            self.pop_screen()

    def on_help_requested(self) -> None:
        from minewise.ui.dialogs.help import HelpDialog

        if isinstance(screen := self.screen, BaseScreen):
            self.push_screen(HelpDialog(keymap.described(screen.BINDINGS), screen.ABOUT))

    def action_command_palette(self) -> None:
        from minewise.ui.dialogs.palette import Palette

        if isinstance(self.screen, BaseScreen) and not self.screen.is_modal:
            self.push_screen(Palette(self.screen, self.sitting.settings))

    def on_share_requested(self, message: messages.ShareRequested) -> None:
        from minewise.session import sharing
        from minewise.ui.dialogs.share_code import ShareCodeDialog

        if not isinstance(screen := self.screen, BaseScreen):
            return
        with screen.attempt():
            if message.what == "code":
                self.push_screen(ShareCodeDialog(sharing.share_code(message.record), message.record))
                return
            file = sharing.FILES[message.what](message.record)
            if self.is_web:
                self.deliver_binary(io.BytesIO(file.data), save_filename=file.name(), mime_type="text/plain")
                screen.show_notice(f"Downloading {file.name()}. {file.note}")
            else:
                screen.show_notice(f"Saved as {file.save()}. {file.note}")

    def begin_press(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.begin_press()

    def pause_game(self) -> None:
        self.sitting.pause(self.inputs.input_time)
        if self.game_screen:
            self.game_screen.post_message(messages.SittingChanged())

    def save_now(self, *, last: bool = False) -> None:
        (self.sitting.autosaver.close if last else self.sitting.autosaver.flush)()

    def _warn(self, trouble: Trouble) -> None:
        if self.game_screen:
            self.game_screen.show_trouble(trouble)
        if self.screen is not self.game_screen:
            self.notify(describe(trouble), markup=False, timeout=10)
