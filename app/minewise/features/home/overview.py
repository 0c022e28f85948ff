"""How all of a player's activities stand, for the home screen."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.board import LEVELS, Board
from minewise.features.progress.findings import Finding
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.features.training.course import unsolved_lessons
from minewise.features.training.drill_sequences import due_drills, search_for_drills
from minewise.features.training.lessons import Lesson
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.session.resuming import Resumer
from minewise.solver.budget import Checkpoint
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind, Result, Summary

_RECENT_GAMES = 100


class Overview(NamedTuple):
    """What the store knows of each activity."""

    daily: Summary | None
    """Today's first try."""
    daily_streak: int
    next_lesson: Lesson | None
    games: int
    recent: list[Summary]
    """The latest games that count in the statistics."""
    finding: Finding | None
    """The first on the board in play, if all its games are analysed."""
    best_rush: int


class DrillsDue(NamedTuple):
    """How many drills are due, and whether games remain that may give more."""

    number: int
    perhaps_more: bool


def daily_board(session: PlayerSession) -> Board:
    """The level whose daily board is offered: the one in play, or else Beginner."""
    board = session.current_kind.board
    return board if board.level else LEVELS["beginner"]


def waiting_games(session: PlayerSession) -> list[Summary]:
    """Return the started games that are on no screen, the most recently played first. This blocks."""
    return [game for game in Resumer(session.autosaver).started if not session.holds(game.id)]


def overview(session: PlayerSession) -> Overview:
    """This blocks."""
    store = session.autosaver.flushed_store()
    tries = store.daily_tries(today().isoformat(), daily_board(session).mines)
    recent = store.page(GameFilter(origin="dealt"), _RECENT_GAMES + 1)
    report = ProgressReport(
        store, Selection(Kind.of(session.current_kind), own_sources(session.settings.imported_as))
    )
    return Overview(
        store.summary(tries[0]) if tries else None,
        store.daily_streak(today()),
        next(iter(unsolved_lessons(store)), None),
        store.count(),
        [game for game in recent if game.result != Result.UNFINISHED][:_RECENT_GAMES],
        None if report.missing else next(iter(report.progress.findings), None),
        store.best_rush(),
    )


def drills_due(session: PlayerSession, checkpoint: Checkpoint | None = None) -> DrillsDue:
    """Search the latest games first, which takes up to a second."""
    store = session.autosaver.flushed_store()
    perhaps_more = search_for_drills(store, session.settings.imported_as, checkpoint)
    return DrillsDue(len(due_drills(store, session.settings.imported_as)), perhaps_more)
