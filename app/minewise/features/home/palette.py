"""The command palette.

It offers only Minewise's commands, because Textual's built-in ones could write a screenshot to the server's
disk.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import events
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from minewise.engine.board import LEVELS
from minewise.engine.record import Guessing
from minewise.features.home.command_search import SYNONYMS, score
from minewise.features.home.overview import daily_board
from minewise.features.training.pattern_positions import TOPICS
from minewise.session.new_game import Deal
from minewise.session.player_session import PlayerSession
from minewise.storage.settings import THEMES
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import (
    BoardRequested,
    ExportRequested,
    HelpRequested,
    ScreenRequested,
    SettingsRequested,
)
from minewise.ui.screen_registry import SCREENS

_KEY_COLUMN = 52
_ACTIVITY_COUNT = sum(1 for entry in SCREENS.values() if entry.title or entry.binding)
"""The number of activities. They are listed first, followed by the current screen's commands."""

_HELP_TITLES = {
    "Keys": "Help on keys",
    "Marks": "Help on marks",
    # The title avoids the word "statistics", so that a search for it finds the progress screen first.
    "Statistics": "Help on 3BV, IOE and ZiNi",
    "Touch": "Help on touch",
}


class _Command(NamedTuple):
    title: str
    synonyms: str
    run: Callable[[], object]
    keys: str = ""


class CloseButton(Static):
    """Closes the palette on a tap. Textual's palette would take a `Button` as a request to run a command."""

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        await self.screen.run_action("escape")


class Palette(CommandPalette):
    """A searchable list of the current screen's commands, and of all activities, boards and themes."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    KEYBOARD = "text"
    """The on-screen keyboard that a phone shows for the search field."""

    def __init__(self, screen: BaseScreen, session: PlayerSession) -> None:
        super().__init__([_Commands], placeholder="Find a command")
        screen_commands = {command.title: command for command in _screen_commands(screen)}
        self.commands = []
        for title, names, message in _global_commands(session):
            synonyms = " ".join(SYNONYMS.get(name, "") for name in names)
            self.commands.append(
                screen_commands.pop(title, _Command(title, synonyms, partial(screen.post_message, message)))
            )
        self.commands[_ACTIVITY_COUNT:_ACTIVITY_COUNT] = screen_commands.values()

    def on_mount(self) -> None:
        self.query_one("Palette > Vertical").border_title = "Commands"
        self.query_one("#--input").mount(CloseButton("close"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disable paging, because Textual crashes if the list is paged while it is being filled."""
        return parameters not in (("page_up",), ("page_down",))


def _screen_commands(screen: BaseScreen) -> Iterator[_Command]:
    """Yield a command for each of the screen's documented bindings.

    A command chosen by name is deliberate, so it runs without confirmation. On a touch screen it could be a
    stray tap, so it still asks.
    """
    touch = screen.controls.touch
    for binding in keymap.documented_bindings(screen.BINDINGS):
        if binding not in keymap.CURSOR and binding.id and not (touch and binding.id == "restart"):
            run = (
                partial(screen.run_action, binding.action)
                if touch
                else partial(screen.run_confirmed, binding)
            )
            keys = "" if touch else " ".join(screen.controls.key_names(binding.id))
            yield _Command(
                binding.description, SYNONYMS.get(binding.id, ""), partial(screen.call_later, run), keys
            )


def _global_commands(session: PlayerSession) -> Iterator[tuple[str, list[str], Message]]:
    """Yield the commands available on every screen, as (title, keys into SYNONYMS, message to post)."""
    for name, entry in SCREENS.items():
        if entry.binding:
            yield keymap.BY_ID[entry.binding].description, [entry.binding], ScreenRequested(name)
        elif entry.title:
            yield entry.title, [name], ScreenRequested(name)
    usual = daily_board(session)
    boards = sorted(LEVELS.items(), key=lambda level: level[1] != usual)
    titles = {
        Deal.RANDOM: "{}: a new game",
        Deal.NO_GUESS: "No-guess {}",
        Deal.DAILY: "Daily {}: today's board",
    }
    for deal, title in titles.items():
        for level, board in boards:
            yield title.format(board.name), [level, deal], BoardRequested(board, deal)
    for guessing in Guessing:
        request = BoardRequested(usual, Deal.RANDOM, guessing)
        yield f"{guessing.title()} guessing: a new {usual.name} game", [guessing], request
    for pattern in TOPICS:
        yield f"Drill one pattern: {pattern}", ["pattern"], ScreenRequested("pattern", topic=pattern)
    for theme in THEMES:
        yield (
            f"Theme: {theme}",
            ["theme"],
            SettingsRequested(replace(session.effective_settings, theme=theme)),
        )
    yield "Export all your games, settings and progress", ["export"], ExportRequested()
    for topic, title in _HELP_TITLES.items():
        yield title, [topic], HelpRequested(topic)


class _Commands(Provider):
    """The provider through which Textual searches the palette's commands."""

    async def discover(self) -> Hits:
        for command in self._commands():
            yield DiscoveryHit(_entry(command), command.run, command.title)

    async def search(self, query: str) -> Hits:
        for index, command in enumerate(self._commands()):
            if relevance := score(query, command.title, command.synonyms):
                yield Hit(relevance - index / 10_000, _entry(command), command.run, command.title)

    def _commands(self) -> list[_Command]:
        return next((screen.commands for screen in self.app.screen_stack if isinstance(screen, Palette)), [])


def _entry(command: _Command) -> Content:
    return Content.assemble(
        command.title.ljust(_KEY_COLUMN if command.keys else 0), (f" {command.keys}", "dim")
    )
