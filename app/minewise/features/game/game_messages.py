"""The messages that the game's controllers post to its screen."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message

from minewise.coach.annotation import Annotation
from minewise.features.game.game_result import GameResult
from minewise.session.active_game import ActiveGame
from minewise.session.state import Snapshot


@dataclass
class GameStarted(Message, bubble=False):
    """A different game is now on the board."""

    active_game: ActiveGame


@dataclass
class BoardChanged(Message, bubble=False):
    """The game or its clock has changed, and the screen should show this snapshot."""

    snapshot: Snapshot
    pressed: set[int]
    """The cells that a held mouse button is pressing down."""


@dataclass
class AnnotationReady(Message, bubble=False):
    """The coach's text has changed. An empty headline clears it."""

    headline: Content
    annotation: Annotation | None = None
    cursor: int | None = None
    """The cell to move the cursor to, if any."""
    result: GameResult | None = None
    """The game's result, if this is the message shown at the end of a game."""
