"""`minewise progress`."""

from __future__ import annotations

import shlex
from contextlib import closing
from dataclasses import asdict

import click

from minewise.cli.board_options import BoardOptions, board_options
from minewise.cli.output import (
    console,
    json_option,
    print_json,
    print_message,
    report_storage_event,
)
from minewise.cli.progress_bar import progress_bar
from minewise.coach.comment import Cause
from minewise.coach.words import counted
from minewise.display.tables import kind_name
from minewise.engine.errors import MinewiseError
from minewise.engine.record import Origin
from minewise.features.progress import progress_text
from minewise.features.progress.charts import Line
from minewise.features.progress.findings import Progress
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.session.new_game import usual_board
from minewise.storage.folder import data_folder
from minewise.storage.games import Kind
from minewise.storage.settings import Settings
from minewise.storage.store import Store

_MOST_GAMES = 10**9


@click.command("progress")
@board_options
@click.option("--player", metavar="NAME", help="Take the imported games of this name in place of your own.")
@click.option(
    "--last", type=click.IntRange(1), default=100, metavar="N", help="How many games; by default 100."
)
@json_option
def command(options: BoardOptions, player: str | None, last: int, as_json: bool) -> None:
    """Say what to work on, why you lose and where your time goes.

    Without board options it takes the kind of board that was played last. Of those options, only the
    size, --guessing and whether the board is no-guess make a difference.

    \b
    Examples:
      minewise progress
      minewise progress --level expert --guessing fair --last 50 --json
    """
    with closing(Store(data_folder(), report_storage_event, only_reads=True)) as store:
        report = ProgressReport(store, _select(store, options, player, min(last, _MOST_GAMES)))
        with progress_bar("Analysing", len(report.missing), shown=bool(report.missing)) as advance:
            for _ in report.catch_up():
                advance()
        if player is None and not report.progress.games and store.imported_players():
            print_message("Imported games count only under their player's name: add --player NAME.")
    (_print_json if as_json else _print_report)(report.selection.kind, report.progress)


def _select(store: Store, options: BoardOptions, player: str | None, last: int) -> Selection:
    settings = store.load_settings()[0]
    sources = own_sources(settings.imported_as)
    if player is not None:
        if player not in (players := store.imported_players()):
            known = (
                f"the names are {', '.join(map(repr, players[:20]))}" if players else "none has been imported"
            )
            raise MinewiseError(f"no imported game is by {player!r}: {known}")
        sources = [(Origin.IMPORTED, player)]
    kind = next(iter(store.kinds_played(sources)), Kind.of(usual_board(settings)))
    if options.given:
        kind = Kind.of(options.record(Settings(board=kind.board, guessing=kind.guessing)))
    return Selection(kind, sources, last)


def _print_json(kind: Kind, found: Progress) -> None:
    print_json(
        {
            **asdict(kind.board),
            "no_guess": kind.no_guess,
            "guessing": kind.guessing,
            "games": len(found.games),
            "won": len(found.wins),
            "losses": {cause: found.losses[cause] for cause in Cause},
            "patterns": [
                {
                    "pattern": topic,
                    "moves": pace.moves,
                    "time": round(pace.mean) / 1000,
                    "lost": round(found.time_lost.get(topic, 0)) / 1000,
                }
                for topic, pace in sorted(
                    found.paces.items(), key=lambda one: -found.time_lost.get(one[0], 0)
                )
            ],
            "advice": [
                {"about": one.about, "text": one.text, "cost": one.cost, "drill": one.drill}
                for one in found.findings
            ],
        }
    )


def _print_report(kind: Kind, found: Progress) -> None:
    out = console()
    out.print(f"{kind_name(*kind)}, {counted(len(found.games), 'game')}", style="bold")
    advice = [
        Line(line)
        for number, one in enumerate(found.findings, 1)
        for line in (
            f"{number}. {one.name.capitalize()}: {one.cost}",
            f"   {one.text}",
            f"   minewise drill --pattern {shlex.quote(one.drill)}",
        )
    ]
    sections = {"What should I work on?": advice or [Line(progress_text.without_findings(found))]}
    if found.games:
        sections |= {
            "Why do I lose?": progress_text.losses(found),
            "Where does my time go?": progress_text.time_spent(found),
        }
    if found.is_enough:
        sections["Am I improving?"] = progress_text.then_and_now(found)
    for title, lines in sections.items():
        out.print(f"\n{title}", style="bold")
        for label, value, _ in lines:
            out.print(f"  {label:<26}{value:>8}" if value else label)
