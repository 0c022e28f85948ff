"""What all screens and dialogs share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, TypeVar, cast

from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from minewise.ui.runtime.jobs import Jobs
from minewise.ui.widgets.bar import Bar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp

T = TypeVar("T")


def sheet(name: str) -> str:
    return str(files("minewise.styles") / f"{name}.tcss")


def command(keys: str, action: str, description: str, shown_as: str | None = None) -> Binding:
    """A binding that the help and the command palette list."""
    return Binding(keys, action, description, key_display=shown_as or keys)


HELP = command("question_mark", "help", "Help: the keys and the rules", "?")
QUIT = command("q", "app.quit", "Save and quit", "q, Ctrl-C")
BACK = command("escape", "back", "Go back", "Esc")


class Page(Screen[T]):
    ABOUT = ""
    """What the help says above this screen's keys."""

    @property
    def minewise(self) -> MinewiseApp:
        return cast("MinewiseApp", self.app)

    @cached_property
    def jobs(self) -> Jobs:
        return Jobs(self, self.minewise.inputs)

    def commands(self) -> Iterator[Binding]:
        return (binding for binding in self.BINDINGS if isinstance(binding, Binding) and binding.description)

    async def run_command(self, action: str) -> None:
        """From the command palette."""
        await self.run_action(action)

    def tell(self, message: str) -> None:
        self.notify(message, markup=False, timeout=10)

    async def on_bar_clicked(self, message: Bar.Clicked) -> None:
        message.stop()
        await self.run_action(message.action)

    def action_help(self) -> None:
        from minewise.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(list(self.commands()), self.ABOUT))

    def action_back(self) -> None:
        if self.minewise.game is None and len(self.app.screen_stack) <= 2:
            self.app.exit()
        elif self.is_active:
            self.dismiss(None)


class Dialog(Page[T], ModalScreen[T]):
    CSS_PATH = sheet("dialogs")
    BINDINGS = [
        Binding("escape", "back"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
