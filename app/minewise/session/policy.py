"""What may be shown, what needs asking, and what counts."""

from __future__ import annotations

from datetime import date
from enum import Enum

from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Origin

_ASSISTED = "The game will count as assisted."


class Refused(MinewiseError):
    """A command that is not allowed just now. The message is a sentence for the player."""


class Question(Enum):
    """A command that one slipped key must not give. The value completes "Press the key again ..."."""

    HINT = f"for a hint. {_ASSISTED}"
    ODDS = f"to see the odds. {_ASSISTED}"
    ANALYSIS = f"to analyze this position. {_ASSISTED}"
    UNDO = f"to undo. {_ASSISTED}"
    NEW_BOARD = "to give up this game for a new board."
    RETRY = "to give up this game and retry its board."
    OTHER_GAME = "to give up the game that you are playing for this one."
    DELETE = "to delete this game for good."


class NeedsConfirmation(MinewiseError):
    """A command that did nothing, and must be given again as confirmed."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.value)
        self.question = question


def check_may_reveal(game: Game, what: str) -> None:
    """Refuse to show a layout that the player has still to find. One that they brought is theirs."""
    if game.over or (_is_as_given(game) and game.header.origin in (Origin.SUPPLIED, Origin.RETRIED)):
        return
    if game.layout is None:
        raise Refused("There is no board to share yet: the mines are laid at the first opening.")
    raise Refused(f"The {what} would give the mines away, so it waits until the game is over.")


def _is_as_given(game: Game) -> bool:
    return not game.started or len(game.events) == game.header.given


def label(game: Game, *, second_try: bool, today: date) -> str:
    """What sets a game apart from an ordinary one that counts in full."""
    header = game.header
    if game.assisted:
        return "assisted"
    if header.origin is Origin.DEALT:
        return "no-guess" if header.logic else ""
    if header.origin is not Origin.DAILY or second_try:
        return "practice"
    return "daily" if header.seed == today.isoformat() else "past daily"
