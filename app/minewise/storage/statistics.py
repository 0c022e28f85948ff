"""Statistics, by the rules in docs/history.md."""

from __future__ import annotations

import json
import re
import sqlite3
from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum, auto
from itertools import accumulate
from operator import sub
from statistics import median
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.record import LAST_DATE, Guessing, Origin
from minewise.storage.database import DamagedDatabase
from minewise.storage.games import Kind, Result, Summary

_LETTERS = {Result.WON: "W", Result.LOST: "L", Result.ASSISTED: "A", Result.ABANDONED: "X"}
OF_A_KIND = (
    "origin = ? AND player = ? AND width = ? AND height = ? AND mines = ? AND no_guess = ? AND guessing = ?"
)
_LETTER = " ".join(f"WHEN '{result}' THEN '{letter}'" for result, letter in _LETTERS.items())
# The index gives the games oldest first, and SQLite joins them far faster than Python could.
_FIGURES = f"""SELECT group_concat(CASE result {_LETTER} END, ''),
        group_concat(CASE result WHEN 'won' THEN time END),
        min(CASE WHEN may_be_best THEN time END),
        max(CASE WHEN may_be_best THEN 1000.0 * bbbv / time END),
        max(CASE WHEN may_be_best THEN 1.0 * bbbv / clicks END)
    FROM games INDEXED BY games_by_board WHERE {OF_A_KIND}"""
_EARLY_GAMES = 5


class Best(StrEnum):
    """A figure in which a win can be a personal best."""

    TIME = auto()
    SPEED = auto()
    IOE = auto()


class BoardStatistics(NamedTuple):
    """One player's figures on one kind of board."""

    board: Board
    no_guess: bool
    guessing: Guessing
    player: str
    games: int
    assisted: int
    streak: int
    best_streak: int
    times: list[int]
    """Of the wins, in milliseconds, oldest first."""
    best_time: int | None
    best_speed: float | None
    best_ioe: float | None

    @property
    def won(self) -> int:
        return len(self.times)

    @property
    def median_time(self) -> float | None:
        return _median(self.times)


class BestComparison(NamedTuple):
    """How a finished game stands among the others."""

    bests: list[Best]
    """Those that it has set."""
    best_time: int | None
    median_time: float | None
    """Of the other wins on its kind of board."""
    is_early: bool
    """Whether it is among the first few games here."""
    daily_streak: int


class TopicStatistics(NamedTuple):
    """The answers to the drills of one pattern."""

    topic: str
    answers: int
    solved: int
    mean_time: float | None
    """Of the right answers, in milliseconds."""
    last_date: int
    """0 if no answer has one."""


class Records(NamedTuple):
    """The records on one kind of board that the table of statistics lacks."""

    best_hundred: int
    """The most wins in 100 games running, or in all of them if they are fewer."""
    games: int
    no_flag_time: int | None
    no_flag_speed: float | None


class Statistics(NamedTuple):
    """All the figures of a history."""

    results: dict[Result, int]
    """How many of the games played here, on any board, had each result."""
    boards: list[BoardStatistics]
    imported: list[BoardStatistics]
    daily_streak: int
    best_daily_streak: int
    topics: list[TopicStatistics]

    def total(self, *results: Result) -> int:
        return sum(self.results[result] for result in results)

    @property
    def finished(self) -> int:
        return self.total(Result.WON, Result.ASSISTED, Result.LOST)


def gather(db: sqlite3.Connection, today: date) -> Statistics:
    totals = dict.fromkeys(_LETTERS, 0)
    tables: dict[str, list[BoardStatistics]] = {Origin.DEALT: [], Origin.IMPORTED: []}
    for kind in each_kind(db):
        origin, player, width, height, mines, no_guess, guessing = kind
        if not isinstance(player, str) or origin not in list(Origin):
            raise DamagedDatabase
        letters, times, *bests = db.execute(_FIGURES, kind).fetchone()
        for result, letter in _LETTERS.items():
            totals[result] += letters.count(letter) if letters and origin != Origin.IMPORTED else 0
        if letters and origin in tables:
            runs = re.split("[LX]", letters.replace("A", ""))
            counts = len(letters), letters.count("A"), len(runs[-1]), max(map(len, runs))
            won = json.loads(f"[{times or ''}]")
            board = Board(width, height, mines), bool(no_guess), Guessing(guessing)
            tables[origin].append(BoardStatistics(*board, player, *counts, won, *bests))
    for table in tables.values():
        table.sort(key=lambda one: (one.player, not one.board.level, one.board.cells, one.board.mines))
    return Statistics(
        totals,
        tables[Origin.DEALT],
        tables[Origin.IMPORTED],
        *daily_streaks(db, today),
        drilled_topics(db),
    )


