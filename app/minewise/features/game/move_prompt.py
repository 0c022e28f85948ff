"""The input field for typed moves."""

from textual.widgets import Input


class MovePrompt(Input):
    """A field for a move such as `2 3 F`. It covers the first row of the notices."""

    KEYBOARD = "text"

    def __init__(self) -> None:
        super().__init__(placeholder="Type a move", max_length=16, compact=True)
        self.cursor_blink = False

    def action_paste(self) -> None:
        """Do nothing. Textual would insert what the app itself last copied, which is a share code."""
