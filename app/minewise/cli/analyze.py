"""`minewise analyze`."""

from __future__ import annotations

from dataclasses import replace

import click

from minewise.cli.analysis_report import print_json_report, print_report
from minewise.cli.output import for_each_file, json_option, print_message
from minewise.coach.why import may_extend_past_edges
from minewise.engine.board import MAX_SIDE
from minewise.engine.partial_position import PartialPosition, Side
from minewise.formats import files
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.solution import Solution, solve


def _sides(context: click.Context, option: click.Parameter, text: str) -> frozenset[Side] | None:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in (*Side, "all", "none"):
            raise click.BadParameter(f"{name!r} is not one of {', '.join(Side)}, all and none")
    if "none" in names and len(set(names)) > 1:
        raise click.BadParameter("none cannot be given together with a side")
    return frozenset(side for side in Side if side in names or "all" in names) if names else None


@click.command("analyze")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--mines",
    type=click.IntRange(0, MAX_SIDE**2),
    metavar="N",
    help="The whole board's mines, flagged ones included. Without --cut, the edges are then walls.",
)
@click.option(
    "--cut",
    default="",
    callback=_sides,
    metavar="SIDES",
    help="Where the board goes on: sides such as top,left, or all, or none. The other edges are walls.",
)
@click.option("--why", type=(int, int), metavar="ROW COL", help="Explain this cell.")
@json_option
def command(
    sources: tuple[str, ...],
    mines: int | None,
    cut: frozenset[Side] | None,
    why: tuple[int, int] | None,
    as_json: bool,
) -> None:
    """Say what is safe in positions, and why.

    FILE is a position typed with numbers, # for covered and F for a flag; a .mine position; a replay (its
    last position); or a board with a starting cell. - is stdin.

    Unless the edges are known to be walls, "safe" holds whether or not the board goes on.

    \b
    Examples:
      minewise analyze position.txt --mines 99
      minewise analyze corner.txt --cut bottom,right --why 2 3
      minewise analyze --json *.mine
    """

    def analyze(source: str) -> None:
        contents = files.read(source, positions=True)
        partial_position = contents.require_position()
        if contents.note:
            print_message(f"{contents.note}.")
        partial_position = _with_options(partial_position, mines, cut)
        if why:
            partial_position.grid.cell_at(*why)
        solution = _solve(partial_position)
        if partial_position.maybe_walls:
            print_message(
                "The board may go on past these edges. If it ends there, add --cut none, "
                "or --mines with its total for the odds too."
            )
        elif partial_position.cut:
            print_message("Odds need the whole board, so with a cut edge there are none.")
        elif partial_position.mines is None:
            print_message(
                "This is what the numbers alone prove. Odds need the mine total: give it with --mines."
            )
        cell = solution.view.board.cell_at(*why) if why else None
        (print_json_report if as_json else print_report)(files.shown_name(source), solution, cell)

    for_each_file(sources, analyze)


def _with_options(
    partial_position: PartialPosition, mines: int | None, cut: frozenset[Side] | None
) -> PartialPosition:
    if mines is not None:
        partial_position = replace(partial_position.with_walls(), mines=mines)
    return partial_position if cut is None else partial_position.with_cut(cut)


def _solve(partial_position: PartialPosition) -> Solution:
    try:
        return solve(partial_position)
    except ImpossiblePosition as error:
        advice = (
            "; if it is only part of a board, try --cut all"
            if may_extend_past_edges(partial_position)
            else ""
        )
        raise ImpossiblePosition(f"{error}{advice}") from None
