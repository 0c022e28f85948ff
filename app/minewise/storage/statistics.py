"""Statistics, by the rules in docs/history.md."""

from __future__ import annotations

import sqlite3
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median

from minewise.engine.board import Board
from minewise.engine.record import Origin
from minewise.storage.games import Result, Summary

WORD_COLUMNS = frozenset({"ID", "Board", "Player", "Pattern", "Date", "Result", "Notes"})
"""The other columns of a table hold figures, and are set to the right."""

_PLAYED = "result IN ('won', 'assisted', 'lost', 'abandoned')"
_KIND = "origin = ? AND player = ? AND width = ? AND height = ? AND mines = ? AND no_guess = ?"


@dataclass(frozen=True)
class BoardStatistics:
    board: Board
    no_guess: bool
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
        return median(self.times) if self.times else None

    @property
    def name(self) -> str:
        return f"{self.board.name} no-guess" if self.no_guess else self.board.name

    def figures(self) -> dict[str, str]:
        """The cells of its row in a table, by heading."""

        def shown(value: float | None, scale: int = 1) -> str:
            return "-" if value is None else f"{value / scale:.2f}"

        return {
            "Board": self.name,
            "Games": str(self.games),
            "Won": str(self.won),
            "Rate": f"{self.won / self.games:.0%}",
            "Assisted": str(self.assisted),
            "Streak": f"{self.streak}/{self.best_streak}",
            "Best": shown(self.best_time, 1000),
            "Median": shown(self.median_time, 1000),
            "3BV/s": shown(self.best_speed),
            "IOE": shown(self.best_ioe),
        }


@dataclass(frozen=True)
class TopicStatistics:
    topic: str
    answers: int
    solved: int
    mean_time: float | None
    """Of the right answers, in milliseconds."""

    def figures(self) -> dict[str, str]:
        return {
            "Pattern": self.topic,
            "Tries": str(self.answers),
            "Right": f"{self.solved / self.answers:.0%}",
            "Seconds": "-" if self.mean_time is None else f"{self.mean_time / 1000:.1f}",
        }


@dataclass(frozen=True)
class Statistics:
    results: dict[str, int]
    """How many of the games played here, on any board, had each result."""
    boards: list[BoardStatistics]
    imported: list[BoardStatistics]
    daily_streak: int
    best_daily_streak: int
    topics: list[TopicStatistics]

    def total(self, *results: Result) -> int:
        return sum(self.results.get(result, 0) for result in results)

    @property
    def finished(self) -> int:
        return self.total(Result.WON, Result.ASSISTED, Result.LOST)

    def tables(self) -> dict[str, list[dict[str, str]]]:
        imported = [{"Player": one.player or "-"} | one.figures() for one in self.imported]
        return {
            "Boards": [one.figures() for one in self.boards],
            "Imported": [
                {name: row[name] for name in row if name not in ("Assisted", "Streak")} for row in imported
            ],
            "Drills": [one.figures() for one in self.topics],
        }

    @property
    def headline(self) -> str:
        return (
            f"Finished: {self.finished}   Won: {self.total(Result.WON)}   "
            f"Abandoned: {self.total(Result.ABANDONED)}   "
            f"Daily streak: {self.daily_streak} (best {self.best_daily_streak})"
        )


def gather(db: sqlite3.Connection, today: date) -> Statistics:
    results = tuple(Result)
    counts = ", ".join(f"count(*) FILTER (WHERE result = '{result}')" for result in results)
    totals = db.execute(f"SELECT {counts} FROM games WHERE origin != ?", (Origin.IMPORTED,)).fetchone()
    topics = db.execute(
        "SELECT topic, count(*), sum(solved), avg(time) FILTER (WHERE solved) FROM answers "
        "GROUP BY topic ORDER BY min(rowid)"
    )
    return Statistics(
        dict(zip(results, totals, strict=True)),
        _by_board(db, Origin.DEALT),
        _by_board(db, Origin.IMPORTED),
        *_daily_streaks(db, today),
        [TopicStatistics(*row) for row in topics],
    )


def _by_board(db: sqlite3.Connection, origin: Origin) -> list[BoardStatistics]:
    # The index hands each group its games oldest first, and SQLite joins them far faster than Python could.
    rows = db.execute(
        f"""SELECT player, width, height, mines, no_guess,
            group_concat(CASE result WHEN 'won' THEN 'W' WHEN 'assisted' THEN 'A' ELSE 'L' END, ''),
            group_concat(time) FILTER (WHERE result = 'won'),
            min(time) FILTER (WHERE may_be_best),
            max(1000.0 * bbbv / time) FILTER (WHERE may_be_best),
            max(1.0 * bbbv / clicks) FILTER (WHERE may_be_best)
        FROM games INDEXED BY games_by_board WHERE origin = ? AND {_PLAYED}
        GROUP BY player, width, height, mines, no_guess""",
        (origin,),
    )
    found = []
    for player, width, height, mines, no_guess, results, times, *bests in rows:
        runs = results.replace("A", "").split("L")
        streaks = len(runs[-1]), max(map(len, runs))
        won = list(map(int, times.split(","))) if times else []
        board = Board(width, height, mines)
        found.append(
            BoardStatistics(
                board, bool(no_guess), player, len(results), results.count("A"), *streaks, won, *bests
            )
        )
    return sorted(found, key=lambda one: (one.player, not one.board.level, one.board.cells, one.board.mines))


def _daily_streaks(db: sqlite3.Connection, today: date) -> tuple[int, int]:
    """Days in a row on which a first try, at any level, was won without help."""
    first_tries = db.execute(
        "SELECT label, result, min(date) FROM games WHERE origin = ? AND result != ? GROUP BY label, mines",
        (Origin.DAILY, Result.READY),
    )
    won = {label for label, result, _ in first_tries if result == Result.WON}
    run_until: dict[str, int] = {}
    for label in sorted(won):
        try:
            run_until[label] = run_until.get(str(date.fromisoformat(label) - timedelta(1)), 0) + 1
        except (ValueError, OverflowError):
            continue
    current = run_until.get(str(today)) or run_until.get(str(today - timedelta(1)), 0)
    return current, max(run_until.values(), default=0)


def new_bests(db: sqlite3.Connection, game: Summary) -> list[str]:
    """The personal bests that a game has just set."""
    if game.origin != Origin.DEALT or not game.may_be_best:
        return []
    time, speed, ioe = db.execute(
        f"SELECT min(time), max(1.0 * bbbv / time), max(1.0 * bbbv / clicks) FROM games "
        f"WHERE {_KIND} AND may_be_best AND number IS NOT (SELECT number FROM games WHERE id = ?)",
        (game.origin, game.player, game.width, game.height, game.mines, game.no_guess, game.id),
    ).fetchone()
    if time is None:
        return ["time"]
    beaten = {
        "time": game.time < time,
        "3BV/s": game.bbbv / game.time > speed,
        "IOE": game.bbbv / game.clicks > ioe,
    }
    return [name for name, better in beaten.items() if better]
