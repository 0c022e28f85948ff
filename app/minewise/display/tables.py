"""Formatting games and statistics as table rows."""

from __future__ import annotations

from minewise.coach.words import guessing_name
from minewise.display.columns import Row
from minewise.engine.board import Board
from minewise.engine.record import Origin
from minewise.storage.dates import local_time
from minewise.storage.game_list import Order
from minewise.storage.games import Result, Summary
from minewise.storage.races import RaceResult, scores
from minewise.storage.statistics import BestGame, BoardStatistics, Statistics, TopicStatistics

ORDER_HEADINGS = dict(
    zip(Order, ("Date", "Board", "Result", "Time", "Solved\n3BV", "3BV/s", "IOE"), strict=True)
)
"""The heading of the column that each sort order applies to."""


def game_row(game: Summary, *, in_play: bool = False, races: str = "") -> Row:
    """Return a game's row in the history. `in_play` means that the game can still be continued.

    `races` describes the races that the game ran.
    """
    notes = [races, guessing_name(game.guessing)]
    if in_play and game.result == Result.LOST:
        notes.append("played on")
    if game.origin == Origin.IMPORTED:
        notes += [game.player or "imported", game.label]
    elif game.origin != Origin.DEALT and not races:
        notes.append(game.origin)
    if game.no_guess and game.origin != Origin.DAILY:
        notes.append("no-guess")
    if game.result == Result.WON and game.time and not game.may_be_best:
        notes.append("resumed")
    elif game.result == Result.WON and game.paused:
        notes.append("paused")
    if game.result == Result.WON and game.no_flag == 1:
        notes.append("no flags")
    measured = game.result != Result.UNFINISHED
    return {
        "Date": f"{local_time(game.date):%Y-%m-%d %H:%M}" if game.date else "-",
        "Board": game.board.name,
        "Result": game.result,
        "Time": f"{game.time / 1000:.2f}",
        "Solved\n3BV": str(game.bbbv) if measured else "-",
        "3BV/s": f"{game.bbbv * 1000 / game.time:.2f}" if measured and game.time else "-",
        "IOE": f"{game.bbbv / game.clicks:.2f}" if measured and game.clicks else "-",
        "Notes": ", ".join(filter(None, notes)),
    }


def describe_races(results: list[RaceResult]) -> dict[str, str]:
    """Return a note for each game that ran a race, by its id: the result, and the score."""
    totals = scores(results)
    notes: dict[str, list[str]] = {}
    for game_id, name, standing in results:
        verb = ("drew with", "beat", "lost to")[standing]
        notes.setdefault(game_id, []).append(f"{verb} {name} ({totals[name].won}-{totals[name].lost})")
    return {game_id: ", ".join(parts) for game_id, parts in notes.items()}


def best_game_rows(games: list[BestGame]) -> list[Row]:
    """Return the rows of a table of best times."""
    return [
        {"Rank": str(rank), "Time": f"{game.time / 1000:.3f}", "Played": describe_date(game.date)}
        for rank, game in enumerate(games, 1)
    ]


def describe_date(date: int) -> str:
    return f"{local_time(date):%Y-%m-%d}" if date else "-"


def kind_name(board: Board, no_guess: bool, guessing: str) -> str:
    """Return the name of a kind of game, such as "Expert no-guess strict"."""
    return " ".join(filter(None, [board.name, "no-guess" if no_guess else "", guessing_name(guessing)]))


def statistics_headline(statistics: Statistics) -> str:
    """Return a one-line summary of all games and of the daily streak."""
    return (
        f"{statistics.finished} finished, {statistics.total(Result.WON)} won, "
        f"{statistics.total(Result.ABANDONED)} abandoned. "
        f"Daily streak {statistics.daily_streak}, best {statistics.best_daily_streak}."
    )


def statistics_tables(statistics: Statistics) -> dict[str, list[Row]]:
    """Return the rows of the Boards, Rivals, Imported and Drills tables, keyed by title."""
    imported = [{"Player": stats.player or "-"} | _board_row(stats) for stats in statistics.imported]
    return {
        "Boards": [_board_row(stats) for stats in statistics.boards],
        "Rivals": [
            {"Rival": name, "You won": str(won), "They won": str(lost), "Draws": str(drawn)}
            for name, won, lost, drawn in statistics.scores
        ],
        "Imported": [
            {name: row[name] for name in row if name not in ("Assisted", "Streak\nnow/best")}
            for row in imported
        ],
        "Drills": [_topic_row(stats) for stats in statistics.topics],
    }


def _board_row(stats: BoardStatistics) -> Row:
    def formatted(value: float | None, scale: int = 1) -> str:
        return "-" if value is None else f"{value / scale:.2f}"

    return {
        "Board": kind_name(stats.board, stats.no_guess, stats.guessing),
        "Games": str(stats.games),
        "Won": str(stats.won),
        "Win\nrate": f"{stats.won / stats.games:.0%}",
        "Assisted": str(stats.assisted),
        "Streak\nnow/best": f"{stats.streak}/{stats.best_streak}",
        "Best\ntime": formatted(stats.best_time, 1000),
        "Median\ntime": formatted(stats.median_time, 1000),
        "Best\n3BV/s": formatted(stats.best_speed),
        "Best\nIOE": formatted(stats.best_ioe),
    }


def _topic_row(stats: TopicStatistics) -> Row:
    return {
        "Pattern": stats.topic,
        "Tries": str(stats.answers),
        "Right": f"{stats.solved / stats.answers:.0%}",
        "Mean\ntime": "-" if stats.mean_time is None else f"{stats.mean_time / 1000:.1f}",
    }


def describe_wins(games: list[Summary]) -> str:
    """Return a phrase such as "2 of 5 won", or "" if there are no games."""
    wins = sum(game.result == Result.WON for game in games)
    return f"{wins} of {len(games)} won" if games else ""
