"""The form rows that the new-game dialog and the settings dialog share."""

from dataclasses import replace

from minewise.display import help_text
from minewise.storage.settings import Settings
from minewise.ui.widgets.form_fields import ExplainedField


class RuleFields:
    """The rows for guessing, the first click, the rules and question marks.

    `rules_note` is appended to the explanation of the rules.
    """

    def __init__(self, settings: Settings, rules_note: str = "") -> None:
        rules = {rules: f"{meaning} {rules_note}".strip() for rules, meaning in help_text.RULES.items()}
        self.guessing = ExplainedField("Luck", help_text.GUESSING, settings.guessing)
        self.first_click = ExplainedField("First click", help_text.FIRST_CLICKS, settings.first_click)
        self._rules = ExplainedField("Rules", rules, settings.rules)
        self._question_marks = ExplainedField(
            "Question marks", help_text.QUESTION_MARKS, settings.question_marks
        )
        self.widgets = (self.first_click, self._rules, self._question_marks)
        """Every row except `guessing`, which each dialog places separately."""

    def apply_to(self, settings: Settings) -> Settings:
        """Return a copy of `settings` with the values of these rows."""
        return replace(
            settings,
            guessing=self.guessing.value,
            first_click=self.first_click.value,
            rules=self._rules.value,
            question_marks=self._question_marks.value,
        )
