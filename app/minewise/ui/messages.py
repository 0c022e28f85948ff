"""The messages that screens send to the app, and those that several features share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message

from minewise.engine.board import Board
from minewise.engine.record import Guessing, Record
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Deal, NewGame
from minewise.session.policy import Question
from minewise.session.share_options import Shareable, ShareOption
from minewise.solver.odds import Odds
from minewise.storage.settings import Settings

Post = Callable[[Message], object]


def latest_only(post: Post) -> Post:
    """Wrap `post` so that each message cancels the previous one, if that has not been handled yet."""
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
    """Says that the game has just been won or lost."""

    active_game: ActiveGame


@dataclass
class OddsReady(Message, bubble=False):
    """Carries the odds to show. `odds` is None if they are not wanted, or are still being computed."""

    odds: Odds | None
    wanted: bool = True


class SessionChanged(Message, bubble=False):
    """Tells the game screen to redraw, because the app has changed the `PlayerSession`."""


@dataclass
class GameRequested(Message):
    """Asks the app to play this record in place of the current game. The player has confirmed it."""

    record: Record


@dataclass
class NewGameRequested(Message):
    """Asks the app to start a chosen game. Unless `confirmed`, it asks before abandoning one."""

    chosen: NewGame
    confirmed: bool = True


@dataclass
class SettingsRequested(Message):
    """Asks the app to apply and save changed settings."""

    settings: Settings


@dataclass
class ShareRequested(Message):
    """Asks the app to open the Share dialog or, if `option` names one of its options, to use that at once."""

    subject: Shareable
    option: str = ""


@dataclass
class FileRequested(Message):
    """Asks the app to save or download the file of an option that the session has allowed."""

    option: ShareOption


@dataclass
class BoardRequested(Message):
    """Asks the app for a new game of this kind. The app confirms before it abandons a started game."""

    board: Board
    deal: Deal
    guessing: Guessing | None = None


@dataclass
class ConfirmationNeeded(Message):
    """Asks the app to show a yes-or-no dialog, and to call `on_yes` if the player agrees."""

    question: Question
    on_yes: Callable[[], object]


@dataclass
class HelpRequested(Message):
    """Asks the app to show the help for the front screen, scrolled to `topic` if one is given."""

    topic: str = ""


class ExportRequested(Message):
    """Asks the app to export the player's whole history as a file."""


class GameScreenRequested(Message):
    """Asks the app to close every screen in front of the game."""


class BackRequested(Message):
    """Asks the app to close the front screen."""
