"""`minewise analyze`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from minewise.cli.output import for_each_file, json_option, say
from minewise.engine.board import MAX_SIDE
from minewise.engine.sketch import Side

if TYPE_CHECKING:
    from minewise.engine.sketch import Sketch
    from minewise.solver.solution import Solution


def _sides(context: click.Context, option: click.Parameter, text: str) -> frozenset[Side]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in (*Side, "all"):
            raise click.BadParameter(f"{name!r} is none of {', '.join(Side)} and all")
    return frozenset(side for side in Side if side in names or "all" in names)


@click.command("analyze")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--mines",
    type=click.IntRange(0, MAX_SIDE**2),
    metavar="N",
    help="The whole board's mines, flagged ones included.",
)
@click.option(
    "--cut", default="", callback=_sides, metavar="SIDES", help="Where the board goes on, such as top,left."
)
@click.option("--why", type=(int, int), metavar="ROW COL", help="Explain this cell.")
@json_option
def command(
    sources: tuple[str, ...],
    mines: int | None,
    cut: frozenset[Side],
    why: tuple[int, int] | None,
    as_json: bool,
) -> None:
    """Say what is safe in positions, and why.

    FILE is a position typed with numbers, # for covered and F for a flag; a .mine position; a replay (its
    last position); or a board with a starting cell. - is stdin.

    \b
    Examples:
      minewise analyze position.txt --mines 99
      minewise analyze corner.txt --cut bottom,right --why 2 3
      minewise analyze --json *.mine
    """
    from minewise.cli.analysis_report import print_json_report, print_report
    from minewise.formats import files

    def analyze(source: str) -> None:
        contents = files.read(source, positions=True)
        sketch = contents.need_sketch()
        if contents.note:
            say(f"{contents.note}.")
        sketch = replace(sketch, mines=sketch.mines if mines is None else mines, cut=cut or sketch.cut)
        if why:
            sketch.grid.cell_at(*why)
        solution = _solve(sketch)
        if sketch.cut:
            say("Odds need the whole board, so with a cut edge there are none.")
        elif sketch.mines is None:
            say("This is what the numbers alone prove. Odds need the mine total: give it with --mines.")
            say("The edges count as walls. If the board goes on, name those sides with --cut.")
        cell = solution.view.board.cell_at(*why) if why else None
        (print_json_report if as_json else print_report)(files.shown_name(source), solution, cell)

    for_each_file(sources, analyze)


def _solve(sketch: Sketch) -> Solution:
    from minewise.coach.why import cut_advice
    from minewise.solver.clues import ImpossiblePosition
    from minewise.solver.solution import solve

    try:
        return solve(sketch)
    except ImpossiblePosition as error:
        clause, sides = cut_advice(sketch)
        wanted = ",".join([*(side for side in Side if side in sketch.cut), sides])
        raise ImpossiblePosition(f"{error}; {clause}: try --cut {wanted}" if clause else str(error)) from None
