"""Loading the status of each of the player's activities, for the menu."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from minewise.engine.board import LEVELS, Board
from minewise.features.progress.findings import Finding
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.features.training.course import unsolved_lessons
from minewise.features.training.lessons import LESSONS, Lesson
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.solver.budget import Checkpoint
from minewise.storage.database import StorageError
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind, Result, Summary

_RECENT_GAMES = 100


class Overview(NamedTuple):
    """The stored status of each activity."""

    daily: Summary | None
    """The first attempt at today's daily board, if there is one."""
    daily_streak: int
    next_lesson: Lesson | None
    games: int
    """The number of stored games."""
    recent: list[Summary]
    """The latest games that count in the statistics."""
    finding: Finding | None
    """The top finding for the current kind of board. It is None until all those games are analysed."""


class TrainingStatus(NamedTuple):
    """How far the player is in the course, and their best score in a rush."""

    next_lesson: Lesson | None
    best_rush: int


def daily_board(session: PlayerSession) -> Board:
    """Return the level whose daily board is offered: the current level, or else Beginner."""
    board = session.current_header.board
    return board if board.level else LEVELS["beginner"]


def overview(session: PlayerSession) -> Overview:
    """Load the status of every activity. This blocks."""
    store = session.autosaver.flushed_store()
    tries = store.daily_tries(today().isoformat(), daily_board(session).mines)
    recent = store.page(GameFilter(origin="dealt"), _RECENT_GAMES + 1)
    report = ProgressReport(
        store, Selection(Kind.of(session.current_header), own_sources(session.settings.imported_as))
    )
    return Overview(
        store.summary(tries[0]) if tries else None,
        store.daily_streak(today()),
        next(iter(unsolved_lessons(store)), None),
        store.count(),
        [game for game in recent if game.result != Result.UNFINISHED][:_RECENT_GAMES],
        None if report.missing else next(iter(report.progress.findings), None),
    )


def training_status(session: PlayerSession) -> TrainingStatus:
    """Load the status of the course and of Rush, or a beginner's if it cannot be read. This blocks."""
    with suppress(StorageError):
        store = session.autosaver.flushed_store()
        return TrainingStatus(next(iter(unsolved_lessons(store)), None), store.best_rush())
    return TrainingStatus(LESSONS[0], 0)


def topics_to_practise(session: PlayerSession, checkpoint: Checkpoint | None = None) -> list[str]:
    """Return the patterns that practise the top findings on the kind of board played last. This is slow."""
    store = session.autosaver.flushed_store()
    sources = own_sources(session.settings.imported_as)
    kind = next(iter(store.kinds_played(sources)), Kind.of(session.current_header))
    report = ProgressReport(store, Selection(kind, sources))
    for _ in report.compute_missing_metrics(checkpoint):
        pass
    return [finding.drill for finding in report.progress.findings if finding.drill]
