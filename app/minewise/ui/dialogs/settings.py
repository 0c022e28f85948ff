"""The settings dialog. Each change is applied and saved immediately."""

from dataclasses import replace
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Checkbox

from minewise.display import help_text
from minewise.session.player_session import PlayerSession
from minewise.storage.settings import Settings
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.rule_fields import RuleFields
from minewise.ui.messages import SettingsRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.form_fields import ExplainedField, OnOffCheckbox
from minewise.ui.widgets.key_bar import KeyBar

_ROWS: dict[str, tuple[str, dict[Any, str]]] = {
    "theme": ("Theme", help_text.THEMES),
    "cell_size": ("Cell size", help_text.CELL_SIZES),
    "fade_numbers": ("Fade numbers", help_text.FADE_NUMBERS),
    "animations": ("Animation", help_text.ANIMATIONS),
    "key_set": ("Keys", help_text.KEY_SETS),
    "count_rulers": ("Count rulers", help_text.COUNT_RULERS),
    "left_chords": ("Click chords", help_text.CHORDS),
    "flag_chords": ("Flag chords", help_text.FLAG_CHORDS),
    "pause_on_focus_loss": ("Auto-pause", help_text.AUTO_PAUSE),
    "verdicts": ("Verdicts", help_text.VERDICTS),
    "race_best": ("Race your best", help_text.RACE_BEST),
}
"""The label of each setting's row, and the explanation of each of its values."""


class SettingsDialog(BaseScreen, ModalScreen[None]):
    """A form with a row for each setting. It posts `SettingsRequested` after every change."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SETTINGS

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._fields = {
            name: ExplainedField(label, meanings, getattr(settings, name))
            for name, (label, meanings) in _ROWS.items()
        }
        self._rules = RuleFields(settings, "From the next board on.")

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = "Settings"
            yield VerticalScroll(
                *self._fields.values(),
                self._rules.guessing,
                *self._rules.widgets,
                can_focus=False,
            )
            yield KeyBar(*keymap.footer(next_field="row", next_choice="change", back="close"))

    def action_turn(self, direction: int) -> None:
        """Change the focused setting. A click on "change" in the footer runs this."""
        if isinstance(self.focused, Chooser | OnOffCheckbox):
            self.focused.action_turn(direction)

    @on(Chooser.Changed)
    @on(Checkbox.Changed)
    def _post_settings(self) -> None:
        settings = replace(self._settings, **{name: field.value for name, field in self._fields.items()})
        self.post_message(SettingsRequested(self._rules.apply_to(settings)))


def open_settings(session: PlayerSession) -> SettingsDialog:
    """Create the dialog, filled in with the settings that are in effect."""
    return SettingsDialog(session.effective_settings)
