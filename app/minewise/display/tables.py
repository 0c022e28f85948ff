"""Games and statistics as rows of text, each cell under its heading."""

from __future__ import annotations

from datetime import datetime

from minewise.coach.words import guessing_name
from minewise.display.columns import Row
from minewise.engine.board import Board
from minewise.engine.record import Origin
from minewise.storage.game_list import Order
from minewise.storage.games import Result, Summary
from minewise.storage.statistics import BoardStatistics, Statistics, TopicStatistics

ORDER_HEADINGS = dict(
    zip(Order, ("Date", "Board", "Result", "Time", "Solved\n3BV", "3BV/s", "IOE"), strict=True)
)


def game_row(game: Summary, *, in_play: bool = False) -> Row:
    notes = [guessing_name(game.guessing)]
    if in_play and game.result == Result.LOST:
        notes.append("played on")
    if game.origin == Origin.IMPORTED:
        notes += [game.player or "imported", game.label]
    elif game.origin != Origin.DEALT:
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
        "Date": f"{datetime.fromtimestamp(game.date / 1000):%Y-%m-%d %H:%M}" if game.date else "-",
        "Board": game.board.name,
        "Result": game.result,
        "Time": f"{game.time / 1000:.2f}",
        "Solved\n3BV": str(game.bbbv) if measured else "-",
        "3BV/s": f"{game.bbbv * 1000 / game.time:.2f}" if measured and game.time else "-",
        "IOE": f"{game.bbbv / game.clicks:.2f}" if measured and game.clicks else "-",
        "Notes": ", ".join(filter(None, notes)),
    }


def kind_name(board: Board, no_guess: bool, guessing: str) -> str:
    """Such as "Expert no-guess strict"."""
    return " ".join(filter(None, [board.name, "no-guess" if no_guess else "", guessing_name(guessing)]))


def statistics_headline(found: Statistics) -> str:
    return (
        f"{found.finished} finished, {found.total(Result.WON)} won, "
        f"{found.total(Result.ABANDONED)} abandoned. "
        f"Daily streak {found.daily_streak}, best {found.best_daily_streak}."
    )


def statistics_tables(found: Statistics) -> dict[str, list[Row]]:
    """Three tables, by title."""
    imported = [{"Player": one.player or "-"} | _board_row(one) for one in found.imported]
    return {
        "Boards": [_board_row(one) for one in found.boards],
        "Imported": [
            {name: row[name] for name in row if name not in ("Assisted", "Streak\nnow/best")}
            for row in imported
        ],
        "Drills": [_topic_row(one) for one in found.topics],
    }


def _board_row(one: BoardStatistics) -> Row:
    def shown(value: float | None, scale: int = 1) -> str:
        return "-" if value is None else f"{value / scale:.2f}"

    return {
        "Board": kind_name(one.board, one.no_guess, one.guessing),
        "Games": str(one.games),
        "Won": str(one.won),
        "Win\nrate": f"{one.won / one.games:.0%}",
        "Assisted": str(one.assisted),
        "Streak\nnow/best": f"{one.streak}/{one.best_streak}",
        "Best\ntime": shown(one.best_time, 1000),
        "Median\ntime": shown(one.median_time, 1000),
        "Best\n3BV/s": shown(one.best_speed),
        "Best\nIOE": shown(one.best_ioe),
    }


def _topic_row(one: TopicStatistics) -> Row:
    return {
        "Pattern": one.topic,
        "Tries": str(one.answers),
        "Right": f"{one.solved / one.answers:.0%}",
        "Mean\ntime": "-" if one.mean_time is None else f"{one.mean_time / 1000:.1f}",
    }


def describe_wins(games: list[Summary]) -> str:
    return f"{sum(game.result == Result.WON for game in games)} of {len(games)} won" if games else ""
