"""The Share dialog, which lists the ways to share a game and says why any other is not allowed yet."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from minewise.formats.challenge import MAX_NAME_CHARS
from minewise.session.share_options import ShareOption
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.text_prompt import TextPrompt
from minewise.ui.messages import FileRequested
from minewise.ui.widgets.key_bar import KeyBar

_IN_A_TERMINAL = (
    "It was offered to the clipboard, which some terminals ignore. "
    "To select it, drag with Shift held (on a Mac, Fn or Option)."
)
_IN_A_BROWSER = "It was sent to the clipboard."


_SIGNED = ("challenge", "reply")
_NAME = "name"


class ShareDialog(BaseScreen, ModalScreen[None]):
    """A list of texts to copy and files to save. A text is also shown, because copying can fail silently.

    It has no side borders, because selecting several lines with the mouse would include them.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.SHARE
    AUTO_FOCUS = ""

    def __init__(
        self,
        title: str,
        options: Sequence[ShareOption],
        player_name: str,
        rename: Callable[[str], Sequence[ShareOption]],
        copy: ShareOption | None = None,
    ) -> None:
        """`rename` saves the player's name and returns the options again. `copy` is one to copy at once."""
        super().__init__()
        self._title = title
        self._player_name = player_name
        self._asks_for_name = not player_name
        self._rename = rename
        self._allowed = _with_name_option(options)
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
        if self._selected.name == _NAME:
            verb = "type"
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
        if self._selected.name == _NAME or (self._selected.name in _SIGNED and self._asks_for_name):
            question = "Your friends see this name, and keep their score against it."
            self.app.push_screen(
                TextPrompt("Your name", question, self._player_name, self._sign, MAX_NAME_CHARS)
            )
        elif isinstance(content, str):
            self.app.copy_to_clipboard(content)
            self.show_notice(_IN_A_BROWSER if self.app.is_web else _IN_A_TERMINAL)
        else:
            self.post_message(FileRequested(self._selected))

    def _sign(self, name: str) -> None:
        """Put a name on the challenge or the reply, which is the first option, and copy it."""
        self._player_name = name
        self._asks_for_name = False
        self._allowed = _with_name_option(self._rename(name))
        self._select(0)
        self.action_use()

    async def action_interrupt(self) -> None:
        """Copy the selected text and never quit, since here a player presses Ctrl-C to copy."""
        if isinstance(self._selected.content, str):
            self.action_use()
        else:
            self.show_notice(self.controls.plain("That is a file. Press {use_option} to save it."))

    def show_notice(self, text: str) -> None:
        self._note.update(text)


def _with_name_option(options: Sequence[ShareOption]) -> list[ShareOption]:
    """Return the allowed options, with one to set the player's name after any that carries the name."""
    allowed = []
    for option in options:
        if not option.refusal:
            allowed.append(option)
            if option.name in _SIGNED:
                allowed.append(ShareOption(_NAME, "Set your name", option.content))
    return allowed
