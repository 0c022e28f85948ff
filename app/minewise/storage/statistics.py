"""Computes statistics and personal bests, following the rules in docs/history.md."""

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

from minewise.coach.race import Score
from minewise.engine.board import Board
from minewise.engine.record import LAST_DATE, Guessing, Origin
from minewise.storage import races
from minewise.storage.database import DamagedDatabase
from minewise.storage.games import VALID_ROW, Kind, Result, Summary

_LETTERS = {Result.WON: "W", Result.LOST: "L", Result.ASSISTED: "A", Result.ABANDONED: "X"}
MATCHES_KIND = (
    "origin = ? AND player = ? AND width = ? AND height = ? AND mines = ? AND no_guess = ? AND guessing = ?"
)
"""An SQL condition whose parameters are an origin, a player's name and then `Kind.columns`."""
_LETTER = " ".join(f"WHEN '{result}' THEN '{letter}'" for result, letter in _LETTERS.items())
# Returns a letter for each game's result, the times of the wins, and the best time, 3BV/s and IOE.
# The index yields the games oldest first, and SQLite concatenates them far faster than Python could.
_STATISTICS_QUERY = f"""SELECT group_concat(CASE result {_LETTER} END, ''),
        group_concat(CASE result WHEN 'won' THEN time END),
        min(CASE WHEN may_be_best THEN time END),
        max(CASE WHEN may_be_best THEN 1000.0 * bbbv / time END),
        max(CASE WHEN may_be_best THEN 1.0 * bbbv / clicks END)
    FROM games INDEXED BY games_by_board WHERE {MATCHES_KIND}"""
_EARLY_GAMES = 5
_BEST_GAMES = 10


class Best(StrEnum):
    """A statistic in which a win can be a personal best."""

    TIME = auto()
    SPEED = auto()
    IOE = auto()


class BoardStatistics(NamedTuple):
    """One player's statistics on one kind of board."""

    board: Board
    no_guess: bool
    guessing: Guessing
    player: str
    games: int
    assisted: int
    streak: int
    best_streak: int
    times: list[int]
    """The times of the wins in milliseconds, oldest first."""
    best_time: int | None
    best_speed: float | None
    best_ioe: float | None

    @property
    def won(self) -> int:
        return len(self.times)

    @property
    def median_time(self) -> float | None:
        return _median(self.times)


class HistoryComparison(NamedTuple):
    """How a finished game compares with the player's other games on the same kind of board."""

    bests: list[Best]
    """The personal bests that the game has set."""
    best_time: int | None
    """The best time among the other wins."""
    median_time: float | None
    """The median time of the other wins."""
    is_early: bool
    """True if the history holds only a few games so far."""
    daily_streak: int


class TopicStatistics(NamedTuple):
    """Statistics of the answers to the drills of one pattern."""

    topic: str
    answers: int
    solved: int
    mean_time: float | None
    """The mean time of the right answers, in milliseconds."""
    last_date: int
    """The date of the latest answer, or 0 if no answer has a date."""


class Records(NamedTuple):
    """The records on one kind of board that `BoardStatistics` does not include."""

    best_hundred: int
    """The most wins in 100 consecutive games, or in all games if there are fewer than 100."""
    games: int
    no_flag_time: int | None
    no_flag_speed: float | None


class BestGame(NamedTuple):
    """A win that counts for the records. Its time and its date are in milliseconds."""

    id: str
    time: int
    date: int


class Statistics(NamedTuple):
    """The statistics of a whole history."""

    results: dict[Result, int]
    """How many of the games played here, on any board, had each result."""
    boards: list[BoardStatistics]
    imported: list[BoardStatistics]
    daily_streak: int
    best_daily_streak: int
    topics: list[TopicStatistics]
    scores: list[Score]

    def total(self, *results: Result) -> int:
        """Return the number of games played here that had any of these results."""
        return sum(self.results[result] for result in results)

    @property
    def finished(self) -> int:
        return self.total(Result.WON, Result.ASSISTED, Result.LOST)


