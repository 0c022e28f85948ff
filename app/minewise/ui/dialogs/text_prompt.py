"""The dialog that asks for one line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from minewise.engine.errors import MinewiseError
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path


class TextPrompt(BaseScreen, ModalScreen[None]):
    """A question and a field. `accept` takes the answer, or raises MinewiseError to keep the dialog open."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.NEW_GAME
    AUTO_FOCUS = "Input"
    KEYBOARD = "text"

    def __init__(
        self, title: str, question: str, value: str, accept: Callable[[str], object], max_length: int
    ) -> None:
        super().__init__()
        self._title = title
        self._question = question
        self._accept = accept
        self._input = Input(value, max_length=max_length, compact=True)
        self._error = Static(classes="error", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog small") as frame:
            frame.border_title = self._title
            yield from (Static(self._question, markup=False), self._input, self._error)
            with Horizontal(classes="buttons"):
                yield Button("OK", "primary", compact=True, action="screen.play")
                yield Button("Cancel", compact=True, action="screen.back")

    def on_input_submitted(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        try:
            self._accept(self._input.value.strip())
        except MinewiseError as error:
            self._error.update(f"✗ {error}")
        else:
            if self.is_active:
                self.app.pop_screen()
