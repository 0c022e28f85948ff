"""What can be shared of a game now, and why the rest cannot.

To offer something new, add a function to `_OPTIONS`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.coach.race import ANONYMOUS, pace_of, why_no_challenge
from minewise.coach.words import guessing_name, sentence
from minewise.engine.game import Game
from minewise.engine.record import Origin, Outcome, Record
from minewise.formats import challenge, share
from minewise.session import sharing
from minewise.session.policy import Refused, check_may_reveal


class Shareable(NamedTuple):
    """A game or a board to share."""

    game: Game
    title: str = "Share"
    in_play: bool = False
    """True for the game on the board, whose mines may still be a secret."""
    was_played: bool = True
    """False if nobody played it, as with a board from the editor. It then has no result."""
    position: Record | None = None
    """The game up to the position to share, if that is not its last one."""


class DailyStanding(NamedTuple):
    """What the history says about a try at a daily board."""

    second_try: bool = False
    streak: int = 0


class Sender(NamedTuple):
    """What a challenge needs to know of the player."""

    name: str = ""
    counted_try: Game | None = None
    """The player's first try at the board, which may be the game that is being shared."""


class ShareOption(NamedTuple):
    """One way to share: a text to copy or a file to save, or else the reason why it is not allowed."""

    name: str
    title: str
    content: str | Callable[[], sharing.SharedFile] = ""
    refusal: str = ""


class _Context(NamedTuple):
    subject: Shareable
    daily: DailyStanding
    page_url: str
    sender: Sender


def share_options(
    subject: Shareable, daily: DailyStanding, page_url: str = "", sender: Sender | None = None
) -> list[ShareOption]:
    """Return the ways to share `subject`, allowed or not. There is a link only if `page_url` is given."""
    context = _Context(subject, daily, page_url, sender or Sender("", subject.game))
    options = []
    for name, title, make_content in _OPTIONS:
        try:
            if content := make_content(context):
                options.append(ShareOption(name, title, content))
        except Refused as refusal:
            options.append(ShareOption(name, title, refusal=str(refusal)))
    return options


def result_line(game: Game, daily: DailyStanding) -> str:
    """Return a finished game as a line to paste into a chat. It reveals nothing about the mines."""
    header = game.header
    won = game.outcome is Outcome.WON
    name = f"daily {header.seed}, {game.board.name}" if header.origin is Origin.DAILY else game.board.name
    facts = [f"{'won in' if won else 'lost after'} {game.time / 1000:.2f} s"]
    if mode := guessing_name(header.guessing):
        facts.append(f"{mode} guessing")
    if game.assisted:
        facts.append("with help")
    if daily.second_try:
        facts.append("on a later try")
    if header.origin is Origin.IMPORTED:
        facts.append("imported")
    elif header.origin not in (Origin.DEALT, Origin.DAILY):
        facts.append("as practice")
    if won and daily.streak:
        facts.append(f"streak {daily.streak}")
    return f"Minewise {name}: {', '.join(facts)}"


def _revealed_record(context: _Context) -> Record:
    """Return the record with its mines, or raise Refused if they are still a secret."""
    if context.subject.in_play:
        check_may_reveal(context.subject.game, "code or the replay")
    return context.subject.game.record


def _result(context: _Context) -> str:
    subject = context.subject
    if not subject.was_played:
        return ""
    if subject.game.over:
        return result_line(subject.game, context.daily)
    if subject.in_play:
        raise Refused("You can share the result once the game is over.")
    raise Refused("This game was not finished, so it has no result.")


def _challenge(context: _Context) -> str:
    game = context.subject.game
    if game.header.rival or not (context.subject.was_played and game.outcome is Outcome.WON):
        return ""
    if reason := why_no_challenge(game.record):
        raise Refused(sentence(reason))
    if context.sender.counted_try is not game:
        raise Refused("Only a first try makes a challenge.")
    return _race_message(game, context)


def _reply(context: _Context) -> str:
    game = context.subject.game
    counted = context.sender.counted_try
    if not (game.header.rival and counted and (game.over or counted is not game)):
        return ""
    return _race_message(counted, context)


def _race_message(game: Game, context: _Context) -> str:
    assert game.layout
    pace = pace_of(game.record, challenge.clean_name(game.header.player or context.sender.name) or ANONYMOUS)
    code = share.write(game.layout, game.first_cell, pace=pace)
    return challenge.message(game.board, pace, code, context.page_url, context.subject.game.header.rival)


def _code(context: _Context) -> str:
    return sharing.share_code(_revealed_record(context))


def _link(context: _Context) -> str:
    return context.page_url and f"{context.page_url}#{_code(context)}"


def _code_file(context: _Context) -> Callable[[], sharing.SharedFile]:
    return partial(sharing.code_file, _revealed_record(context))


def _replay_file(context: _Context) -> Callable[[], sharing.SharedFile]:
    record = _revealed_record(context)
    if len(record.events) <= record.given:
        raise Refused("There are no moves to save as a replay.")
    return partial(sharing.replay_file, record)


def _position_file(context: _Context) -> Callable[[], sharing.SharedFile]:
    return partial(sharing.position_file, context.subject.position or context.subject.game.record)


_OPTIONS: list[tuple[str, str, Callable[[_Context], str | Callable[[], sharing.SharedFile]]]] = [
    ("challenge", "Copy a challenge", _challenge),
    ("reply", "Copy your reply", _reply),
    ("result", "Copy the result", _result),
    ("code", "Copy the code", _code),
    ("link", "Copy a link", _link),
    ("replay", "Save the replay", _replay_file),
    ("position", "Save the position", _position_file),
    ("code file", "Save the code", _code_file),
]
"""Each option's name, title and function. A function returns "" if its option does not apply at all."""
