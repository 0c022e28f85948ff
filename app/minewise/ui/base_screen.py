"""The base class of every screen and dialog."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from minewise.session.policy import NeedsConfirmation, Question, Refused
from minewise.ui import keymap
from minewise.ui.controls import controls_of
from minewise.ui.messages import BackRequested, ConfirmationNeeded, HelpRequested, ScreenRequested
from minewise.ui.runtime.jobs import Jobs
from minewise.ui.widgets.notice_panel import Notice, NoticePanel
from minewise.ui.widgets.span_bar import SpanBar
from minewise.ui.widgets.text_panel import TextPanel


def stylesheet_path(name: str) -> Path:
    """Return the path of `styles/<name>.tcss`, which is installed as the package `minewise.styles`."""
    return Path(import_module("minewise.styles").__path__[0], f"{name}.tcss")


class BaseScreen(Screen[None]):
    """A screen with a notice panel, background jobs, and handling for refused or unconfirmed commands."""

    HORIZONTAL_BREAKPOINTS: list[tuple[int, str]] | None = [(0, "narrow"), (72, "wide")]
    ABOUT: dict[str, str] = {}
    """The screen's help text by topic, in Textual's markup."""

    def __init__(self) -> None:
        super().__init__()
        self.notices = NoticePanel()
        self.jobs = Jobs(self)
        self.controls = controls_of(self)
        self.grid: Widget | None = None
        self._asked: str | None = None
        """The id of the binding that the player was asked to press again."""
        self._confirmed: str | None = None
        """The id of the binding that the current input confirms, if it is that binding's key."""
        self.set_class(self.is_modal, "modal", update=False)
        # Textual sets the breakpoint classes only after the first paint, which makes some screens flicker.
        for side, points in zip(
            self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True
        ):
            if reached := [name for least, name in points or () if side >= least]:
                self.add_class(reached[-1], update=False)

    def replaces(self, other: Screen[object]) -> bool:
        """Return True if opening this screen should close `other`, and every screen in front of it."""
        return isinstance(other, type(self))

    @contextmanager
    def attempt(self, binding_id: str = "") -> Iterator[bool]:
        """Run a command of the session, and show the player any refusal or question that it raises.

        Yields True if the player has just confirmed the command whose key binding is `binding_id`.
        """
        try:
            yield binding_id == self._confirmed
        except Refused as refusal:
            self.show_notice(str(refusal))
        except NeedsConfirmation as request:
            self.jobs.inputs.ignore_double_click()
            self._ask(request.question, binding_id)

    def _ask(self, question: Question, binding_id: str) -> None:
        """Ask the player to confirm by pressing the key again.

        On a touch screen, show a dialog instead, since a second tap could be as accidental as the first.
        So does a command that has no key to press again.
        """
        if self.controls.touch or not self.controls.first_key(binding_id):
            run = partial(self.call_later, self.run_confirmed, keymap.BY_ID[binding_id])
            self.post_message(ConfirmationNeeded(question, run))
        else:
            self._asked = binding_id
            words = f"Press {self.controls.key_for(binding_id)} again {question.value}"
            self.notices.show(Notice.QUESTION, Content.styled(words, "bold $warning"))

    def begin_press(self) -> None:
        """Start handling a key or a click. It can confirm an open question, which then expires."""
        self._confirmed = self._asked
        self._asked = None
        self.notices.clear(Notice.QUESTION, Notice.REPLY)

    async def run_confirmed(self, binding: Binding) -> None:
        """Run a binding's action without asking for confirmation."""
        self._confirmed = binding.id
        await self.run_action(binding.action)

    def show_notice(self, text: str) -> None:
        """Show a short reply to the player's last input. The next key or click clears it."""
        self.notices.show(Notice.REPLY, text=text)

    async def on_span_bar_clicked(self, message: SpanBar.Clicked) -> None:
        message.stop()
        await self.run_action(message.action)

    def action_more(self) -> None:
        """Scroll each text panel on by a page."""
        for panel in self.query(TextPanel):
            panel.turn_page()

    def action_help(self) -> None:
        self.post_message(HelpRequested())

    def action_show(self, name: str) -> None:
        """Open the screen with this name in `ui/screen_registry.py`."""
        self.post_message(ScreenRequested(name))

    def action_train(self) -> None:
        self.action_show("train")

    async def action_interrupt(self) -> None:
        """Handle Ctrl-C, which saves and quits."""
        await self.app.action_quit()

    def action_back(self) -> None:
        self.post_message(BackRequested())
