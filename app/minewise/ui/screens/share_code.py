"""The dialog that offers a share code."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from minewise.ui.screens.page import Dialog
from minewise.ui.widgets.key_bar import Key, KeyBar

_IN_A_TERMINAL = (
    "It was offered to the clipboard, which some terminals ignore. "
    "To select it, drag with Shift held (on a Mac, Fn or Option)."
)
_IN_A_BROWSER = "It was offered to the clipboard, which your browser may refuse."


class ShareCodeDialog(Dialog[None]):
    """Shows a code to select or save, since nothing tells whether it reached the clipboard.

    It has no border at the sides, which a selection over several lines would take along.
    """

    BINDINGS = [Binding("enter,q", "back"), Binding("w", "save")]

    def __init__(self, code: str, save: Callable[[], str]) -> None:
        super().__init__()
        self._code, self._save = code, save
        self._note = Static(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL, id="note", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="share-code") as frame:
            frame.border_title = "Share code"
            yield VerticalScroll(Static(self._code, markup=False))
            yield self._note
            yield KeyBar(Key("w", "save as a file", "save"), Key("Esc", "close", "back"))

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._code)

    def action_save(self) -> None:
        self._note.update(self._save())