def drilled_topics(db: sqlite3.Connection) -> list[TopicStatistics]:
    topics = db.execute(
        "SELECT topic, count(*), sum(solved), avg(CASE WHEN solved THEN time END), "
        f"max(CASE WHEN date BETWEEN 0 AND {LAST_DATE} THEN date ELSE 0 END) FROM answers "
        "WHERE typeof(topic) = 'text' AND solved IN (0, 1) AND typeof(time) = 'integer' "
        "GROUP BY topic ORDER BY min(rowid)"
    )
    return [TopicStatistics(*row) for row in topics]


def records(db: sqlite3.Connection, kind: Kind) -> Records:
    own = Origin.DEALT, "", *kind.columns
    letters = db.execute(_FIGURES, own).fetchone()[0] or ""
    wins = list(accumulate((letter == "W" for letter in letters), initial=0))
    hundred = max(map(sub, wins[100:], wins), default=wins[-1])
    query = (
        "SELECT min(time), max(1000.0 * bbbv / time) FROM "
        f"games WHERE {OF_A_KIND} AND may_be_best AND no_flag = 1"
    )
    return Records(hundred, len(letters), *db.execute(query, own).fetchone())


def each_kind(db: sqlite3.Connection) -> Iterator[tuple[str, str, int, int, int, int, str]]:
    """Each kind of game, found by hopping along the index. GROUP BY would look at every game."""
    columns = "origin, player, width, height, mines, no_guess, guessing"
    following = (
        f"SELECT {columns} FROM games WHERE ({columns}) >= (?, ?, ?, ?, ?, ?, ?) ORDER BY {columns} LIMIT 1"
    )
    kind = ("", "", 0, 0, 0, 0, "")
    while found := db.execute(following, (*kind[:6], kind[6] + " ")).fetchone():
        if found == kind:  # A name that is no UTF-8 does not read as it is stored, and would come for ever.
            raise DamagedDatabase
        kind = found
        yield kind


def daily_streaks(db: sqlite3.Connection, today: date) -> tuple[int, int]:
    """Days in a row on which a first try, at any level, was won without help."""
    tries = db.execute(
        "SELECT label, mines, result FROM games WHERE origin = ? AND result != ? "
        "ORDER BY +play_order DESC, number DESC",
        (Origin.DAILY, Result.READY),
    )
    first_results = {(label, mines): result for label, mines, result in tries}
    won = {label for (label, _), result in first_results.items() if result == Result.WON}
    run_until: dict[str, int] = {}
    for label in sorted(won):
        try:
            run_until[label] = run_until.get(str(date.fromisoformat(label) - timedelta(1)), 0) + 1
        except (ValueError, OverflowError):
            continue
    current = run_until.get(str(today)) or run_until.get(str(today - timedelta(1)), 0)
    return current, max(run_until.values(), default=0)


def best_comparison(db: sqlite3.Connection, game: Summary, today: date) -> BestComparison:
    """Compare a game with the dealt ones of its kind, whatever its own origin."""
    others = "AND number IS NOT (SELECT number FROM games WHERE id = ?)"
    kind = Origin.DEALT, game.player, *game.kind.columns
    _, times, time, speed, ioe = db.execute(f"{_FIGURES} {others}", (*kind, game.id)).fetchone()
    bests = []
    if game.origin == Origin.DEALT and game.may_be_best:
        beaten = {
            Best.TIME: time is None or game.time < time,
            Best.SPEED: speed is not None and 1000 * game.bbbv / game.time > speed,
            Best.IOE: ioe is not None and game.bbbv / game.clicks > ioe,
        }
        bests = [name for name, better in beaten.items() if better]
    played = db.execute(f"SELECT 1 FROM games WHERE result != ? LIMIT {_EARLY_GAMES + 1}", (Result.READY,))
    return BestComparison(
        bests,
        time,
        _median(json.loads(f"[{times or ''}]")),
        len(played.fetchall()) <= _EARLY_GAMES,
        daily_streaks(db, today)[0] if game.origin == Origin.DAILY else 0,
    )


def _median(times: list[int]) -> float | None:
    return median(times) if times else None
