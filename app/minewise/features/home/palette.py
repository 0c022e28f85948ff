"""The command palette: our commands alone. Textual's own would write a screenshot to the server's disk."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.message import Message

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
_FIRST_SHOWN = sum(1 for entry in SCREENS.values() if entry.title or entry.binding)
"""The activities, which come before the commands of the screen."""


class _Command(NamedTuple):
    title: str
    synonyms: str
    run: Callable[[], object]
    keys: str = ""


class Palette(CommandPalette):
    """A search among the commands of the screen behind it, and all activities, boards and themes."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]

    def __init__(self, screen: BaseScreen, session: PlayerSession) -> None:
        super().__init__([_Commands], placeholder="Find a command, a level or a kind of board")
        own = {command.title: command for command in _commands_of(screen)}
        self.commands = []
        for title, names, message in _wishes(session):
            synonyms = " ".join(SYNONYMS.get(name, "") for name in names)
            self.commands.append(
                own.pop(title, _Command(title, synonyms, partial(screen.post_message, message)))
            )
        self.commands[_FIRST_SHOWN:_FIRST_SHOWN] = own.values()

    def on_mount(self) -> None:
        self.query_one("Palette > Vertical").border_title = "Commands"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse to page the list: Textual raises if that is done while it is being filled."""
        return parameters not in (("page_up",), ("page_down",))


def _commands_of(screen: BaseScreen) -> Iterator[_Command]:
    """A command that was found by its name is no slip, but one that a finger picked may be."""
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


def _wishes(session: PlayerSession) -> Iterator[tuple[str, list[str], Message]]:
    """What can be asked for from any screen: a title, the names of its synonyms, and the message."""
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
        wish = BoardRequested(usual, Deal.RANDOM, guessing)
        yield f"{guessing.title()} guessing: a new {usual.name} game", [guessing], wish
    for pattern in TOPICS:
        yield f"Drill one pattern: {pattern}", ["pattern"], ScreenRequested("pattern", topic=pattern)
    for theme in THEMES:
        yield (
            f"Theme: {theme}",
            ["theme"],
            SettingsRequested(replace(session.effective_settings, theme=theme)),
        )
    yield "Export all your games, settings and progress", ["export"], ExportRequested()
    for topic in ("Keys", "Marks", "Figures", "Touch"):
        yield f"Help on {topic.lower()}", [topic], HelpRequested(topic)


class _Commands(Provider):
    async def discover(self) -> Hits:
        for command in self._commands():
            yield DiscoveryHit(_entry(command), command.run, command.title)

    async def search(self, query: str) -> Hits:
        for place, command in enumerate(self._commands()):
            if worth := score(query, command.title, command.synonyms):
                yield Hit(worth - place / 10_000, _entry(command), command.run, command.title)

    def _commands(self) -> list[_Command]:
        return next((screen.commands for screen in self.app.screen_stack if isinstance(screen, Palette)), [])


def _entry(command: _Command) -> Content:
    return Content.assemble(
        command.title.ljust(_KEY_COLUMN if command.keys else 0), (f" {command.keys}", "dim")
    )
