"""The coach's message at the end of a game, according to the player's settings."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from minewise.coach.annotation import Annotation
from minewise.coach.comment import Cause
from minewise.coach.phrase import (
    join_sentences,
)
from minewise.coach.verdict import Verdict, forgiveness, verdict
from minewise.engine.record import Guessing, Origin, Record
from minewise.session.time_limit import time_limit
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings

_VERDICT_S = 3.0
"""The time limit for a verdict, in seconds. An Expert game takes about a hundredth of this."""


class PostGameMessage(NamedTuple):
    """The message to show after a finished game."""

    annotation: Annotation
    mentions_fair: bool = False
    """True if the message tells the player about fair guessing, which is done only once."""

    def mark_as_shown(self, autosaver: Autosaver) -> None:
        """Record that the player has been told about fair guessing, if this message does so."""
        if self.mentions_fair:
            autosaver.save_settings(replace(autosaver.settings, fair_mentioned=True))


def time_limited_verdict(record: Record, checkpoint: Checkpoint | None, *, typed: bool = False) -> Verdict:
    """Return as much of the verdict as can be computed while a player waits.

    It says what it had to leave out.
    """
    return verdict(record, time_limit(_VERDICT_S, checkpoint), typed=typed)


def post_game_message(
    record: Record, settings: Settings, checkpoint: Checkpoint | None = None, *, typed: bool = False
) -> PostGameMessage:
    """Return the verdict on a game or, if verdicts are turned off, only what was forgiven.

    After a loss by bad luck, it also mentions fair guessing to a player who does not know of it. Any thread
    may call this function.
    """
    if not settings.verdicts:
        return PostGameMessage(Annotation(forgiveness(record, time_limit(_VERDICT_S, checkpoint))))
    found = time_limited_verdict(record, checkpoint, typed=typed)
    knows_of_fair = settings.fair_mentioned or {settings.guessing, record.guessing} != {Guessing.CLASSIC}
    if found.cause is not Cause.LUCK or knows_of_fair or record.origin not in (Origin.DEALT, Origin.SEEDED):
        return PostGameMessage(found)
    where = "With --guessing fair" if typed else "With fair guessing, in the settings"
    content = join_sentences(found.content, f"{where}, such a move never loses.")
    return PostGameMessage(replace(found, content=content), mentions_fair=True)