def gather(db: sqlite3.Connection, today: date) -> Statistics:
    """Compute the statistics of the whole history."""
    totals = dict.fromkeys(_LETTERS, 0)
    tables: dict[str, list[BoardStatistics]] = {Origin.DEALT: [], Origin.IMPORTED: []}
    for kind in distinct_kinds(db):
        origin, player, width, height, mines, no_guess, guessing = kind
        if not isinstance(player, str) or origin not in list(Origin):
            raise DamagedDatabase
        letters, times, best_time, best_speed, best_ioe = db.execute(_STATISTICS_QUERY, kind).fetchone()
        if not letters:
            continue
        if origin != Origin.IMPORTED:
            for result, letter in _LETTERS.items():
                totals[result] += letters.count(letter)
        if origin in tables:
            # A loss or an abandoned game ends a streak. An assisted win neither ends nor extends it.
            streaks = [len(wins) for wins in re.split("[LX]", letters.replace("A", ""))]
            tables[origin].append(
                BoardStatistics(
                    board=Board(width, height, mines),
                    no_guess=bool(no_guess),
                    guessing=Guessing(guessing),
                    player=player,
                    games=len(letters),
                    assisted=letters.count("A"),
                    streak=streaks[-1],
                    best_streak=max(streaks),
                    times=_parse_times(times),
                    best_time=best_time,
                    best_speed=best_speed,
                    best_ioe=best_ioe,
                )
            )
    for table in tables.values():
        table.sort(key=lambda row: (row.player, not row.board.level, row.board.cells, row.board.mines))
    return Statistics(
        totals,
        tables[Origin.DEALT],
        tables[Origin.IMPORTED],
        *daily_streaks(db, today),
        drilled_topics(db),
        list(races.scores(races.results(db)).values()),
    )


def drilled_topics(db: sqlite3.Connection) -> list[TopicStatistics]:
    """Return the statistics of each drilled topic, in the order in which they were first answered."""
    topics = db.execute(
        "SELECT topic, count(*), sum(solved), avg(CASE WHEN solved THEN time END), "
        f"max(CASE WHEN date BETWEEN 0 AND {LAST_DATE} THEN date ELSE 0 END) FROM answers "
        "WHERE typeof(topic) = 'text' AND solved IN (0, 1) AND typeof(time) = 'integer' "
        "GROUP BY topic ORDER BY min(rowid)"
    )
    return [TopicStatistics(*row) for row in topics]


def records(db: sqlite3.Connection, kind: Kind) -> Records:
    """Return the player's records on randomly dealt boards of one kind."""
    own = Origin.DEALT, "", *kind.columns
    letters = db.execute(_STATISTICS_QUERY, own).fetchone()[0] or ""
    # wins_before[n] is the number of wins among the first n games.
    wins_before = list(accumulate((letter == "W" for letter in letters), initial=0))
    best_hundred = max(map(sub, wins_before[100:], wins_before), default=wins_before[-1])
    query = (
        "SELECT min(time), max(1000.0 * bbbv / time) FROM "
        f"games WHERE {MATCHES_KIND} AND may_be_best AND no_flag = 1"
    )
    return Records(best_hundred, len(letters), *db.execute(query, own).fetchone())


def best_games(db: sqlite3.Connection, kind: Kind) -> list[BestGame]:
    """Return the games with the best times on randomly dealt boards of one kind, the quickest first."""
    query = (
        f"SELECT number FROM games INDEXED BY games_by_board WHERE {MATCHES_KIND} AND may_be_best "
        f"ORDER BY time, play_order LIMIT {_BEST_GAMES}"
    )
    return [
        _best_game(db, number)
        for (number,) in db.execute(query, (Origin.DEALT, "", *kind.columns)).fetchall()
    ]


def record_history(db: sqlite3.Connection, kind: Kind) -> list[BestGame]:
    """Return each game that beat all the earlier times on randomly dealt boards of one kind, oldest first."""
    query = f"SELECT number, time FROM games INDEXED BY games_by_board WHERE {MATCHES_KIND} AND may_be_best"
    history: list[BestGame] = []
    for number, time in db.execute(
        f"{query} ORDER BY play_order", (Origin.DEALT, "", *kind.columns)
    ).fetchall():
        if not history or time < history[-1].time:
            history.append(_best_game(db, number))
    return history


