"""The `minewise review` command, which grades the moves of recorded games."""

from __future__ import annotations

import click
from rich.table import Table

from minewise.cli.output import console, for_each_file, json_option, print_json
from minewise.coach.comment import advice
from minewise.coach.grading import Grade
from minewise.coach.review import Review, review
from minewise.coach.verdict import verdict_from_review
from minewise.coach.words import guessing_name
from minewise.engine.game import games_before
from minewise.engine.metrics import count_islands, count_openings
from minewise.formats import files


@click.command("review")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@json_option
def command(sources: tuple[str, ...], as_json: bool) -> None:
    """Show the metrics of games, and grade each move.

    FILE is an export or a replay (RAWVF, AVF, RMV, EVF, MVF). Use - to read stdin.

    \b
    Examples:
      minewise export --game last - | minewise review -
      minewise review --json game.rawvf
    """

    print_review = _print_json if as_json else _print_report

    def review_file(source: str) -> None:
        for entry in files.read_games(source):
            print_review(files.display_name(source), review(entry.record))

    for_each_file(sources, review_file)


def _print_json(name: str, review: Review) -> None:
    record = review.record
    metrics = review.metrics
    place = review.record.board.place
    moves = [
        {
            "cell": place(move.cell),
            "grade": move.judgement.grade,
            "risk": move.judgement.risk,
            "time": move.time / 1000,
            "chord": move.chord,
            "opened": place(move.judgement.target),
            "flag": None if move.judgement.flag is None else place(move.judgement.flag),
            "forgiven": move.forgiven,
            "punished": move.punished,
        }
        for move in review.moves
    ]
    print_json(
        {
            "file": name,
            "player": record.player,
            "mode": record.mode,
            "guessing": record.guessing,
            "rows": record.layout.rows if record.layout else [],
            "outcome": review.outcome,
            "time": metrics.time / 1000,
            "bbbv": metrics.bbbv,
            "solved_bbbv": metrics.solved_bbbv,
            "openings": count_openings(record.layout) if record.layout else 0,
            "islands": count_islands(record.layout) if record.layout else 0,
            "left": metrics.clicks.left,
            "right": metrics.clicks.right,
            "chord": metrics.clicks.chord,
            "zini": review.zini,
            "hzini": review.human_zini,
            "verdict": verdict_from_review(review).text,
            "moves": moves,
        }
    )


def _print_report(name: str, review: Review) -> None:
    record = review.record
    out = console()
    details = [
        record.board.name,
        guessing_name(record.guessing),
        review.outcome,
        f"by {record.player}" if record.player else "",
        record.mode,
    ]
    out.print(f"{name}: {', '.join(filter(None, details))}", style="bold")
    estimate = f"  Estimated time {review.estimated_time:.3f}" if review.estimated_time else ""
    out.print(review.metrics.line + estimate)
    out.print(verdict_from_review(review).text)
    out.print(f"Moves: {review.tally() or 'none'}")
    table = Table.grid(padding=(0, 2))
    notable = [move for move in review.moves if move.judgement.grade not in (Grade.FIRST, Grade.SAFE)]
    for move, game in zip(notable, games_before(record, [move.index for move in notable]), strict=True):
        comment = advice(record, move, view=game.view).text
        style = "yellow" if move.is_mistake else ""
        table.add_row(f"{move.time / 1000:8.2f} s", move.judgement.grade, comment, style=style)
    if table.rows:
        out.print(table)
    out.print(f"{review.describe_pauses} {review.describe_clicks}".strip(), end="\n\n")
