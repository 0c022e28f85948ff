"""The Share dialog, which lists the ways to share a game and says why any other is not allowed yet."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from minewise.session.share_options import ShareOption
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import FileRequested
from minewise.ui.widgets.key_bar import KeyBar

_IN_A_TERMINAL = (
    "It was offered to the clipboard, which some terminals ignore. "
    "To select it, drag with Shift held (on a Mac, Fn or Option)."
)
_IN_A_BROWSER = "It was offered to the clipboard, which your browser may refuse."


class ShareDialog(BaseScreen, ModalScreen[None]):
    """A list of texts to copy and files to save. A text is also shown, because copying can fail silently.

    It has no side borders, because selecting several lines with the mouse would include them.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SHARE
    AUTO_FOCUS = ""

    def __init__(self, title: str, options: Sequence[ShareOption], copy: ShareOption | None = None) -> None:
        """`copy` is an option to copy as soon as the dialog opens."""
        super().__init__()
        self._title = title
        self._allowed = [option for option in options if not option.refusal]
        self._refusals = list(dict.fromkeys(option.refusal for option in options if option.refusal))
        self._copy_at_once = copy
        self._list = OptionList(*(Content(option.title) for option in self._allowed), compact=True)
        self._list.can_focus = False
        self._text_view = Static(markup=False)
        self._note = Static(id="note", markup=False)
        self._key_bar = KeyBar()

    def compose(self) -> ComposeResult:
        with Vertical(id="share") as frame:
            frame.border_title = self._title
            yield self._list
            if self._refusals:
                yield Static("\n".join(self._refusals), id="refusals", markup=False)
            yield VerticalScroll(self._text_view)
            yield self._note
            yield self._key_bar

    def on_mount(self) -> None:
        self._select(self._allowed.index(self._copy_at_once) if self._copy_at_once else 0)
        if self._copy_at_once:
            self.action_use()

    @property
    def _selected(self) -> ShareOption:
        return self._allowed[self._list.highlighted or 0]

    def _select(self, index: int) -> None:
        """Highlight an option, mark it for screens without colour, and show its text."""
        self._list.highlighted = index
        for row, option in enumerate(self._allowed):
            marker = "▸" if row == index else " "
            self._list.replace_option_prompt_at_index(row, Content(f"{marker} {option.title}"))
        content = self._selected.content
        self._text_view.update(content if isinstance(content, str) else "")
        self._note.update("")
        verb = "copy" if isinstance(content, str) else "save"
        self._key_bar.keys = keymap.footer(use_option=verb, back="close")

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.jobs.inputs.ignore_double_click()
        self._select(message.option_index)
        self.action_use()

    def action_move(self, direction: int) -> None:
        self._select((self._allowed.index(self._selected) + direction) % len(self._allowed))

    def action_use(self) -> None:
        """Copy the selected text, or ask the app for the selected file."""
        content = self._selected.content
        if isinstance(content, str):
            self.app.copy_to_clipboard(content)
            self.show_notice(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL)
        else:
            self.post_message(FileRequested(self._selected))

    async def action_interrupt(self) -> None:
        """Copy the selected text and never quit, since here a player presses Ctrl-C to copy."""
        if isinstance(self._selected.content, str):
            self.action_use()
        else:
            self.show_notice(self.controls.plain("That is a file. Press {use_option} to save it."))

    def show_notice(self, text: str) -> None:
        self._note.update(text)
