"""Applies fair and strict guessing: decides whether the mines must move before an opening, and where to."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minewise.coach.grading import Grade, judge_need, quickly_safe
from minewise.dealing.redraw import redraw
from minewise.engine.changes import Changes
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Event, Guessing, Record
from minewise.engine.view import View
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.solver.position import Position


class Ruling(NamedTuple):
    """A new layout that replaces the current one before an opening is played."""

    layout: Layout
    forgiving: bool
    """True if the new layout makes the opening safe, and False if it makes it lose."""


Decision = Callable[[Checkpoint | None], Ruling | None]
"""A function that rules on one opening, and returns None if the mines stay. Any thread may call it."""


def decision(game: Game, targets: list[int]) -> Decision:
    """Return a function that rules on opening the target cells in the game's current position."""
    return partial(_rule, game.header, game.view, targets)


def play(game: Game, event: Event) -> Changes:
    """Rule on an event and apply it to the game. This blocks while the solver works."""
    targets = game.targets_needing_ruling(event.action, event.cell)
    if targets and (ruling := decision(game, targets)(None)):
        game.move_mines(ruling.layout, forgiving=ruling.forgiving)
    return game.apply(event)


def _rule(header: Record, view: View, targets: list[int], checkpoint: Checkpoint | None) -> Ruling | None:
    if header.layout is None or quickly_safe(Position.of(view), targets, checkpoint):
        return None
    odds = find_odds(view, checkpoint)
    judgement = judge_need(odds, targets, checkpoint)
    hits = any(header.layout.is_mine[cell] for cell in targets)
    seed = f"{header.seed} redraw {odds.position.open.bit_count()} {judgement.target}"
    if judgement.grade is Grade.FORCED:
        # Redraw even for a lucky guess. Otherwise the delay would reveal which guesses were forgiven.
        layout = redraw(odds, dict.fromkeys(targets, False), seed, checkpoint)
        return Ruling(layout, forgiving=True) if hits else None
    if judgement.grade is Grade.NEEDLESS and header.guessing is Guessing.STRICT and not hits:
        return Ruling(redraw(odds, {judgement.target: True}, seed, checkpoint), forgiving=False)
    return None
