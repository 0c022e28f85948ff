"""The `minewise progress` command, which reports what the player should work on."""

from __future__ import annotations

import shlex
from contextlib import closing
from dataclasses import asdict
from statistics import median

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
from minewise.coach.race import seconds
from minewise.coach.words import counted
from minewise.display.tables import kind_name
from minewise.engine.errors import MinewiseError
from minewise.engine.record import Origin
from minewise.features.progress import progress_text
from minewise.features.progress.charts import Line
from minewise.features.progress.findings import Progress
from minewise.features.progress.improvement import by_week, describe_improvement
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.features.progress.target import describe_target
from minewise.parallel import cores
from minewise.session.new_game import default_game
from minewise.storage.folder import data_folder
from minewise.storage.games import Kind
from minewise.storage.metrics_cache import Period
from minewise.storage.settings import Settings
from minewise.storage.store import Store

_MAX_GAMES = 10**9


@click.command("progress")
@board_options
@click.option("--player", metavar="NAME", help="Report on this player's imported games instead of your own.")
@click.option(
    "--last", type=click.IntRange(1), default=100, metavar="N", help="Number of recent games (default: 100)."
)
@json_option
def command(options: BoardOptions, player: str | None, last: int, as_json: bool) -> None:
    """Show what to work on, why you lose and where your time goes.

    Without board options, the report covers the kind of board that you played last. Only three things
    about a board matter here: its size, --guessing, and whether it is no-guess.

    \b
    Examples:
      minewise progress
      minewise progress --level expert --guessing fair --last 50 --json
    """
    with closing(Store(data_folder(), report_storage_event, read_only=True)) as store:
        report = ProgressReport(store, _select(store, options, player, min(last, _MAX_GAMES)))
        with progress_bar("Analyzing", len(report.missing), shown=bool(report.missing)) as advance:
            for _ in report.compute_missing_metrics(cores=cores()):
                advance()
        if player is None and not report.progress.games and store.imported_players():
            print_message("Imported games count only under their player's name: add --player NAME.")
        days = store.days_played(report.selection.kind, report.selection.sources)
        best = store.best_games(report.selection.kind) if player is None else []
        target = store.load_settings()[0].targets.get(report.selection.kind.key, 0) if player is None else 0
    if as_json:
        _print_json(report.selection.kind, report.progress, days)
    else:
        near = describe_target(target, best[0].time if best else None, report.progress)
        _print_report(
            report.selection.kind, report.progress, days, f"{seconds(target)}. {near}" if target else ""
        )


def _select(store: Store, options: BoardOptions, player: str | None, last: int) -> Selection:
    """Return the selection of games to report on. By default it is the kind that was played last."""
    settings = store.load_settings()[0]
    sources = own_sources(settings.imported_as)
    if player is not None:
        players = store.imported_players()
        if player not in players:
            known = (
                f"the players are {', '.join(map(repr, players[:20]))}"
                if players
                else "no games have been imported"
            )
            raise MinewiseError(f"no imported games by {player!r}: {known}")
        sources = [(Origin.IMPORTED, player)]
    kind = next(iter(store.kinds_played(sources)), Kind.of(default_game(settings)))
    if options.given:
        kind = Kind.of(options.record(Settings(board=kind.board, guessing=kind.guessing)))
    return Selection(kind, sources, last)


def _print_json(kind: Kind, progress: Progress, days: list[Period]) -> None:
    print_json(
        {
            **asdict(kind.board),
            "no_guess": kind.no_guess,
            "guessing": kind.guessing,
            "games": len(progress.games),
            "won": len(progress.wins),
            "losses": {cause: progress.losses[cause] for cause in Cause},
            "patterns": [
                {
                    "pattern": topic,
                    "moves": pace.moves,
                    "time": round(pace.mean) / 1000,
                    "lost": round(progress.time_lost.get(topic, 0)) / 1000,
                }
                for topic, pace in sorted(
                    progress.paces.items(), key=lambda item: -progress.time_lost.get(item[0], 0)
                )
            ],
            "advice": [
                {"about": finding.about, "text": finding.text, "cost": finding.cost, "drill": finding.drill}
                for finding in progress.findings
            ],
            "weeks": [
                {
                    "start": str(week.start),
                    "games": len(week.results),
                    "won": len(week.times),
                    "median_time": median(week.times) / 1000 if week.times else None,
                }
                for week in by_week(days)
            ],
        }
    )


def _print_report(kind: Kind, progress: Progress, days: list[Period], target: str) -> None:
    out = console()
    out.print(f"{kind_name(*kind)}, {counted(len(progress.games), 'game')}", style="bold")
    advice = [
        Line(line)
        for number, finding in enumerate(progress.findings, 1)
        for line in (
            f"{number}. {finding.name.capitalize()}: {finding.cost}",
            f"   {finding.text}",
            f"   minewise drill --pattern {shlex.quote(finding.drill)}" if finding.drill else "",
        )
        if line
    ]
    sections = {"What should I work on?": advice or [Line(progress_text.without_findings(progress))]}
    if gone := progress_text.describe_gone(progress):
        sections["What should I work on?"].append(Line(gone))
    if target:
        sections["My target"] = [Line(target)]
    if progress.games:
        sections |= {
            "Why do I lose?": progress_text.losses(progress),
            "Where does my time go?": progress_text.time_spent(progress),
        }
        sections["Am I improving?"] = [
            Line(describe_improvement(days)),
            *(progress_text.weeks(by_week(days)) if days else []),
            *progress_text.compare_earlier_and_recent(progress),
        ]
    for title, lines in sections.items():
        out.print(f"\n{title}", style="bold")
        for label, value, _ in lines:
            out.print(f"  {label:<26}{value:>8}" if value else label)
