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
    """A dialog that copies a text to the clipboard, and also shows it, because copying can fail silently.

    It has no side borders, because selecting several lines with the mouse would include them.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SHARE

    def __init__(self, title: str, text: str, *, record: Record | None = None, link: str = "") -> None:
        """If `record` is given, `text` is its share code and can be saved to a file. `link` opens it."""
        super().__init__()
        self._title = title
        self._text = text
        self._record = record
        self._link = link
        self._text_view = Static(text, markup=False)
        self._note = Static(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL, id="note", markup=False)

    def compose(self) -> ComposeResult:
        keys = keymap.footer(copy_link="as a link") if self._link else ()
        keys += keymap.footer(save_code="as a file") if self._record else ()
        with Vertical(id="share") as frame:
            frame.border_title = self._title
            yield from (
                VerticalScroll(self._text_view),
                self._note,
                KeyBar(*keys, *keymap.footer(back="close")),
            )

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)

    def action_copy_link(self) -> None:
        """Show and copy the link in place of the code, if there is a link."""
        if self._link:
            self._text_view.update(self._link)
            self.app.copy_to_clipboard(self._link)
            self.show_notice(f"This link opens the board on this server. {_IN_A_BROWSER}")

    def action_save(self) -> None:
        """Ask the app to save the share code to a file, if the text is a share code."""
        if self._record:
            self.post_message(ShareRequested("code file", self._record))

    def show_notice(self, text: str) -> None:
        self._note.update(text)
