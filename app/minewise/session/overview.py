"""How all of a player's activities stand, for the home screen."""

from __future__ import annotations

from typing import NamedTuple

from minewise.coach.course import Lesson
from minewise.coach.progress import Finding
from minewise.engine.board import LEVELS, Board
from minewise.session.course_run import unsolved_lessons
from minewise.session.drill_run import due_drills, search_for_drills
from minewise.session.new_game import today
from minewise.session.progress import ProgressReport, Selection, own_sources
from minewise.session.resuming import Resumer
from minewise.session.sitting import Sitting
from minewise.solver.budget import Checkpoint
from minewise.storage.games import Kind, Result, Summary
from minewise.storage.history import GameFilter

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


def daily_board(sitting: Sitting) -> Board:
    """The level whose daily board is offered: the one in play, or else Beginner."""
    board = sitting.kind_in_play.board
    return board if board.level else LEVELS["beginner"]


def waiting_games(sitting: Sitting) -> list[Summary]:
    """Return the started games that are on no screen, the most recently played first. This blocks."""
    return [game for game in Resumer(sitting.autosaver).started if not sitting.holds(game.id)]


def overview(sitting: Sitting) -> Overview:
    """This blocks."""
    store = sitting.autosaver.flushed_store()
    tries = store.daily_tries(today().isoformat(), daily_board(sitting).mines)
    recent = store.page(GameFilter(origin="dealt"), _RECENT_GAMES + 1)
    report = ProgressReport(
        store, Selection(Kind.of(sitting.kind_in_play), own_sources(sitting.settings.imported_as))
    )
    return Overview(
        store.summary(tries[0]) if tries else None,
        store.daily_streak(today()),
        next(iter(unsolved_lessons(sitting.autosaver)), None),
        store.count(),
        [game for game in recent if game.result != Result.UNFINISHED][:_RECENT_GAMES],
        None if report.missing else next(iter(report.progress.findings), None),
        store.best_rush(),
    )


def drills_due(sitting: Sitting, checkpoint: Checkpoint | None = None) -> DrillsDue:
    """Search the latest games first, which takes up to a second."""
    perhaps_more = search_for_drills(sitting.autosaver, checkpoint)
    return DrillsDue(len(due_drills(sitting.autosaver)), perhaps_more)
