"""The Textual app, which opens screens and handles the messages that they send to it."""

import io
import os
from functools import partial
from typing import Any, BinaryIO

from textual.constants import TEXTUAL_ANIMATIONS
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from minewise.coach.words import counted
from minewise.display.appearance import Appearance
from minewise.display.storage_messages import describe
from minewise.engine.errors import MinewiseError
from minewise.features.game.game_screen import GameScreen
from minewise.features.history.exporting import ExportedHistory, export_history
from minewise.features.progress.metrics_caching import cache_metrics_of
from minewise.formats.challenge import clean_name
from minewise.session import sharing
from minewise.session.new_game import NewGame, NewGameRequest, Role, with_player_rules
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Refused
from minewise.session.share_options import Shareable, ShareOption
from minewise.session.sharing import linked_board
from minewise.storage.events import NotSaving, SavingAgain, StorageEvent
from minewise.storage.folder import KEY_FILE, data_folder
from minewise.storage.settings import Settings
from minewise.ui import key_file, keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.controls import Controls
from minewise.ui.runtime.drivers import PageConnected, PictureUploaded
from minewise.ui.runtime.runtime_app import RuntimeApp
from minewise.ui.screen_registry import make_screen
from minewise.ui.themes import themes_for


class MinewiseApp(RuntimeApp):
    """The app. It opens on the session's game, or on the screen that `opening` asks for."""

    TITLE = "Minewise"
    CSS_PATH = [stylesheet_path("board"), stylesheet_path("no_colour")]
    BINDINGS = keymap.APP

    appearance = var(Appearance(), init=False)

    def __init__(
        self, session: PlayerSession, *, opening: Message | None = None, ascii_only: bool = False
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.session = session
        self._opening = opening
        self.set_class(self.no_color, "no-colour", update=False)
        self.game_screen: GameScreen | None = None
        self.controls = Controls(monochrome=ascii_only or self.no_color)
        self._key_mistakes = self._load_keys()
        self._page_url = ""
        """The URL of the web page, if the game is being served. Share links are made from it."""
        self._page_state: dict[str, object] = {}
        """What was last sent to the web page."""
        self._is_saving = True
        for theme in themes_for(self.console.color_system):
            self.register_theme(theme)
        # An initial value, as Textual advises for a constructor. Its watcher would parse all styles again.
        self.set_reactive(MinewiseApp.theme, session.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_reactive(MinewiseApp.appearance, self._appearance_for(session.settings))

    def _appearance_for(self, settings: Settings) -> Appearance:
        return Appearance(
            cell_size=settings.cell_size,
            bevelled=settings.theme == "classic",
            fades_numbers=settings.fade_numbers,
            animates=settings.animations and TEXTUAL_ANIMATIONS == "full",
            monochrome=self.controls.monochrome,
            true_colour=self.console.color_system == "truecolor",
            counts_from_cursor=settings.count_rulers,
        )

    def _load_keys(self) -> list[str]:
        """Bind the chosen set of keys, with keys.toml on top. Return a message for each mistake in it."""
        key_set = self.session.settings.key_set
        path = data_folder() / KEY_FILE
        has_file = self.session.limits.role is not Role.GUEST and os.path.lexists(path)
        own_keys, mistakes = key_file.read(path, key_set) if has_file else ({}, [])
        changed = keymap.KEY_SETS[key_set] | own_keys
        if changed != self.controls.changed_keys:
            self.controls.changed_keys = changed
            bindings = {name: keymap.textual_keys(name, keys) for name, keys in changed.items()}
            self.call_later(self.set_keymap, bindings)
        return mistakes

    def get_default_screen(self) -> Screen[Any]:
        return self._make_game_screen() if self.session.has_game else super().get_default_screen()

    def on_mount(self) -> None:
        if self._opening:
            self.post_message(self._opening)
        self.session.autosaver.listen(partial(self.call_later, self._show_storage_event))
        self._report_key_mistakes()

    def _report_key_mistakes(self) -> None:
        for mistake in self._key_mistakes[:3]:
            self.notify(mistake, severity="warning", markup=False, timeout=20)
        if more := self._key_mistakes[3:]:
            self.notify(
                f"{KEY_FILE} has {counted(len(more), 'more mistake')}.", severity="warning", timeout=20
            )

    def _make_game_screen(self) -> GameScreen:
        self.game_screen = GameScreen(self.session)
        return self.game_screen

    def _push(self, name: str, **arguments: object) -> None:
        self.push_screen(make_screen(name, self.session, **arguments))

    def _show_game(self) -> None:
        """Close every screen in front of the game screen, creating that screen if there is none yet."""
        if self.game_screen is None:
            self.push_screen(self._make_game_screen())
        while self.screen is not self.game_screen:
            self.pop_screen()
        self.screen_stack[-1].post_message(messages.SessionChanged())

    def on_screen_requested(self, message: messages.ScreenRequested) -> None:
        """Open a screen, first closing any that it replaces."""
        screen = make_screen(message.name, self.session, **message.arguments)
        stack = self.screen_stack
        above = stack[stack.index(self.game_screen) + 1 :] if self.game_screen else stack[1:]
        while isinstance(screen, BaseScreen) and any(map(screen.replaces, above)):
            above.pop()
            self.pop_screen()
        self.push_screen(screen)

    def on_game_screen_requested(self) -> None:
        self._show_game()

    def on_game_ended(self, message: messages.GameEnded) -> None:
        """Compute the game's metrics in the background, so that the progress screen finds them cached."""
        record = message.active_game.game.record
        work = partial(cache_metrics_of, self.session.autosaver.flushed_store, record)
        if self.game_screen:
            self.game_screen.jobs.start("metrics", work, lambda _: None)

    def on_game_requested(self, message: messages.GameRequested) -> None:
        self.session.start(message.record, self.inputs.input_time)
        self._show_game()

    def on_new_game_requested(self, message: messages.NewGameRequested) -> None:
        self._start(message.chosen, confirmed=message.confirmed)

    def on_board_requested(self, message: messages.BoardRequested) -> None:
        request = NewGameRequest.of(
            self.session.effective_settings, message.board, message.deal, message.guessing
        )
        self._start(request.resolve(self.session.limits), confirmed=False)

    def _start(self, chosen: NewGame, *, confirmed: bool) -> None:
        """Start a new game. If that would abandon a started one, ask first unless `confirmed`."""
        try:
            self.session.confirm_choice(chosen, confirmed=confirmed)
            self.session.start_chosen(chosen, self.inputs.input_time)
        except Refused as refusal:
            self.notify(str(refusal), severity="warning", markup=False, timeout=15)
        except NeedsConfirmation as request:
            self.post_message(
                messages.ConfirmationNeeded(request.question, partial(self._start, chosen, confirmed=True))
            )
        else:
            self._show_game()

    def on_confirmation_needed(self, message: messages.ConfirmationNeeded) -> None:
        self._push("confirm", question=message.question, on_yes=message.on_yes)

    def on_settings_requested(self, message: messages.SettingsRequested) -> None:
        old_key_set = self.session.settings.key_set
        self.session.change_settings(message.settings, self.inputs.input_time)
        if message.settings.key_set != old_key_set:
            self._key_mistakes = self._load_keys()
            self._report_key_mistakes()
        self.theme = message.settings.theme
        self.appearance = self._appearance_for(message.settings)

    def on_back_requested(self) -> None:
        """Close the front screen. Quit if it is the only one, as after `minewise edit`."""
        if self.game_screen is None and len(self.screen_stack) <= 2:
            self.player_quit = True
            self.exit()
        elif self.screen is not self.game_screen:
            self.pop_screen()

    def on_help_requested(self, message: messages.HelpRequested) -> None:
        if screen := self._help_subject:
            bindings = keymap.documented_bindings(screen.BINDINGS)
            self._push("help", bindings=bindings, about=screen.ABOUT, topic=message.topic)

    def action_command_palette(self) -> None:
        """Open the command palette. It takes the place of the menu, if that is in front."""
        if (screen := self._help_subject) and not self.screen.is_modal:
            if screen is self.screen:
                self.push_screen(make_screen("palette", self.session, screen=screen))
            else:
                self.switch_screen(make_screen("palette", self.session, screen=screen))

    @property
    def _help_subject(self) -> BaseScreen | None:
        """Return the screen that the help and the palette describe: the frontmost one with help text."""
        screens = (one for one in reversed(self.screen_stack) if isinstance(one, BaseScreen))
        return next((one for one in screens if one.ABOUT), None)

    async def action_interrupt(self) -> None:
        """Let the front screen handle Ctrl-C. An app's priority binding would otherwise always win."""
        if isinstance(self.screen, BaseScreen):
            await self.screen.action_interrupt()
        else:
            await self.action_quit()

    def on_share_requested(self, message: messages.ShareRequested) -> None:
        """Open the Share dialog. A file that is asked for by name, or a refusal, needs no dialog."""
        if not isinstance(screen := self.screen, BaseScreen):
            return
        options = self.session.share_options(message.subject, self._page_url)
        named = next((option for option in options if option.name == message.option), None)
        if named and named.refusal:
            screen.show_notice(named.refusal)
        elif named and callable(named.content):
            self.on_file_requested(messages.FileRequested(named))
        else:
            rename = partial(self._rename, message.subject)
            name = self.session.settings.name
            self._push(
                "share",
                title=message.subject.title,
                options=options,
                player_name=name,
                rename=rename,
                copy=named,
            )

    def _rename(self, subject: Shareable, name: str) -> list[ShareOption]:
        """Save the name for the player's challenges, and return the ways to share a game under it."""
        self.session.autosaver.set_settings({"name": clean_name(name)})
        return self.session.share_options(subject, self._page_url)

    def on_file_requested(self, message: messages.FileRequested) -> None:
        make_file = message.option.content
        if isinstance(screen := self.screen, BaseScreen) and callable(make_file):
            with screen.attempt():
                file = make_file()
                screen.show_notice(f"{self._deliver_file(io.BytesIO(file.data), file.suffix)} {file.note}")

    def on_export_requested(self) -> None:
        """Export the whole history in the background, and give the player the file."""

        def deliver(exported: ExportedHistory) -> None:
            left_out = f" Left out as damaged: {exported.damaged}." if exported.damaged else ""
            try:
                delivered = self._deliver_file(exported.file, "jsonl")
                done = f"Exported {counted(exported.games, 'game')}. {delivered}"
            except Refused as refusal:
                done = str(refusal)
            self.notify(done + left_out, markup=False, timeout=10)

        # The lowest screen stays open, so its job keeps running if the player closes the others.
        for screen in [one for one in self.screen_stack if isinstance(one, BaseScreen)][:1]:
            autosaver = self.session.autosaver
            screen.jobs.start(
                "export", partial(export_history, autosaver.store, autosaver.unsaved_games), deliver
            )

    def _deliver_file(self, file: BinaryIO, suffix: str) -> str:
        """Download a file in the browser, or save it in the current folder. Return a notice saying so."""
        if self.is_web:
            name = sharing.file_name(suffix)
            self.deliver_binary(file, save_filename=name, mime_type="text/plain")
            return f"Downloading {name}."
        with file:
            return f"Saved as {sharing.save_to_current_folder(file, suffix)}."

    def on_paste_refused(self) -> None:
        self.notify("That paste is too long to be a board, a position or a code.", severity="warning")

    def on_page_connected(self, event: PageConnected) -> None:
        """Adapt to a browser's touch screen, and start the board in its URL if there is one."""
        self._page_url = event.address
        if event.touch != self.controls.touch:
            self.controls.touch = event.touch
            for screen in self.screen_stack:
                screen.query("*").refresh()
            if self.game_screen:
                self.game_screen.post_message(messages.SessionChanged())
        if event.code:
            self._open_link(event.code)

    def on_picture_uploaded(self, event: PictureUploaded) -> None:
        self.post_message(messages.ScreenRequested("analysis", picture=event.data))

    def _open_link(self, code: str) -> None:
        settings = self.session.settings
        try:
            record = with_player_rules(linked_board(code, self.session.limits), settings)
        except MinewiseError as error:
            self.notify(str(error), severity="warning", markup=False, timeout=15)
        else:
            self._start(NewGame(record, settings), confirmed=False)

    def on_idle(self) -> None:
        """Tell a served game's page the theme's colours, and which of its controls are needed."""
        if self.is_web and self.screen_stack:
            colours = {
                name: self.current_theme.variables[name] for name in ("page", "ink", "faint", "accent")
            }
            state: dict[str, object] = {
                "started": self.session.has_game and self.session.active_game.game.started,
                "colours": colours,
                "keyboard": getattr(self.focused, "KEYBOARD", getattr(self.screen, "KEYBOARD", "none")),
                "saved": self._is_saving,
                "pictures": any(getattr(one, "TAKES_PICTURES", False) for one in self.screen_stack),
            }
            if state != self._page_state:
                self.send_to_page(state)
                self._page_state = state

    def begin_press(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.begin_press()

    def on_focus_lost(self) -> None:
        self.begin_press()
        if self.session.settings.pause_on_focus_loss:
            self.session.pause_if_running(self.inputs.input_time)
            if self.game_screen:
                self.game_screen.post_message(messages.SessionChanged())

    def pause_game(self) -> None:
        self.session.pause(self.inputs.input_time)
        if self.game_screen:
            self.game_screen.post_message(messages.SessionChanged())

    def save_now(self, *, last: bool = False) -> None:
        if last:
            self.session.autosaver.close()
        else:
            self.session.autosaver.flush()

    def _show_storage_event(self, storage_event: StorageEvent) -> None:
        """Tell the player about a storage problem, or that saving works again."""
        if isinstance(storage_event, NotSaving | SavingAgain):
            self._is_saving = isinstance(storage_event, SavingAgain)
        if self.game_screen:
            self.game_screen.show_storage_event(storage_event)
        if self.screen is not self.game_screen:
            self.notify(describe(storage_event), markup=False, timeout=10)
