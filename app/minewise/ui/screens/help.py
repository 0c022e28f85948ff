"""The help: a screen's keys, and what it is about."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from minewise.ui.screens.page import Dialog
from minewise.ui.widgets.key_bar import Key, KeyBar


class HelpDialog(Dialog[None]):
    BINDINGS = [Binding("question_mark,q,enter", "back")]

    def __init__(self, commands: list[Binding], about: str) -> None:
        super().__init__()
        self._commands, self._about = commands, about

    def compose(self) -> ComposeResult:
        width = max(len(command.key_display or "") for command in self._commands) + 2
        keys = (
            Content.assemble((f"{command.key_display:<{width}}", "bold"), command.description)
            for command in self._commands
        )
        with Vertical(classes="dialog tall") as frame:
            frame.border_title = "Help"
            with VerticalScroll():
                # The keys come second, so that they are in view at 80x24.
                first, *rest = map(Content.from_markup, self._about.split("\n\n"))
                listed = Content("\n").join([Content.styled("Keys", "bold $accent"), *keys])
                yield Static(Content("\n\n").join([first, listed, *rest]))
            yield KeyBar(Key("↑↓", "more", "read_on"), Key("Esc", "close", "back"))

    def action_read_on(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()
