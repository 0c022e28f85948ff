"""A challenge in the player's history: whether this is their first try, and how the race went."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from minewise.coach.race import ANONYMOUS, describe_race, pace_of, seconds
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Origin, Record
from minewise.storage import races
from minewise.storage.autosaver import Autosaver

_NOT_COUNTED = "Only a first try counts, so this one is practice."


def accept_challenge(record: Record, autosaver: Autosaver) -> tuple[Record, str]:
    """Return the game to play on a challenge's board, and what to tell the player first. This blocks.

    If the board has been played here before, as when this is the reply to the player's own challenge, then
    that first try is what races the rival, and the new game is only practice.
    """
    rival = record.rival
    if rival is None or record.layout is None:
        return record, ""
    invitation = f"{rival.name} cleared this board in {seconds(rival.time)}. Can you beat that?"
    if not rival.won:
        invitation = f"{rival.name} did not clear this board. Can you?"
    if record.origin is Origin.RETRIED:
        return record, f"{invitation} {_NOT_COUNTED}"
    with suppress(MinewiseError):
        store = autosaver.flushed_store()
        if first_id := store.first_try(record.layout):
            practice = replace(record, origin=Origin.RETRIED)
            first = store.load(first_id)
            own = pace_of(first, "")
            if own.time == rival.time and rival.name in (autosaver.settings.name, ANONYMOUS):
                return practice, f"This is your own challenge. {_NOT_COUNTED}"
            store.add_race(rival, record.layout, first_id)
            result = f"{describe_race(own, rival)} {score_against(rival.name, autosaver)}".strip()
            return practice, f"You have played this board. {result} {_NOT_COUNTED}"
    return record, invitation


def describe_result(game: Game, autosaver: Autosaver) -> str:
    """Return how a finished race went and the score, or "" if the game was no race. This blocks."""
    rival = game.header.rival
    if rival is None:
        return ""
    result = describe_race(pace_of(game.record, ""), rival)
    if game.assisted:
        result += " The race ended when you took help."
    if not is_first_try(game, autosaver):
        return f"{result} {_NOT_COUNTED}"
    return f"{result} {score_against(rival.name, autosaver)}".strip()


def score_against(name: str, autosaver: Autosaver) -> str:
    """Return a sentence with the score against a name, or "" if there is none. This blocks."""
    with suppress(MinewiseError):
        score = races.scores(autosaver.flushed_store().race_results()).get(name)
        return score.sentence if score else ""
    return ""


def is_first_try(game: Game, autosaver: Autosaver) -> bool:
    """Return True unless the player had started a game on this layout before. This blocks."""
    header = game.header
    if header.origin is Origin.RETRIED:
        return False
    if header.layout and header.origin is not Origin.DEALT:
        with suppress(MinewiseError):
            return autosaver.flushed_store().first_try(header.layout) in (None, header.id)
    return True
