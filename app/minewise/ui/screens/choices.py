"""The choices that the new-game dialog and the settings share, with a line on what each means."""

from __future__ import annotations

from dataclasses import replace

from minewise.engine.record import FirstClick, Rules
from minewise.storage.settings import Settings
from minewise.ui.widgets.chooser import OFF_ON, Chooser

_FIRST_CLICKS = {
    FirstClick.OPENING: "The first click opens an area.",
    FirstClick.SAFE: "The first click is safe, but may show just one number.",
    FirstClick.ANY: "The first click may be a mine.",
}
_RULES = {
    Rules.STANDARD: "No more flags than mines; a flood clears wrong flags.",
    Rules.TOURNAMENT: "No limit on flags, and a flag stops a flood.",
}


class RuleChoosers:
    def __init__(self, settings: Settings) -> None:
        self.first_click = Chooser(
            "First click", {rule.value: rule for rule in FirstClick}, settings.first_click
        )
        self.rules = Chooser("Rules", {rules.value: rules for rules in Rules}, settings.rules)
        self.question_marks = Chooser("Question marks", OFF_ON, settings.question_marks)
        self.widgets = (self.first_click, self.rules, self.question_marks)

    def meanings(self) -> dict[object, str]:
        return {
            self.first_click: _FIRST_CLICKS[self.first_click.value],
            self.rules: _RULES[self.rules.value],
            self.question_marks: "When on, flagging a flag turns it into a question mark.",
        }

    def chosen(self, settings: Settings) -> Settings:
        return replace(
            settings,
            first_click=self.first_click.value,
            rules=self.rules.value,
            question_marks=self.question_marks.value,
        )
