"""The settings. A change takes effect, and is kept, at once."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen

from minewise.display import help_text
from minewise.session.player_session import PlayerSession
from minewise.storage.settings import Settings
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.rule_choosers import RuleChoosers
from minewise.ui.messages import SettingsRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.explained import ExplainedField
from minewise.ui.widgets.key_bar import KeyBar


class SettingsDialog(BaseScreen, ModalScreen[None]):
    """A row for each setting. It posts every change at once."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SETTINGS

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._theme = ExplainedField("Theme", help_text.THEMES, settings.theme)
        self._chords = ExplainedField("Click chords", help_text.CHORDS, settings.left_chords)
        self._verdicts = ExplainedField("Verdicts", help_text.VERDICTS, settings.verdicts)
        self._rules = RuleChoosers(settings, "From the next board on.")

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = "Settings"
            yield VerticalScroll(
                self._theme,
                self._chords,
                self._verdicts,
                self._rules.guessing,
                *self._rules.widgets,
                can_focus=False,
            )
            yield KeyBar(*keymap.footer(next_field="row", next_choice="change", back="close"))

    def action_turn(self, way: int) -> None:
        if isinstance(self.focused, Chooser):
            self.focused.action_turn(way)

    def on_chooser_changed(self) -> None:
        own = replace(self._settings, theme=self._theme.value, left_chords=self._chords.value)
        self.post_message(SettingsRequested(self._rules.chosen(replace(own, verdicts=self._verdicts.value))))


def open_settings(session: PlayerSession) -> SettingsDialog:
    return SettingsDialog(session.effective_settings)
