"""The help: a screen's keys, and what it is about."""

from itertools import chain, groupby, zip_longest

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.widgets.key_bar import KeyBar


class HelpDialog(BaseScreen, ModalScreen[None]):
    """The keys of one screen, amid what there is to say about it."""

    CSS_PATH = sheet("dialogs")
    BINDINGS = keymap.HELP

    def __init__(self, bindings: list[Binding], about: str) -> None:
        super().__init__()
        self._about, self._rows = keymap.with_keys(about), {}
        for description, alike in groupby(bindings, lambda binding: binding.description):
            names = chain.from_iterable(zip_longest(*map(keymap.key_names, alike)))
            self._rows[description] = " ".join(filter(None, names))

    def compose(self) -> ComposeResult:
        width = max(map(len, self._rows.values())) + 2
        rows = (Content.assemble((keys.ljust(width), "bold"), text) for text, keys in self._rows.items())
        with Vertical(classes="dialog tall") as frame:
            frame.border_title = "Help"
            with VerticalScroll():
                # The keys come second, so that they are in view at 80x24.
                first, *rest = map(Content.from_markup, self._about.split("\n\n"))
                listed = Content("\n").join([Content.styled("Keys", "bold $accent"), *rows])
                yield Static(Content("\n\n").join([first, listed, *rest]))
            yield KeyBar(*keymap.footer(more="more", back="close"))

    def action_read_on(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()
