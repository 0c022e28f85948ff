"""What a board laid by hand is like to play."""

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


def survey(design: CustomBoard, checkpoint: Checkpoint | None = None) -> Annotation:
    """Its 3BV, and the logic that clears it. Where that gets stuck, the cells in doubt are lit."""
    layout = design.layout
    opened = design.opened
    board = layout.board
    if not board.mines:
        return Annotation("Lay some mines.")
    figures = f"{counted(board.mines, 'mine')}, 3BV {measure(Game(Record(board, layout=layout))).bbbv}."
    if not (starts := opened or ([] if design.start is None else [design.start])):
        return Annotation(f"{figures} Mark a start or open some cells, to see if logic can clear it.")
    clearing = SolvabilityCheck(board, mask_of(layout.mines), starts[0], checkpoint)
    clearing.position.learn(safe=mask_of(starts))
    origin = "its open cells" if opened else "its start"
    if clearing.clear(Logic.DEEP):
        return Annotation(f"{figures} No guess is needed from {origin}: {_NEEDS[clearing.needed]}.")
    position = clearing.position
    edge = cells_of(position.unknown & position.bits.spread(position.open)) or cells_of(position.unknown)
    left = counted(board.cells - board.mines - position.open.bit_count(), "safe cell")
    why = "the solver reaches its bound" if clearing.met_bound else "a guess is needed"
    return Annotation(
        f"{figures} From {origin}, {why} at the lit cells, with {left} to go.",
        dict.fromkeys(edge, Highlight.GUESS),
    )
