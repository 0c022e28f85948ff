"""The choices that the new-game dialog and the settings share, with a line on what each means."""

from dataclasses import replace

from minewise.display import manual
from minewise.engine.record import FirstClick, Rules
from minewise.storage.settings import Settings
from minewise.ui.widgets.chooser import OFF_ON, Chooser


class RuleChoosers:
    """The rows for the first click, the rules and question marks."""

    def __init__(self, settings: Settings) -> None:
        self.first_click = Chooser("First click", {one: one for one in FirstClick}, settings.first_click)
        self.rules = Chooser("Rules", {rules.value: rules for rules in Rules}, settings.rules)
        self.question_marks = Chooser("Question marks", OFF_ON, settings.question_marks)
        self.widgets = (self.first_click, self.rules, self.question_marks)

    def meanings(self) -> dict[object, str]:
        return {
            self.first_click: manual.FIRST_CLICKS[self.first_click.value],
            self.rules: manual.RULES[self.rules.value],
            self.question_marks: "When on, flagging a flag turns it into a question mark.",
        }

    def chosen(self, settings: Settings) -> Settings:
        return replace(
            settings,
            first_click=self.first_click.value,
            rules=self.rules.value,
            question_marks=self.question_marks.value,
        )
