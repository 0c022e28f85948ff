"""A challenge in the player's history: whether this is their first try, and how the race went."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from minewise.coach.race import describe_race, pace_of, seconds
from minewise.dealing.deal import daily
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.pace import Pace
from minewise.engine.record import Origin, Record
from minewise.formats import challenge
from minewise.session.new_game import today
from minewise.storage import races
from minewise.storage.autosaver import Autosaver
from minewise.storage.races import FirstTry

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
        if first := first_try(record, autosaver):
            standing = _race_earlier_try(first, rival, record.layout, autosaver)
            return replace(record, origin=Origin.RETRIED), f"{standing} {_NOT_COUNTED}"
    return _as_daily(record), invitation


def _race_earlier_try(first: FirstTry, rival: Pace, layout: Layout, autosaver: Autosaver) -> str:
    """Store the race between a rival and a game that was played before, and return how it stands."""
    store = autosaver.flushed_store()
    own = pace_of(store.load(first.id), rival.name)
    if own.time == rival.time and challenge.pack(own) == challenge.pack(rival):
        return "This is your own challenge."
    store.add_race(rival, layout, first.id)
    if not first.has_ended:
        return f"Your first try at this board is unfinished. It races {rival.name} too."
    result = f"{describe_race(own, rival)} {score_against(rival.name, autosaver)}".strip()
    return f"You have played this board. {result}"


def _as_daily(record: Record) -> Record:
    """Return a challenge on today's daily board as that daily, so that one try counts for both."""
    if record.origin is Origin.SUPPLIED and record.board.level:
        todays = daily(record.board, today())
        if (todays.layout, todays.start) == (record.layout, record.start):
            return replace(
                record,
                origin=Origin.DAILY,
                seed=todays.seed,
                logic=todays.logic,
                first_click=todays.first_click,
            )
    return record


def describe_result(game: Game, autosaver: Autosaver) -> str:
    """Return how a finished race went and the score, or "" if the game was no race. This blocks."""
    rival = game.header.rival
    if rival is None:
        return ""
    if counted_try(game, autosaver) is not game:
        return f"{rival.name} took {seconds(rival.time)}. {_NOT_COUNTED}" if rival.won else _NOT_COUNTED
    result = describe_race(pace_of(game.record, ""), rival)
    if game.assisted:
        result += " The race ended when you took help."
    return f"{result} {score_against(rival.name, autosaver)}".strip()


def score_against(name: str, autosaver: Autosaver) -> str:
    """Return a sentence with the score against a name, or "" if there is none. This blocks."""
    with suppress(MinewiseError):
        score = races.scores(autosaver.flushed_store().race_results()).get(name)
        return score.sentence if score else ""
    return ""


def first_try(record: Record, autosaver: Autosaver) -> FirstTry | None:
    """Return the first game that the player started on a record's layout, or None. This blocks."""
    with suppress(MinewiseError):
        if record.layout:
            return autosaver.flushed_store().first_try(record.layout, autosaver.settings.imported_as)
    return None


def counted_try(game: Game, autosaver: Autosaver) -> Game | None:
    """Return the try that counts on a game's board: the game itself, or an earlier one. This blocks.

    Return None if that earlier try is unfinished or cannot be loaded.
    """
    header = game.header
    if header.origin is Origin.DEALT:
        return game
    first = first_try(header, autosaver)
    if first is None or first.id == header.id:
        return None if header.origin is Origin.RETRIED else game
    with suppress(MinewiseError):
        return Game(autosaver.store.load(first.id)) if first.has_ended else None
    return None
