"""The text and JSON reports of `minewise analyze`."""

from __future__ import annotations

from rich.text import Text

from minewise.cli.output import console, print_json
from minewise.coach.why import (
    EXAMPLES,
    describe_edges,
    describe_findings,
    describe_if_walls,
    describe_location,
    easiest_move,
    ranking,
    why,
)
from minewise.engine.board import Board
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import View, is_open
from minewise.solver.prospects import best_guesses
from minewise.solver.solution import IfWalls, Solution, proved_if_walls

_NUMBER_COLOURS = ("dim", "blue", "green", "red", "magenta", "yellow", "cyan", "default", "default")


def print_json_report(name: str, solution: Solution, asked_cell: int | None) -> None:
    """Print the analysis as one JSON object, with an explanation of `asked_cell` if one is given."""
    place = solution.view.board.place
    position = solution.partial_position
    odds = solution.odds
    hint = easiest_move(solution)
    if_walls = proved_if_walls(solution)
    probabilities = None
    if odds:
        chances = [None if cell in position.unsure else chance for cell, chance in enumerate(odds.chances)]
        probabilities = [[chances[cell] for cell in row] for row in _visible_rows(solution)]
    report: dict[str, object] = {
        "file": name,
        "rows": View(position.grid, position.faces).rows,
        "unsure": [position.grid.place(cell) for cell in sorted(position.unsure)],
        "probabilities": probabilities,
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
        "guesses": [
            guess._asdict() | {"cell": place(guess.cell)}
            for guess in best_guesses(solution.odds_for_guessing)
        ],
    }
    if asked_cell is not None:
        found = why(solution, asked_cell)
        report["why"] = {
            "cell": place(asked_cell),
            "status": found.status,
            "text": found.text,
            "fifty_fifty": sorted(map(place, found.fifty)),
            "only_number": found.only_number,
            "layouts": [_layout_rows(solution, mines) for mines in found.examples],
        }
    print_json(report)


def print_report(name: str, solution: Solution, asked_cell: int | None, *, is_picture: bool = False) -> None:
    """Print the board, followed by an explanation of `asked_cell` or else by a hint."""
    out = console()
    position = solution.partial_position
    hint = easiest_move(solution)
    if_walls = proved_if_walls(solution)
    out.print(f"{name}: {_size_label(position)}", style="bold", soft_wrap=True)
    _print_board(solution, if_walls, asked_cell if asked_cell is not None or hint is None else hint.cell)
    if asked_cell is None:
        out.print(hint.text if hint else describe_findings(solution))
        if hint and is_picture:
            row, column = solution.view.board.place(hint.cell)
            out.print(f"In the picture, ({row},{column}) is in {describe_location(position, row, column)}.")
        if guesses := best_guesses(solution.odds_for_guessing):
            out.print("The best guesses:", *(f"  {line}" for line in ranking(solution, guesses)), sep="\n")
    else:
        found = why(solution, asked_cell)
        out.print(found.text)
        for description, mines in zip(EXAMPLES, found.examples, strict=False):
            out.print(
                f"A layout {description}:",
                *_labelled_layout(solution, mines, asked_cell),
                sep="\n",
                soft_wrap=True,
            )
    _print_edges(position, if_walls)
    out.print()


def _size_label(position: PartialPosition) -> str:
    """Return the position's size, with its mine total if that can be relied on."""
    size = f"{position.width}x{position.height}"
    if position.most_mines is None:
        return size
    if position.cut:
        return f"{size}/{position.mines}"
    return Board(position.width, position.height, position.most_mines).name


def _print_edges(position: PartialPosition, if_walls: IfWalls) -> None:
    """Say what is known about the edges, unless the position is a whole board with its total."""
    out = console()
    beyond = " A cell outside the rows and columns above is beyond an edge." if position.cut else ""
    if position.maybe_walls:
        out.print(f"{describe_edges(position)} {describe_if_walls(if_walls)}".strip())
        out.print(beyond.strip(), style="dim")
    elif not position.has_odds:
        # The reader of typed grids looks for "Cut sides:" when this report is given back to it.
        sides = ",".join(side for side in Side if side in position.cut)
        meaning = beyond.strip() or describe_edges(position)
        out.print(f"Cut sides: {sides or 'none'}. {meaning}", style="dim")


