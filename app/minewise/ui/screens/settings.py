"""The settings. A change takes effect, and is kept, at once."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from minewise.storage.settings import THEMES
from minewise.ui.screens.choices import RuleChoosers
from minewise.ui.screens.page import Dialog
from minewise.ui.widgets.chooser import OFF_ON, Chooser
from minewise.ui.widgets.key_bar import Key, KeyBar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp


class SettingsDialog(Dialog[None]):
    BINDINGS = [Binding("enter,comma,q", "back")]

    def __init__(self, app: MinewiseApp) -> None:
        super().__init__()
        settings = app.keeper.settings
        self._theme = Chooser("Theme", {name: name for name in THEMES}, settings.theme)
        self._chords = Chooser("Click chords", OFF_ON, settings.left_chords)
        self._verdicts = Chooser("Verdicts", OFF_ON, settings.verdicts)
        self._rules = RuleChoosers(settings)
        self._meaning = Static(classes="meaning", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as frame:
            frame.border_title = "Settings"
            yield from (self._theme, self._chords, self._verdicts, *self._rules.widgets, self._meaning)
            yield KeyBar(
                Key("↑↓", "row", "app.focus_next"), Key("←→", "change", ""), Key("Esc", "close", "back")
            )

    def on_chooser_changed(self) -> None:
        settings = self._rules.chosen(self.minewise.keeper.settings)
        self.minewise.change_settings(
            replace(
                settings,
                theme=self._theme.value,
                left_chords=self._chords.value,
                verdicts=self._verdicts.value,
            )
        )
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        meanings = self._rules.meanings() | {
            self._chords: "When on, a left click on a number chords.",
            self._verdicts: "When on, the coach says why a game was won or lost.",
        }
        later = (
            " From the next board on." if self.focused in (self._rules.first_click, self._rules.rules) else ""
        )
        self._meaning.update(meanings.get(self.focused, "") + later)
