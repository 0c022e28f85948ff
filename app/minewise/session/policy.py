"""The rules on what may be revealed, which commands need confirmation, and which games count."""

from __future__ import annotations

from datetime import date
from enum import Enum

from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Origin

_ASSISTED = "The game will count as assisted."


class Refused(MinewiseError):
    """Raised for a command that is not allowed at the moment. The message is a sentence for the player."""


class Question(Enum):
    """A command that must be confirmed, so that one accidental key press cannot trigger it.

    The value completes the sentence "Press the key again ...".
    """

    HINT = f"for a hint. {_ASSISTED}"
    ODDS = f"to see the odds. {_ASSISTED}"
    ANALYSIS = f"to analyze this position. {_ASSISTED}"
    UNDO = f"to undo. {_ASSISTED}"
    HELP_IN_A_RACE = f"to take help, which ends your race. {_ASSISTED}"
    NEW_BOARD = "to give up this game for a new board."
    RETRY = "to give up this game and retry its board."
    OTHER_GAME = "to give up the game that you are playing for this one."
    END_RUSH = "to end this rush and see its result."
    DELETE = "to delete this game permanently."


class NeedsConfirmation(MinewiseError):
    """Raised when a command did nothing because it must be repeated with `confirmed=True`."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.value)
        self.question = question


def check_may_reveal(game: Game, what: str) -> None:
    """Raise Refused if sharing `what` would reveal mines that the player has yet to find.

    A board that the player supplied or is retrying may be shared until they start to play it.
    """
    if game.over or (_is_as_given(game) and game.header.origin in (Origin.SUPPLIED, Origin.RETRIED)):
        return
    if game.layout is None:
        raise Refused("There is no board to share yet: the mines are laid at the first opening.")
    raise Refused(f"The {what} would give the mines away, so wait until the game is over.")


def _is_as_given(game: Game) -> bool:
    """Return True if the player has opened nothing beyond the cells that were open from the start."""
    return not game.started or len(game.events) == game.header.given


def label(game: Game, *, second_try: bool, today: date) -> str:
    """Return a short note on how a game differs from an ordinary one that counts in full, or ""."""
    header = game.header
    if game.assisted:
        return "assisted"
    if header.rival and header.origin in (Origin.SUPPLIED, Origin.SEEDED):
        return "challenge"
    if header.origin is Origin.DEALT:
        return "no-guess" if header.logic else ""
    if header.origin is not Origin.DAILY or second_try:
        return "practice"
    return "daily" if header.seed == today.isoformat() else "past daily"
