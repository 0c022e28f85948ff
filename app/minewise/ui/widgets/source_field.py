"""One row of a form: a share code, a link or a file's name."""

from textual import events
from textual.containers import Horizontal
from textual.widgets import Input, Static

_LINE_BREAK = "↵"


class _WholePaste(Input):
    KEYBOARD = "url"

    def on_paste(self, event: events.Paste) -> None:
        """Leave a paste to the dialog: Textual would keep only its first line."""
        event.prevent_default()

    def action_paste(self) -> None:
        """Say how to paste. Textual would insert what the app itself last copied, which is another board."""
        self.notify("Paste with your terminal's own key, often Ctrl-Shift-V.")


class SourceField(Horizontal):
    """A named text field that keeps a paste of several lines whole."""

    def __init__(self, title: str, placeholder: str) -> None:
        self.input = _WholePaste(placeholder=placeholder, compact=True, select_on_focus=False)
        super().__init__(Static(f"  {title}"), self.input)

    @property
    def text(self) -> str:
        return self.input.value.replace(_LINE_BREAK, "\n").strip()

    def paste(self, text: str) -> None:
        """Replace the text."""
        lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.strip().splitlines())
        self.input.value = _LINE_BREAK.join(lines)
        self.input.action_end()
        self.screen.set_focus(self.input)

    def on_click(self) -> None:
        self.screen.set_focus(self.input)
