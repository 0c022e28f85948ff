"""The messages that cross layers: what came of a command, and where the player wants to go."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from textual.message import Message

from minewise.engine.board import Board
from minewise.engine.record import Guessing, Record
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Deal, NewGame
from minewise.session.policy import Question
from minewise.solver.odds import Odds
from minewise.storage.settings import Settings

Post = Callable[[Message], object]
Shared = Literal["code", "code file", "replay", "position"]


def latest_only(post: Post) -> Post:
    """A way to post in which each message withdraws the one before, if that is still in the queue."""
    latest = Message()

    def post_latest(message: Message) -> None:
        nonlocal latest
        latest.prevent_default()
        post(latest := message)

    return post_latest


class ScreenRequested(Message):
    """Asks the app to open a screen of `ui/screen_registry.py`. The arguments go to its factory."""

    def __init__(self, name: str, **arguments: object) -> None:
        super().__init__()
        self.name = name
        self.arguments = arguments


@dataclass
class GameEnded(Message):
    """The game has just been won or lost."""

    active_game: ActiveGame


@dataclass
class OddsReady(Message, bubble=False):
    """The odds to show. While they are wanted but not known, there are none."""

    odds: Odds | None
    wanted: bool = True


class SessionChanged(Message, bubble=False):
    """The app has given the sitting a command, so the game screen must look again."""


@dataclass
class GameRequested(Message):
    """The player wants to play this in place of the game on the board, and has confirmed it."""

    record: Record


@dataclass
class NewGameRequested(Message):
    """The player has filled in a new game."""

    chosen: NewGame


@dataclass
class SettingsRequested(Message):
    """The player has changed a setting."""

    settings: Settings


@dataclass
class ShareRequested(Message):
    """The player wants something to keep of a game, and the session allows it."""

    what: Shared
    record: Record


@dataclass
class BoardRequested(Message):
    """The player has picked a kind of board from a list, and was not yet asked about the game in play."""

    board: Board
    deal: Deal
    guessing: Guessing | None = None


@dataclass
class ConfirmationNeeded(Message):
    """The session has a question that a second press cannot answer."""

    question: Question
    on_yes: Callable[[], object]


@dataclass
class HelpRequested(Message):
    """The player wants the help for the screen in front, perhaps at one topic."""

    topic: str = ""


class ExportRequested(Message):
    """The player wants their whole history as a file."""


class GameScreenRequested(Message):
    """The player wants the game on the board, whatever screens are in front of it."""


class BackRequested(Message):
    """The player is done with the screen in front."""
