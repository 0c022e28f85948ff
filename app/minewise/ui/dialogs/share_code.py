"""The dialog that offers a share code."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from minewise.engine.record import Record
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.messages import ShareRequested
from minewise.ui.widgets.key_bar import KeyBar

_IN_A_TERMINAL = (
    "It was offered to the clipboard, which some terminals ignore. "
    "To select it, drag with Shift held (on a Mac, Fn or Option)."
)
_IN_A_BROWSER = "It was offered to the clipboard, which your browser may refuse."


class ShareCodeDialog(BaseScreen, ModalScreen[None]):
    """Shows a code to select or save, since nothing tells whether it reached the clipboard.

    It has no border at the sides, which a selection over several lines would take along.
    """

    CSS_PATH = sheet("dialogs")
    BINDINGS = keymap.SHARE_CODE

    def __init__(self, code: str, record: Record) -> None:
        super().__init__()
        self._code, self._record = code, record
        self._note = Static(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL, id="note", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="share-code") as frame:
            frame.border_title = "Share code"
            yield VerticalScroll(Static(self._code, markup=False))
            yield self._note
            yield KeyBar(*keymap.footer(save_code="save as a file", back="close"))

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._code)

    def action_save(self) -> None:
        self.post_message(ShareRequested("code file", self._record))

    def show_notice(self, text: str) -> None:
        self._note.update(text)
