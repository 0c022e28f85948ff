"""`minewise stats`."""

from __future__ import annotations

from contextlib import closing
from dataclasses import asdict

import click
from rich.table import Column, Table

from minewise.cli.output import console, json_option, print_json, report_storage_event
from minewise.display.columns import WORD_COLUMNS
from minewise.display.tables import game_row, statistics_headline, statistics_tables
from minewise.session.new_game import today
from minewise.storage.folder import data_folder
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Result, Summary
from minewise.storage.statistics import BoardStatistics, Statistics
from minewise.storage.store import Store

_RECENT = 10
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
    with closing(Store(data_folder(), report_storage_event, only_reads=True)) as store:
        store.check()
        found = store.statistics(today())
        recent = store.page(GameFilter(), _RECENT)
    (_print_json if as_json else _print_tables)(found, recent)


def _print_json(found: Statistics, recent: list[Summary]) -> None:
    def seconds(time: float | None) -> float | None:
        return None if time is None else time / 1000

    def board(one: BoardStatistics) -> dict[str, object]:
        return {
            **asdict(one.board),
            "no_guess": one.no_guess,
            "guessing": one.guessing,
            "games": one.games,
            "won": one.won,
            "assisted": one.assisted,
            "streak": one.streak,
            "best_streak": one.best_streak,
            "best_time": seconds(one.best_time),
            "median_time": seconds(one.median_time),
            "best_bbbv_per_second": one.best_speed,
            "best_ioe": one.best_ioe,
        }

    print_json(
        {
            "games": found.finished,
            "won": found.total(Result.WON),
            "assisted": found.total(Result.ASSISTED),
            "abandoned": found.total(Result.ABANDONED),
            "daily_streak": found.daily_streak,
            "boards": list(map(board, found.boards)),
            "imported": [{"player": one.player, **board(one)} for one in found.imported],
            "drills": [
                {
                    "pattern": one.topic,
                    "tries": one.answers,
                    "right": one.solved,
                    "time": seconds(one.mean_time),
                }
                for one in found.topics
            ],
            "recent": [{"id": game.id, "result": game.result, "time": seconds(game.time)} for game in recent],
        }
    )


def _print_tables(found: Statistics, recent: list[Summary]) -> None:
    out = console()
    out.print(statistics_headline(found))
    latest = [{"ID": game.id} | {name: game_row(game)[name] for name in _RECENT_COLUMNS} for game in recent]
    for title, rows in (statistics_tables(found) | {"Latest games": latest}).items():
        if rows:
            columns = (
                Column(name, justify="left" if name in WORD_COLUMNS else "right", overflow="fold")
                for name in rows[0]
            )
            table = Table(*columns, box=None, pad_edge=False, collapse_padding=True, header_style="dim")
            for row in rows:
                table.add_row(*row.values())
            out.print(f"\n{title}", style="bold")
            out.print(table)
