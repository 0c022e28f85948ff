"""The dialog that offers a text to paste elsewhere: a share code, its link, or a result."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from minewise.engine.record import Record
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import ShareRequested
from minewise.ui.widgets.key_bar import KeyBar

_IN_A_TERMINAL = (
    "It was offered to the clipboard, which some terminals ignore. "
    "To select it, drag with Shift held (on a Mac, Fn or Option)."
)
_IN_A_BROWSER = "It was offered to the clipboard, which your browser may refuse."


class ShareDialog(BaseScreen, ModalScreen[None]):
    """Shows a text to select or save, since nothing tells whether it reached the clipboard.

    It has no border at the sides, which a selection over several lines would take along.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SHARE

    def __init__(self, title: str, text: str, *, record: Record | None = None, link: str = "") -> None:
        """With a `record`, the text is its share code."""
        super().__init__()
        self._title = title
        self._text = text
        self._record = record
        self._link = link
        self._shown = Static(text, markup=False)
        self._note = Static(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL, id="note", markup=False)

    def compose(self) -> ComposeResult:
        keys = keymap.footer(copy_link="as a link") if self._link else ()
        keys += keymap.footer(save_code="as a file") if self._record else ()
        with Vertical(id="share") as frame:
            frame.border_title = self._title
            yield from (VerticalScroll(self._shown), self._note, KeyBar(*keys, *keymap.footer(back="close")))

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)

    def action_copy_link(self) -> None:
        if self._link:
            self._shown.update(self._link)
            self.app.copy_to_clipboard(self._link)
            self.show_notice(f"This link opens the board on this server. {_IN_A_BROWSER}")

    def action_save(self) -> None:
        if self._record:
            self.post_message(ShareRequested("code file", self._record))

    def show_notice(self, text: str) -> None:
        self._note.update(text)
