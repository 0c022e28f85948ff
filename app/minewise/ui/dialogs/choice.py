"""The dialog that asks the player to pick one option from a list."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, OptionList, Static

from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path


class ChoiceDialog(BaseScreen, ModalScreen[None]):
    """A list of options. Picking one closes the dialog and calls `on_chosen` with its index."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.MAP
    AUTO_FOCUS = "OptionList"

    def __init__(
        self, title: str, question: str, options: Sequence[str], on_chosen: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._title = title
        self._question = question
        self._options = options
        self._on_chosen = on_chosen

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = self._title
            yield Static(self._question, markup=False)
            yield OptionList(*map(Content, self._options), compact=True)
            with Horizontal(classes="buttons"):
                yield Button("Cancel", compact=True, action="screen.back")

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.app.pop_screen()
            self._on_chosen(message.option_index)
