"""Describes how a custom board plays: its 3BV, and whether it can be cleared without guessing."""

from __future__ import annotations

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.words import counted
from minewise.dealing.solvability import SolvabilityCheck
from minewise.engine.custom_board import CustomBoard
from minewise.engine.game import Game
from minewise.engine.metrics import measure
from minewise.engine.record import Logic, Record
from minewise.solver.bits import cells_of, mask_of
from minewise.solver.budget import Checkpoint

_NEEDS = {
    Logic.SIMPLE: "single numbers are enough",
    Logic.PAIRS: "it needs two numbers together",
    Logic.DEEP: "it needs a larger group or the mine count",
}


def survey(custom_board: CustomBoard, checkpoint: Checkpoint | None = None) -> Annotation:
    """Describe a custom board's mine count and 3BV, and the level of logic that clears it.

    If logic gets stuck, highlight the cells that it cannot decide.
    """
    layout = custom_board.layout
    opened = custom_board.opened
    board = layout.board
    if not board.mines:
        return Annotation("Lay some mines.")
    summary = f"{counted(board.mines, 'mine')}, 3BV {measure(Game(Record(board, layout=layout))).bbbv}."
    if opened:
        starts = list(opened)
    elif custom_board.start is not None:
        starts = [custom_board.start]
    else:
        return Annotation(f"{summary} Mark a start or open some cells, to see if logic can clear it.")
    check = SolvabilityCheck(board, mask_of(layout.mines), starts[0], checkpoint)
    check.position.learn(safe=mask_of(starts))
    origin = "its open cells" if opened else "its start"
    if check.clear(Logic.DEEP):
        return Annotation(f"{summary} No guess is needed from {origin}: {_NEEDS[check.needed]}.")
    position = check.position
    undecided = cells_of(position.unknown & position.bits.spread(position.open)) or cells_of(position.unknown)
    left = counted(board.cells - board.mines - position.open.bit_count(), "safe cell")
    why = "the solver reaches its bound" if check.reached_step_limit else "a guess is needed"
    return Annotation(
        f"{summary} From {origin}, {why} at the lit cells, with {left} to go.",
        dict.fromkeys(undecided, Highlight.GUESS),
    )
