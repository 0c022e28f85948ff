"""The settings. A change takes effect, and is kept, at once."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from minewise.storage.settings import THEMES, Settings
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.dialogs.rule_choosers import RuleChoosers
from minewise.ui.messages import SettingsRequested
from minewise.ui.widgets.chooser import OFF_ON, Chooser
from minewise.ui.widgets.key_bar import KeyBar


class SettingsDialog(BaseScreen, ModalScreen[None]):
    """A row for each setting. It posts every change at once."""

    CSS_PATH = sheet("dialogs")
    BINDINGS = keymap.SETTINGS

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._theme = Chooser("Theme", {name: name for name in THEMES}, settings.theme)
        self._chords = Chooser("Click chords", OFF_ON, settings.left_chords)
        self._verdicts = Chooser("Verdicts", OFF_ON, settings.verdicts)
        self._rules = RuleChoosers(settings)
        self._meaning = Static(classes="meaning", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as frame:
            frame.border_title = "Settings"
            yield from (self._theme, self._chords, self._verdicts, *self._rules.widgets, self._meaning)
            yield KeyBar(*keymap.footer(next_field="row", next_choice="change", back="close"))

    def action_turn(self, way: int) -> None:
        if isinstance(self.focused, Chooser):
            self.focused.action_turn(way)

    def on_chooser_changed(self) -> None:
        own = replace(self._settings, theme=self._theme.value, left_chords=self._chords.value)
        self.post_message(SettingsRequested(self._rules.chosen(replace(own, verdicts=self._verdicts.value))))
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        meanings = self._rules.meanings() | {
            self._chords: "When on, a left click on a number chords.",
            self._verdicts: "When on, the coach says why a game was won or lost.",
        }
        later = " From the next board on." if self.focused is self._rules.rules else ""
        self._meaning.update(meanings.get(self.focused, "") + later)
