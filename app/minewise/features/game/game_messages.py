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
    """Another game is on the board."""

    active_game: ActiveGame


@dataclass
class BoardChanged(Message, bubble=False):
    """A command has had its effect on the game."""

    snapshot: Snapshot
    pressed: set[int]


@dataclass
class AnnotationReady(Message, bubble=False):
    """The coach has something new to say, or nothing any more. It may put the cursor on a cell."""

    headline: Content
    annotation: Annotation | None = None
    cursor: int | None = None
    ending: GameResult | None = None
