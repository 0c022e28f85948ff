"""The app: it makes the screens, and handles the messages by which they navigate."""

import io
import os
from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

from textual.message import Message
from textual.screen import Screen
from textual.theme import Theme

from minewise.coach.words import counted
from minewise.display.troubles import describe
from minewise.engine.errors import MinewiseError
from minewise.session.new_game import NewGame, NewGameRequest, Role, under_rules
from minewise.session.policy import Refused, Unconfirmed
from minewise.session.sitting import Sitting
from minewise.storage.folder import KEY_FILE, data_folder
from minewise.storage.trouble import NotSaving, SavingAgain, Trouble
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.controls import Controls
from minewise.ui.runtime.app import RuntimeApp
from minewise.ui.runtime.drivers import PageGreeted
from minewise.ui.screens.game import GameScreen
from minewise.ui.themes import themes_for


class MinewiseApp(RuntimeApp, inherit_css=False):
    """The app, which opens on the sitting's game, or else on the screen that is asked for.

    Screens are made afresh for each visit and take arguments, so Textual's SCREENS does not fit. They are
    imported on the first visit, which saves 12% of the launch. Textual's styles for an app are for features
    that this one lacks, and leaving them unread saves 1%.
    """

    TITLE = "Minewise"
    CSS_PATH = sheet("board")
    BINDINGS = keymap.APP

    _themes: Sequence[Theme] = ()

    def __init__(self, sitting: Sitting, *, opening: Message | None = None, ascii_only: bool = False) -> None:
        super().__init__(ascii_only=ascii_only)
        self._themes = themes_for(self.console.color_system)
        self.sitting, self._opening = sitting, opening
        self._monochrome = ascii_only or self.no_color
        if self.no_color:  # Leaving this sheet unread otherwise saves 0.5% of the launch.
            self.add_class("no-colour", update=False)
            self.stylesheet.read(sheet("no_colour"))
        self.game_screen: GameScreen | None = None
        self.controls, self._key_mistakes = self._read_keys()
        self._address = ""
        """That of the page around a served game."""
        self._told_page: dict[str, object] = {}
        self._is_saving = True
        for theme in self._themes:
            self.register_theme(theme)
        # Setting the attribute would parse the styles a second time, for 5% of the launch.
        self.set_reactive(MinewiseApp.theme, sitting.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_css_variables(self) -> dict[str, str]:
        """Give none until our themes are there. Working out Textual's own would add 0.7% to the launch."""
        return super().get_css_variables() if self._themes else {}

    def _read_keys(self) -> tuple[Controls, list[str]]:
        path = data_folder() / KEY_FILE
        if self.sitting.limits.role is Role.GUEST or not os.path.lexists(path):
            return Controls({}), []
        from minewise.ui import key_file

        changed, mistakes = key_file.read(path)
        self.call_later(self.set_keymap, {name: keys or "none" for name, keys in changed.items()})
        return Controls(changed), mistakes

    def get_default_screen(self) -> Screen[Any]:
        return self._make_game_screen() if self.sitting.has_game else super().get_default_screen()

    def on_mount(self) -> None:
        if self._opening:
            self.post_message(self._opening)
        self.sitting.autosaver.listen(partial(self.call_later, self._warn))
        for mistake in self._key_mistakes[:3]:
            self.notify(mistake, severity="warning", markup=False, timeout=20)
        if more := self._key_mistakes[3:]:
            self.notify(
                f"{KEY_FILE} has {counted(len(more), 'more mistake')}.", severity="warning", timeout=20
            )

    def _make_game_screen(self) -> GameScreen:
        self.game_screen = GameScreen(self.sitting, monochrome=self._monochrome)
        return self.game_screen

    def _make_screen(self, name: messages.ScreenName, topic: str) -> BaseScreen:
        sitting = self.sitting
        match name:
            case "home":
                from minewise.ui.screens.home import HomeScreen

                return HomeScreen(sitting)
            case "new_game":
                from minewise.ui.dialogs.new_game import NewGameDialog

                return NewGameDialog(sitting)
            case "drills" | "course" | "pattern" | "rush":
                from minewise.ui.screens.drills import DrillScreen

                return DrillScreen(sitting.autosaver, name, topic, monochrome=self._monochrome)
            case "statistics":
                from minewise.ui.screens.progress import ProgressScreen

                return ProgressScreen(sitting)
            case "history":
                from minewise.ui.screens.history import HistoryScreen

                return HistoryScreen(sitting, monochrome=self._monochrome)
            case "settings":
                from minewise.ui.dialogs.settings import SettingsDialog

                return SettingsDialog(sitting.settings_in_force)

    def _show_game(self) -> None:
        if self.game_screen is None:
            self.push_screen(self._make_game_screen())
        while self.screen is not self.game_screen:
            self.pop_screen()
        self.screen_stack[-1].post_message(messages.SittingChanged())

    def on_screen_requested(self, message: messages.ScreenRequested) -> None:
        self._open(self._make_screen(message.name, message.topic))

    def on_analysis_requested(self, message: messages.AnalysisRequested) -> None:
        from minewise.ui.screens.analysis import AnalysisScreen

        self._open(AnalysisScreen(self.sitting, message, monochrome=self._monochrome))

    def _open(self, screen: BaseScreen) -> None:
        """Open a screen, in place of one of its kind that is open already."""
        stack = self.screen_stack
        above = stack[stack.index(self.game_screen) + 1 :] if self.game_screen else stack[1:]
        while any(isinstance(one, type(screen)) for one in above):
            above.pop()
            self.pop_screen()
        self.push_screen(screen)

    def on_game_screen_requested(self) -> None:
        self._show_game()

    def on_replay_requested(self, message: messages.ReplayRequested) -> None:
        from minewise.ui.screens.replay import ReplayScreen

        self.push_screen(ReplayScreen(message, self.sitting, monochrome=self._monochrome))

    def on_game_requested(self, message: messages.GameRequested) -> None:
        self.sitting.start(message.record, self.inputs.input_time)
        self._show_game()

    def on_new_game_requested(self, message: messages.NewGameRequested) -> None:
        self._start(message.chosen, confirmed=True)

    def on_board_requested(self, message: messages.BoardRequested) -> None:
        request = NewGameRequest.of(
            self.sitting.settings_in_force, message.board, message.deal, message.guessing
        )
        self._start(request.resolve(self.sitting.limits), confirmed=False)

    def _start(self, chosen: NewGame, *, confirmed: bool) -> None:
        try:
            self.sitting.confirm_choice(chosen, confirmed=confirmed)
        except Unconfirmed as asking:
            self.post_message(
                messages.ConfirmationNeeded(asking.question, partial(self._start, chosen, confirmed=True))
            )
        else:
            self.sitting.start_chosen(chosen, self.inputs.input_time)
            self._show_game()

    def on_confirmation_needed(self, message: messages.ConfirmationNeeded) -> None:
        from minewise.ui.dialogs.confirm import ConfirmDialog

        self.push_screen(ConfirmDialog(message.question, message.on_yes))

    def on_settings_requested(self, message: messages.SettingsRequested) -> None:
        self.sitting.change_settings(message.settings, self.inputs.input_time)
        self.theme = message.settings.theme

    def on_back_requested(self) -> None:
        if self.game_screen is None and len(self.screen_stack) <= 2:
            self.player_quit = True
            self.exit()
        elif self.screen is not self.game_screen:
            self.pop_screen()

    def on_help_requested(self, message: messages.HelpRequested) -> None:
        from minewise.ui.dialogs.help import HelpDialog

        if screen := self._subject:
            self.push_screen(HelpDialog(keymap.described(screen.BINDINGS), screen.ABOUT, message.topic))

    def action_command_palette(self) -> None:
        from minewise.ui.dialogs.palette import Palette

        if (screen := self._subject) and not self.screen.is_modal:
            if screen is self.screen:
                self.push_screen(Palette(screen, self.sitting))
            else:
                self.switch_screen(Palette(screen, self.sitting))

    @property
    def _subject(self) -> BaseScreen | None:
        """What the help and the palette are about: the screen in front, or that behind the home screen."""
        screens = (one for one in reversed(self.screen_stack) if isinstance(one, BaseScreen))
        return next((one for one in screens if one.ABOUT), None)

    def on_share_requested(self, message: messages.ShareRequested) -> None:
        from minewise.session import sharing
        from minewise.ui.dialogs.share import ShareDialog

        if not isinstance(screen := self.screen, BaseScreen):
            return
        with screen.attempt():
            if message.what == "code":
                code = sharing.share_code(message.record)
                link = self._address and f"{self._address}#{code}"
                self.push_screen(ShareDialog("Share code", code, record=message.record, link=link))
                return
            file = sharing.FILES[message.what](message.record)
            screen.show_notice(f"{self._hand_over(io.BytesIO(file.data), file.suffix)} {file.note}")

    def on_export_requested(self) -> None:
        from minewise.session.exporting import ExportedHistory, export_history

        def deliver(exported: ExportedHistory) -> None:
            left_out = f" Left out as damaged: {exported.damaged}." if exported.damaged else ""
            try:
                done = (
                    f"Exported {counted(exported.games, 'game')}. {self._hand_over(exported.file, 'jsonl')}"
                )
            except Refused as refusal:
                done = str(refusal)
            self.notify(done + left_out, markup=False, timeout=10)

        # The lowest screen stays open, so the job survives the player's going elsewhere.
        for screen in [one for one in self.screen_stack if isinstance(one, BaseScreen)][:1]:
            screen.jobs.start("export", partial(export_history, self.sitting.autosaver), deliver)

    def _hand_over(self, file: BinaryIO, suffix: str) -> str:
        """Send a file to the browser, or save it in the current folder. Return a sentence that says which."""
        from minewise.session import sharing

        if self.is_web:
            name = sharing.file_name(suffix)
            self.deliver_binary(file, save_filename=name, mime_type="text/plain")
            return f"Downloading {name}."
        with file:
            return f"Saved as {sharing.save_here(file, suffix)}."

    def on_paste_refused(self) -> None:
        self.notify("That paste is too long to be a board, a position or a code.", severity="warning")

    def on_page_greeted(self, greeting: PageGreeted) -> None:
        self._address = greeting.address
        if greeting.touch != self.controls.touch:
            self.controls.touch = greeting.touch
            for screen in self.screen_stack:
                screen.query("*").refresh()
            if self.game_screen:
                self.game_screen.post_message(messages.SittingChanged())
        if greeting.code:
            self._open_link(greeting.code)

    def _open_link(self, code: str) -> None:
        from minewise.session.sharing import linked_board

        settings = self.sitting.settings
        try:
            record = under_rules(linked_board(code, self.sitting.limits), settings)
        except MinewiseError as error:
            self.notify(str(error), severity="warning", markup=False, timeout=15)
        else:
            self._start(NewGame(record, settings), confirmed=False)

    def post_display_hook(self) -> None:
        """Keep the page around a served game in its colours, and bring up a phone's keyboard for a field."""
        super().post_display_hook()
        if self.is_web and self.screen_stack:
            colours = {
                name: self.current_theme.variables[name] for name in ("page", "ink", "faint", "accent")
            }
            state: dict[str, object] = {
                "colours": colours,
                "keyboard": getattr(self.focused, "KEYBOARD", "none"),
                "saved": self._is_saving,
            }
            if state != self._told_page:
                self.tell_page(state)
                self._told_page = state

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
        if isinstance(trouble, NotSaving | SavingAgain):
            self._is_saving = isinstance(trouble, SavingAgain)
        if self.game_screen:
            self.game_screen.show_trouble(trouble)
        if self.screen is not self.game_screen:
            self.notify(describe(trouble), markup=False, timeout=10)
