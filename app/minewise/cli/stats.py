"""The `minewise stats` command, which shows records and recent games."""

from __future__ import annotations

from contextlib import closing
from dataclasses import asdict

import click
from rich.table import Column, Table

from minewise.cli.output import console, json_option, print_json, report_storage_event
from minewise.display.columns import TEXT_COLUMNS
from minewise.display.tables import game_row, statistics_headline, statistics_tables
from minewise.session.new_game import today
from minewise.storage.folder import data_folder
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind, Result, Summary
from minewise.storage.statistics import BoardStatistics, Statistics
from minewise.storage.store import Store

_RECENT_GAMES = 10
_RECENT_COLUMNS = ("Date", "Board", "Result", "Time", "Notes")


@click.command("stats")
@json_option
def command(as_json: bool) -> None:
    """Show your records and your latest games.

    \b
    Examples:
      minewise stats
      minewise stats --json
    """
    with closing(Store(data_folder(), report_storage_event, read_only=True)) as store:
        store.check()
        statistics = store.statistics(today())
        recent = store.page(GameFilter(), _RECENT_GAMES)
        if as_json:
            _print_json(statistics, recent, store)
        else:
            _print_tables(statistics, recent)


def _print_json(statistics: Statistics, recent: list[Summary], store: Store) -> None:
    def seconds(milliseconds: float | None) -> float | None:
        return None if milliseconds is None else milliseconds / 1000

    def board_fields(entry: BoardStatistics) -> dict[str, object]:
        return {
            **asdict(entry.board),
            "no_guess": entry.no_guess,
            "guessing": entry.guessing,
            "games": entry.games,
            "won": entry.won,
            "assisted": entry.assisted,
            "streak": entry.streak,
            "best_streak": entry.best_streak,
            "best_time": seconds(entry.best_time),
            "median_time": seconds(entry.median_time),
            "best_bbbv_per_second": entry.best_speed,
            "best_ioe": entry.best_ioe,
        }

    def best(entry: BoardStatistics) -> list[dict[str, object]]:
        games = store.best_games(Kind(entry.board, entry.no_guess, entry.guessing))
        return [{"id": game.id, "time": seconds(game.time), "date": game.date} for game in games]

    print_json(
        {
            "games": statistics.finished,
            "won": statistics.total(Result.WON),
            "assisted": statistics.total(Result.ASSISTED),
            "abandoned": statistics.total(Result.ABANDONED),
            "daily_streak": statistics.daily_streak,
            "boards": [board_fields(entry) | {"best": best(entry)} for entry in statistics.boards],
            "rivals": [score._asdict() for score in statistics.scores],
            "imported": [{"player": entry.player, **board_fields(entry)} for entry in statistics.imported],
            "drills": [
                {
                    "pattern": entry.topic,
                    "tries": entry.answers,
                    "right": entry.solved,
                    "time": seconds(entry.mean_time),
                }
                for entry in statistics.topics
            ],
            "recent": [{"id": game.id, "result": game.result, "time": seconds(game.time)} for game in recent],
        }
    )


def _print_tables(statistics: Statistics, recent: list[Summary]) -> None:
    out = console()
    out.print(statistics_headline(statistics))
    latest = [{"ID": game.id} | {name: game_row(game)[name] for name in _RECENT_COLUMNS} for game in recent]
    for title, rows in (statistics_tables(statistics) | {"Latest games": latest}).items():
        if rows:
            columns = (
                Column(name, justify="left" if name in TEXT_COLUMNS else "right", overflow="fold")
                for name in rows[0]
            )
            table = Table(*columns, box=None, pad_edge=False, collapse_padding=True, header_style="dim")
            for row in rows:
                table.add_row(*row.values())
            out.print(f"\n{title}", style="bold")
            out.print(table)
