"""The coach's last words on a game, by the player's settings."""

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
"""The longest that a verdict is worked on. One of an Expert game takes a hundredth of it."""


class PostGameMessage(NamedTuple):
    """What to say of a finished game."""

    annotation: Annotation
    mentions_fair: bool = False

    def mark_as_shown(self, autosaver: Autosaver) -> None:
        if self.mentions_fair:
            autosaver.save_settings(replace(autosaver.settings, fair_mentioned=True))


def timely_verdict(record: Record, checkpoint: Checkpoint | None, *, typed: bool = False) -> Verdict:
    """The verdict as far as it gets while a player waits. It says what it left out."""
    return verdict(record, time_limit(_VERDICT_S, checkpoint), typed=typed)


def post_game_message(
    record: Record, settings: Settings, checkpoint: Checkpoint | None = None, *, typed: bool = False
) -> PostGameMessage:
    """The verdict, or without verdicts only what was forgiven. Any thread may work it out."""
    if not settings.verdicts:
        return PostGameMessage(Annotation(forgiveness(record, time_limit(_VERDICT_S, checkpoint))))
    found = timely_verdict(record, checkpoint, typed=typed)
    knows = settings.fair_mentioned or {settings.guessing, record.guessing} != {Guessing.CLASSIC}
    if found.cause is not Cause.LUCK or knows or record.origin not in (Origin.DEALT, Origin.SEEDED):
        return PostGameMessage(found)
    where = "With --guessing fair" if typed else "With fair guessing, in the settings"
    content = join_sentences(found.content, f"{where}, such a move never loses.")
    return PostGameMessage(replace(found, content=content), mentions_fair=True)
