"""The `minewise analyze` command, which explains what can be proved in a position."""

from __future__ import annotations

import click

from minewise.cli.analysis_report import print_json_report, print_report
from minewise.cli.output import for_each_file, json_option, print_message
from minewise.coach.why import may_extend_past_edges
from minewise.coach.words import counted
from minewise.engine.board import MAX_SIDE
from minewise.engine.partial_position import PartialPosition, Side
from minewise.formats import files
from minewise.formats.errors import FormatError
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.solution import Solution, solve


def _parse_sides(context: click.Context, option: click.Parameter, text: str) -> frozenset[Side] | None:
    """Convert the value of --cut to a set of sides. Return None if the option was not given."""
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in (*Side, "all", "none"):
            raise click.BadParameter(f"{name!r} is not one of {', '.join(Side)}, all and none")
    if "none" in names and len(set(names)) > 1:
        raise click.BadParameter("none cannot be given together with a side")
    if not names:
        return None
    return frozenset(side for side in Side if side in names or "all" in names)


@click.command("analyze")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--mines",
    type=click.IntRange(0, MAX_SIDE**2),
    metavar="N",
    help="Total mines on the board, including flagged ones. Implies walls unless --cut is given.",
)
@click.option(
    "--cut",
    default="",
    callback=_parse_sides,
    metavar="SIDES",
    help="Sides beyond which the board continues, such as top,left, all or none. The rest are walls.",
)
@click.option("--why", type=(int, int), metavar="ROW COL", help="Explain this cell.")
@click.option("--mark", metavar="OUT", help="Write the picture to OUT with the safe cells and mines marked.")
@click.option("--force", is_flag=True, help="Let --mark replace an existing file.")
@json_option
def command(
    sources: tuple[str, ...],
    mines: int | None,
    cut: frozenset[Side] | None,
    why: tuple[int, int] | None,
    mark: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show which cells of a position are safe, and why.

    FILE is a screenshot; a position typed with numbers, # for covered and F for a flag; a .mine position; a
    replay (its last position); or a board with a starting cell. Use - to read stdin.

    Unless the edges are known to be walls, a cell is called safe only if it is safe whether or not the board
    continues beyond them.

    \b
    Examples:
      minewise analyze screenshot.png --mark answer.png
      minewise analyze position.txt --mines 99
      minewise analyze corner.txt --cut bottom,right --why 2 3
      minewise analyze --json *.mine
    """
    if mark and (len(sources) > 1 or mark == files.STDIO):
        raise click.UsageError("--mark takes one picture, and the name of a file to write")

    def analyze(source: str) -> None:
        contents = files.read(source, positions=True)
        position = contents.require_position()
        if mark and not contents.screenshot:
            raise FormatError(f"this is {contents.kind}, and --mark needs a picture")
        if contents.note:
            print_message(f"{contents.note}.")
        position = _with_options(position, mines, cut)
        if why:
            position.grid.cell_at(*why)  # Reject a cell outside the position before solving it.
        solution = _solve(position)
        if position.unsure:
            print_message(
                f"{counted(len(position.unsure), 'cell')} could not be read, and no claim rests on that. "
                "Use minewise edit to correct the picture's reading."
            )
        if contents.screenshot and position.usual_total:
            print_message(
                f"A {position.width}x{position.height} board usually has {position.usual_total} mines. "
                f"If this is all of one that does, add --mines {position.usual_total} for the odds."
            )
        elif position.maybe_walls:
            print_message(
                "The board may go on past these edges. If it ends there, add --cut none, "
                "or --mines with its total for the odds too."
            )
        elif position.cut:
            print_message("Odds need the whole board, so they are not available when a side is cut.")
        elif position.mines is None:
            print_message(
                "This is what the numbers alone prove. Odds need the mine total: give it with --mines."
            )
        cell = solution.view.board.cell_at(*why) if why else None
        if as_json:
            print_json_report(files.display_name(source), solution, cell)
        else:
            print_report(files.display_name(source), solution, cell, is_picture=bool(contents.screenshot))
        if mark and contents.screenshot:
            from minewise.formats.screenshot.marking import marked_picture  # noqa: PLC0415

            with files.writing(mark, force=force) as stream:
                stream.write(marked_picture(contents.screenshot, solution, mark))

    for_each_file(sources, analyze)


def _with_options(
    position: PartialPosition, mines: int | None, cut: frozenset[Side] | None
) -> PartialPosition:
    """Apply --mines and --cut. A total turns unknown edges into walls, unless --cut says otherwise."""
    if mines is not None:
        position = position.with_total(mines)
    return position if cut is None else position.with_cut(cut)


def _solve(position: PartialPosition) -> Solution:
    """Solve a position. If it is impossible only because of its walls, suggest --cut in the error."""
    try:
        return solve(position)
    except ImpossiblePosition as error:
        advice = "; if it is only part of a board, try --cut all" if may_extend_past_edges(position) else ""
        raise ImpossiblePosition(f"{error.reason}{advice}") from None
