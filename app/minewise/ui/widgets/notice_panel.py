"""The rows under the board: results, hints, verdicts, questions and the move prompt."""

from __future__ import annotations

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from minewise.ui.widgets.steady import Steady

_LONGEST_MOVE = 16


class NoticePanel(Steady):
    headline: reactive[Content] = reactive(Content())
    text = reactive("")
    typed: reactive[str | None] = reactive(None)
    """What is in the prompt, or None while it is closed."""

    @dataclass
    class MoveTyped(Message):
        text: str

    class PromptClosed(Message):
        pass

    def render(self) -> Content:
        headline = self.headline
        if self.typed is not None:
            entry = (self.typed, "bold"), (" ", "reverse"), " " * (_LONGEST_MOVE - len(self.typed))
            headline = Content.assemble(("Move: ", "bold $accent"), *entry, ("Esc closes", "$faint"))
        if self.size.height == 1 and headline:
            return headline
        # With one row only, or much to say, an empty headline gives up its place.
        if not headline and (self.size.height == 1 or len(self.text) > 2.7 * self.size.width):
            return Content(self.text)
        return Content("\n").join([headline, Content(self.text)])

    def open_prompt(self) -> None:
        self.typed, self.can_focus = "", True
        self.screen.set_focus(self)

    def close_prompt(self) -> None:
        if self.typed is not None:
            self.typed, self.can_focus = None, False
            self.post_message(self.PromptClosed())

    def on_key(self, event: events.Key) -> None:
        if self.typed is None:
            return
        event.stop()
        if event.key == "escape" or (event.key == "enter" and not self.typed.strip()):
            self.close_prompt()
        elif event.key == "enter":
            self.post_message(self.MoveTyped(self.typed))
        elif event.key == "backspace":
            self.typed = self.typed[:-1]
        elif event.key == "tab" or event.is_printable:
            self._type(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        self._type(event.text.strip())

    def _type(self, text: str) -> None:
        if self.typed is not None:
            printable = "".join(char if char.isprintable() else " " for char in text)
            self.typed = (self.typed + printable)[:_LONGEST_MOVE]