def _visible_rows(solution: Solution) -> list[range]:
    """Return the cells of each row, without the unseen cells beyond the cut sides."""
    row_starts = (
        solution.view.board.cell_at(row, 1) for row in range(1, solution.partial_position.height + 1)
    )
    return [range(first, first + solution.partial_position.width) for first in row_starts]


def _layout_rows(solution: Solution, mines: frozenset[int]) -> list[str]:
    """Return an example layout as rows of `*` and `.`.

    The unseen cells are included, because the numbers may depend on mines there.
    """
    board = solution.view.board
    return board.rows("".join("*" if cell in mines else "." for cell in range(board.cells)))


def _labelled_layout(solution: Solution, mines: frozenset[int], asked_cell: int) -> list[str]:
    """Return an example layout with row and column numbers, and with `asked_cell` in brackets."""
    board = solution.view.board
    faces = solution.view.faces

    def mark(cell: int) -> str:
        covered_text = "*" if cell in mines else "ok"
        text = str(faces[cell]) if is_open(faces[cell]) else covered_text
        return (f"[{text}]" if cell == asked_cell else f"{text} ").rjust(4)

    rows = (range(first, first + board.width) for first in range(0, board.cells, board.width))
    header = "".join(f"{board.place(cell)[1]:>3} " for cell in range(board.width))
    return [
        f"    {header}".rstrip(),
        *(f"{board.place(row[0])[0]:>3} {''.join(map(mark, row))}".rstrip() for row in rows),
    ]


def _risk_colour(chance: float) -> str:
    if chance < 0.15:
        return "dark_olive_green3"
    return "khaki3" if chance < 0.35 else "salmon1"


def _print_board(solution: Solution, if_walls: IfWalls, marked: int | None) -> None:
    """Print the position with what is known of each covered cell, and a legend."""
    out = console()
    width = solution.partial_position.width
    odds = solution.odds
    has_if_walls = bool(if_walls.safe or if_walls.mines)
    column_width = 4 if 4 + 4 * width <= out.width or width > 99 or has_if_walls else 3
    proved = dict.fromkeys(solution.safe, ("ok", "bold black on green3"))
    proved |= dict.fromkeys(solution.mines, ("*", "bold white on dark_red"))
    proved |= dict.fromkeys(if_walls.safe, ("ok?", "black on khaki3"))
    proved |= dict.fromkeys(if_walls.mines, ("*?", "black on khaki3"))

    unsure = [solution.partial_position.grid.place(cell) for cell in solution.partial_position.unsure]
    proved |= {solution.view.board.cell_at(*place): ("?", "bold black on magenta") for place in unsure}

    def text_and_style(cell: int) -> tuple[str, str]:
        face = solution.view.faces[cell]
        if is_open(face):
            return str(face), _NUMBER_COLOURS[face]
        if cell in proved or odds is None:
            return proved.get(cell, ("#", "black on grey70"))
        chance = odds.risk(cell)
        percent = min(99, max(1, round(chance * 100)))
        return f"{percent}%" if column_width > 3 else f"{percent:02}", f"black on {_risk_colour(chance)}"

    out.print(
        "   " + "".join(f"{n:>{column_width}}" for n in range(1, width + 1)), style="dim", soft_wrap=True
    )
    for number, row in enumerate(_visible_rows(solution), 1):
        line = Text.assemble((f"{number:>3}", "dim"))
        for cell in row:
            text, style = text_and_style(cell)
            line.append(" ").append(
                f"{text:>{column_width - 1}}", f"{style} reverse" if cell == marked else style
            )
        out.print(line, soft_wrap=True)
    legend = (
        f"the {'' if odds.exact else 'estimated '}chance of a mine in percent"
        if odds
        else "# where nothing is proved"
    )
    out.print(f"Covered cells show {legend}; ok is safe and * is a mine.", style="dim")
    if unsure:
        out.print("A ? alone is a cell that could not be read.", style="dim")
    if has_if_walls:
        out.print("A mark with a ? is proved only if the edges are walls.", style="dim")
