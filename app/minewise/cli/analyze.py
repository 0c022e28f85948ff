"""`minewise analyze`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from minewise.cli.output import console, for_each_file, json_option, print_json, say

if TYPE_CHECKING:
    from minewise.coach.hint import Hint
    from minewise.solver.odds import Odds

_NUMBER_COLOURS = ("dim", "blue", "green", "red", "magenta", "yellow", "cyan", "default", "default")
_NOTHING_LEFT = "Every safe cell is open."


@click.command("analyze")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@json_option
def command(sources: tuple[str, ...], as_json: bool) -> None:
    """Give the odds and a hint for positions.

    FILE is a .mine position, a replay (its last position) or a board with a starting cell; - is stdin.

    \b
    Examples:
      minewise analyze position.mine
      minewise analyze --json *.mine
    """
    from minewise.coach.hint import find_hint
    from minewise.formats import files
    from minewise.solver.odds import find_odds

    def analyze(source: str) -> None:
        contents = files.read(source)
        odds = find_odds(contents.need_view())
        if contents.note:
            say(f"{contents.note}.")
        (_print_json if as_json else _print_board)(files.shown_name(source), odds, find_hint(odds))

    for_each_file(sources, analyze)


def _print_json(name: str, odds: Odds, hint: Hint | None) -> None:
    board = odds.view.board
    print_json(
        {
            "file": name,
            "probabilities": [
                odds.chances[at : at + board.width] for at in range(0, board.cells, board.width)
            ],
            "exact": odds.exact,
            "safe": list(map(board.place, odds.safe)),
            "mines": list(map(board.place, odds.mines)),
            "hint": {
                "cell": board.place(hint.cell) if hint else None,
                "text": hint.text if hint else _NOTHING_LEFT,
                "clues": list(map(board.place, hint.proof.clues)) if hint and hint.proof else [],
            },
        }
    )


def _print_board(name: str, odds: Odds, hint: Hint | None) -> None:
    from rich.text import Text

    board, out = odds.view.board, console()
    pitch = 4 if 4 + 4 * board.width <= out.width or board.width > 99 else 3

    def shown(cell: int) -> tuple[str, str]:
        chance, face = odds.chances[cell], odds.view.faces[cell]
        if chance is None:
            return str(face or "."), _NUMBER_COLOURS[face]
        if chance in (0, 1):
            return ("*", "bold white on dark_red") if chance else ("ok", "bold black on green3")
        shade = "dark_olive_green3" if chance < 0.15 else "khaki3" if chance < 0.35 else "salmon1"
        figure = min(99, max(1, round(chance * 100)))
        return f"{figure}%" if pitch > 3 else f"{figure:02}", f"black on {shade}"

    out.print(f"{name}: {board.name}", style="bold")
    out.print(
        "   " + "".join(f"{n:>{pitch}}" for n in range(1, board.width + 1)), style="dim", soft_wrap=True
    )
    for row in range(board.height):
        line = Text.assemble((f"{row + 1:>3}", "dim"))
        for cell in range(row * board.width, (row + 1) * board.width):
            text, style = shown(cell)
            line.append(" ").append(
                f"{text:>{pitch - 1}}", f"{style} reverse" if hint and cell == hint.cell else style
            )
        out.print(line, soft_wrap=True)
    kind = "chance" if odds.exact else "estimated chance"
    out.print(f"Covered cells show the {kind} of a mine in percent; ok is safe and * is a mine.", style="dim")
    out.print(hint.text if hint else _NOTHING_LEFT, end="\n\n")
