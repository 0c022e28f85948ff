"""The confirmation dialog, used on touch screens, where a second tap could be as accidental as the first."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from minewise.session.policy import Question
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path


class ConfirmDialog(BaseScreen, ModalScreen[None]):
    """A question with No and Yes buttons. No has the focus, and Yes calls `on_yes`."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.CONFIRM

    def __init__(self, question: Question, on_yes: Callable[[], object]) -> None:
        super().__init__()
        self._question = question
        self._on_yes = on_yes

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog small") as frame:
            frame.border_title = "Are you sure?"
            yield Static(f"Choose Yes {self._question.value}", markup=False)
            with Horizontal(classes="buttons"):
                yield Button("No", compact=True, action="screen.back")
                yield Button("Yes", compact=True, action="screen.yes")

    def action_yes(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self._on_yes()
