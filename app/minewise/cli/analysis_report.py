"""What `minewise analyze` prints."""

from __future__ import annotations

from rich.text import Text

from minewise.cli.output import console, print_json
from minewise.coach.why import (
    EXAMPLES,
    describe_edges,
    describe_findings,
    describe_if_walls,
    easiest_move,
    ranking,
    why,
)
from minewise.engine.board import Board
from minewise.engine.partial_position import Side
from minewise.engine.view import View, is_open
from minewise.solver.prospects import best_guesses
from minewise.solver.solution import IfWalls, Solution, proved_if_walls

_NUMBER_COLOURS = ("dim", "blue", "green", "red", "magenta", "yellow", "cyan", "default", "default")


def print_json_report(name: str, solution: Solution, asked: int | None) -> None:
    place = solution.view.board.place
    odds = solution.odds
    hint = easiest_move(solution)
    if_walls = proved_if_walls(solution)
    report: dict[str, object] = {
        "file": name,
        "rows": View(solution.partial_position.grid, solution.partial_position.faces).rows,
        "probabilities": odds and [[odds.chances[cell] for cell in row] for row in _rows(solution)],
        "exact": solution.exact,
        "safe": list(map(place, solution.safe)),
        "mines": list(map(place, solution.mines)),
        "safe_if_walls": list(map(place, if_walls.safe)),
        "mines_if_walls": list(map(place, if_walls.mines)),
        "hint": {
            "cell": place(hint.cell) if hint else None,
            "text": hint.text if hint else describe_findings(solution),
            "clues": list(map(place, hint.proof.clues)) if hint and hint.proof else [],
        },
        "guesses": [guess._asdict() | {"cell": place(guess.cell)} for guess in best_guesses(solution.odds)],
    }
    if asked is not None:
        found = why(solution, asked)
        report["why"] = {
            "cell": place(asked),
            "status": found.status,
            "text": found.text,
            "fifty_fifty": sorted(map(place, found.fifty)),
            "only_number": found.only_number,
            "layouts": [_layout_rows(solution, mines) for mines in found.examples],
        }
    print_json(report)


def print_report(name: str, solution: Solution, asked: int | None) -> None:
    out = console()
    partial_position = solution.partial_position
    hint = easiest_move(solution)
    size = f"{partial_position.width}x{partial_position.height}"
    if_walls = proved_if_walls(solution)
    if partial_position.most_mines is not None:
        size = (
            f"{size}/{partial_position.mines}"
            if partial_position.cut
            else Board(partial_position.width, partial_position.height, partial_position.most_mines).name
        )
    out.print(f"{name}: {size}", style="bold", soft_wrap=True)
    _print_board(solution, if_walls, asked if asked is not None or hint is None else hint.cell)
    if asked is None:
        out.print(hint.text if hint else describe_findings(solution))
        if guesses := best_guesses(solution.odds):
            out.print("The best guesses:", *(f"  {line}" for line in ranking(solution, guesses)), sep="\n")
    else:
        found = why(solution, asked)
        out.print(found.text)
        for words, mines in zip(EXAMPLES, found.examples, strict=False):
            out.print(
                f"A layout {words}:", *_labelled_layout(solution, mines, asked), sep="\n", soft_wrap=True
            )
    beyond = " A cell outside the rows and columns above is beyond an edge." if partial_position.cut else ""
    if partial_position.maybe_walls:
        out.print(f"{describe_edges(partial_position)} {describe_if_walls(if_walls)}".strip())
        out.print(beyond.strip(), style="dim")
    elif not partial_position.has_odds:
        sides = ",".join(side for side in Side if side in partial_position.cut)
        out.print(f"Cut sides: {sides or 'none'}.{beyond}", style="dim")
    out.print()


def _rows(solution: Solution) -> list[range]:
    """The cells that are seen."""
    firsts = (solution.view.board.cell_at(row, 1) for row in range(1, solution.partial_position.height + 1))
    return [range(first, first + solution.partial_position.width) for first in firsts]


def _layout_rows(solution: Solution, mines: frozenset[int]) -> list[str]:
    """With the unseen lines, whose mines may be needed."""
    board = solution.view.board
    return board.rows("".join(".*"[cell in mines] for cell in range(board.cells)))


def _labelled_layout(solution: Solution, mines: frozenset[int], asked: int) -> list[str]:
    """The same in the board's own marks and numbering, with the cell in question in brackets."""
    board = solution.view.board
    faces = solution.view.faces

    def mark(cell: int) -> str:
        text = str(faces[cell]) if is_open(faces[cell]) else "*" if cell in mines else "ok"
        return (f"[{text}]" if cell == asked else f"{text} ").rjust(4)

    rows = (range(first, first + board.width) for first in range(0, board.cells, board.width))
    head = "".join(f"{board.place(cell)[1]:>3} " for cell in range(board.width))
    return [
        f"    {head}".rstrip(),
        *(f"{board.place(row[0])[0]:>3} {''.join(map(mark, row))}".rstrip() for row in rows),
    ]


def _print_board(solution: Solution, if_walls: IfWalls, marked: int | None) -> None:
    out = console()
    width = solution.partial_position.width
    odds = solution.odds
    has_if_walls = bool(if_walls.safe or if_walls.mines)
    pitch = 4 if 4 + 4 * width <= out.width or width > 99 or has_if_walls else 3
    proved = dict.fromkeys(solution.safe, ("ok", "bold black on green3"))
    proved |= dict.fromkeys(solution.mines, ("*", "bold white on dark_red"))
    proved |= dict.fromkeys(if_walls.safe, ("ok?", "black on khaki3"))
    proved |= dict.fromkeys(if_walls.mines, ("*?", "black on khaki3"))

    def shown(cell: int) -> tuple[str, str]:
        if is_open(face := solution.view.faces[cell]):
            return str(face), _NUMBER_COLOURS[face]
        if cell in proved or odds is None:
            return proved.get(cell, ("#", "black on grey70"))
        chance = odds.risk(cell)
        shade = "dark_olive_green3" if chance < 0.15 else "khaki3" if chance < 0.35 else "salmon1"
        figure = min(99, max(1, round(chance * 100)))
        return f"{figure}%" if pitch > 3 else f"{figure:02}", f"black on {shade}"

    out.print("   " + "".join(f"{n:>{pitch}}" for n in range(1, width + 1)), style="dim", soft_wrap=True)
    for number, row in enumerate(_rows(solution), 1):
        line = Text.assemble((f"{number:>3}", "dim"))
        for cell in row:
            text, style = shown(cell)
            line.append(" ").append(f"{text:>{pitch - 1}}", f"{style} reverse" if cell == marked else style)
        out.print(line, soft_wrap=True)
    kind = (
        f"the {'' if odds.exact else 'estimated '}chance of a mine in percent"
        if odds
        else "# where nothing is proved"
    )
    out.print(f"Covered cells show {kind}; ok is safe and * is a mine.", style="dim")
    if has_if_walls:
        out.print("With a ?, that holds only if the edges are walls.", style="dim")
