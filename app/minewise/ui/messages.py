"""The messages that cross layers: what came of a command, and where the player wants to go."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from textual.content import Content
from textual.message import Message

from minewise.engine.board import Board
from minewise.engine.record import Guessing, Record
from minewise.session.new_game import Deal, NewGame
from minewise.session.policy import Question
from minewise.session.session import Session
from minewise.session.state import Snapshot
from minewise.storage.settings import Settings

if TYPE_CHECKING:
    from minewise.coach.remark import Remark
    from minewise.display.results import Ending
    from minewise.formats.grid.reader import AmbiguousGrid
    from minewise.session.drafts import Draft
    from minewise.solver.odds import Odds

Post = Callable[[Message], object]
Shared = Literal["code", "code file", "replay", "position"]
ScreenName = Literal[
    "home", "new_game", "drills", "course", "pattern", "rush", "statistics", "history", "settings"
]


def latest_only(post: Post) -> Post:
    """A way to post in which each message withdraws the one before, if that is still in the queue."""
    latest = Message()

    def post_latest(message: Message) -> None:
        nonlocal latest
        latest.prevent_default()
        post(latest := message)

    return post_latest


# Leaving out the methods that no message needs saves 1% of the launch.
@dataclass(eq=False, repr=False)
class GameStarted(Message, bubble=False):
    """Another game is on the board."""

    session: Session


@dataclass(eq=False, repr=False)
class BoardChanged(Message, bubble=False):
    """A command has had its effect on the game."""

    snapshot: Snapshot
    pressed: set[int]


@dataclass(eq=False, repr=False)
class GameEnded(Message, bubble=False):
    """The game has just been won or lost."""

    session: Session


@dataclass(eq=False, repr=False)
class RemarkReady(Message, bubble=False):
    """The coach has something new to say, or nothing any more. It may put the cursor on a cell."""

    headline: Content
    remark: Remark | None = None
    cursor: int | None = None
    ending: Ending | None = None


@dataclass(eq=False, repr=False)
class OddsReady(Message, bubble=False):
    """The odds to show. While they are wanted but not known, there are none."""

    odds: Odds | None
    wanted: bool = True


class SittingChanged(Message, bubble=False):
    """The app has given the sitting a command, so the game screen must look again."""


@dataclass(eq=False, repr=False)
class ScreenRequested(Message):
    """The player wants a screen that needs nothing but the sitting."""

    name: ScreenName
    topic: str = ""
    """The lesson to begin with, or the pattern to drill."""


@dataclass(eq=False, repr=False)
class ReplayRequested(Message):
    """The player wants to watch a game."""

    record: Record
    playing: bool = False
    is_zini: bool = False


@dataclass(eq=False, repr=False)
class GameRequested(Message):
    """The player wants to play this in place of the game on the board, and has confirmed it."""

    record: Record


@dataclass(eq=False, repr=False)
class NewGameRequested(Message):
    """The player has filled in a new game."""

    chosen: NewGame


@dataclass(eq=False, repr=False)
class SettingsRequested(Message):
    """The player has changed a setting."""

    settings: Settings


@dataclass(eq=False, repr=False)
class ShareRequested(Message):
    """The player wants something to keep of a game, and the session allows it."""

    what: Shared
    record: Record


@dataclass(eq=False, repr=False)
class BoardRequested(Message):
    """The player has picked a kind of board from a list, and was not yet asked about the game in play."""

    board: Board
    deal: Deal
    guessing: Guessing | None = None


@dataclass(eq=False, repr=False)
class ConfirmationNeeded(Message):
    """The session has a question that a second press cannot answer."""

    question: Question
    on_yes: Callable[[], object]


@dataclass(eq=False, repr=False)
class HelpRequested(Message):
    """The player wants the help for the screen in front, perhaps at one topic."""

    topic: str = ""


@dataclass(eq=False, repr=False)
class AnalysisRequested(Message):
    """The player wants the analysis board: with a draft and a note on it, or else as it was left."""

    draft: Draft | None = None
    note: str = ""
    is_from_a_game: bool = False
    """A game's position can be had again, so it is stored only once it has been edited."""
    doubt: AmbiguousGrid | None = None
    """The readings of a file, for the player to choose from."""


class ExportRequested(Message):
    """The player wants their whole history as a file."""


class GameScreenRequested(Message):
    """The player wants the game on the board, whatever screens are in front of it."""


class BackRequested(Message):
    """The player is done with the screen in front."""