def _best_game(db: sqlite3.Connection, number: int) -> BestGame:
    row = db.execute(
        f"SELECT id, time, date FROM games WHERE number = ? AND {VALID_ROW}", (number,)
    ).fetchone()
    if row is None:
        raise DamagedDatabase
    return BestGame._make(row)


def distinct_kinds(db: sqlite3.Connection) -> Iterator[tuple[str, str, int, int, int, int, str]]:
    """Yield each stored combination of origin, player and kind, as parameters for MATCHES_KIND.

    This skips through the index from one combination to the next. GROUP BY would visit every game.
    """
    columns = "origin, player, width, height, mines, no_guess, guessing"
    next_kind = (
        f"SELECT {columns} FROM games WHERE ({columns}) >= (?, ?, ?, ?, ?, ?, ?) ORDER BY {columns} LIMIT 1"
    )
    kind = ("", "", 0, 0, 0, 0, "")
    # Appending a space gives a key that sorts just after the current kind.
    while found := db.execute(next_kind, (*kind[:6], kind[6] + " ")).fetchone():
        # A name that is not valid UTF-8 changes when it is decoded, so the same row would be found forever.
        if found == kind:
            raise DamagedDatabase
        kind = found
        yield kind


def daily_streaks(db: sqlite3.Connection, today: date) -> tuple[int, int]:
    """Return the current and the longest daily streak.

    A streak counts consecutive days on which the first attempt at a daily board, at any level, was won
    without help.
    """
    tries = db.execute(
        "SELECT label, mines, result FROM games WHERE origin = ? AND result != ? "
        "ORDER BY +play_order DESC, number DESC",
        (Origin.DAILY, Result.READY),
    )
    first_results = {(label, mines): result for label, mines, result in tries}
    won = {label for (label, _), result in first_results.items() if result == Result.WON}
    streak_ending_on: dict[str, int] = {}
    for label in sorted(won):
        try:
            day_before = date.fromisoformat(label) - timedelta(1)
        except (ValueError, OverflowError):
            continue
        streak_ending_on[label] = streak_ending_on.get(str(day_before), 0) + 1
    current = streak_ending_on.get(str(today)) or streak_ending_on.get(str(today - timedelta(1)), 0)
    return current, max(streak_ending_on.values(), default=0)


def history_comparison(db: sqlite3.Connection, game: Summary, today: date) -> HistoryComparison:
    """Compare a game with the randomly dealt games of its kind, whatever its own origin is."""
    others = "AND number IS NOT (SELECT number FROM games WHERE id = ?)"
    kind = Origin.DEALT, game.player, *game.kind.columns
    _, times, time, speed, ioe = db.execute(f"{_STATISTICS_QUERY} {others}", (*kind, game.id)).fetchone()
    bests = []
    if game.origin == Origin.DEALT and game.may_be_best:
        beaten = {
            Best.TIME: time is None or game.time < time,
            Best.SPEED: speed is not None and 1000 * game.bbbv / game.time > speed,
            Best.IOE: ioe is not None and game.bbbv / game.clicks > ioe,
        }
        bests = [name for name, better in beaten.items() if better]
    played = db.execute(f"SELECT 1 FROM games WHERE result != ? LIMIT {_EARLY_GAMES + 1}", (Result.READY,))
    return HistoryComparison(
        bests,
        time,
        _median(_parse_times(times)),
        len(played.fetchall()) <= _EARLY_GAMES,
        daily_streaks(db, today)[0] if game.origin == Origin.DAILY else 0,
    )


def _parse_times(joined: str | None) -> list[int]:
    """Split the comma-separated times that SQLite returns."""
    times: list[int] = json.loads(f"[{joined or ''}]")
    return times


def _median(times: list[int]) -> float | None:
    return median(times) if times else None
