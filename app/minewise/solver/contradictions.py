"""Why a position is impossible: the numbers that clash."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from minewise.engine.view import View, is_open
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, by_cell
from minewise.solver.proof import cut_down
from minewise.solver.sweep import cannot_all_hold, first_clash


def clashing_numbers(view: View, checkpoint: Checkpoint | None = None) -> list[int]:
    """Numbers that cannot all be right, of which none is spare. There are none if only the total is wrong."""
    faces = view.faces
    budget = Budget(checkpoint=checkpoint)
    clues = [
        Clue(
            frozenset(other for other in view.board.neighbours(cell) if not is_open(faces[other])), face, cell
        )
        for cell, face in enumerate(faces)
        if is_open(face)
    ]
    if unmet := [clue.place for clue in clues if clue.mines > len(clue.cells)]:
        return unmet[:1]
    clues = [clue for clue in clues if clue.cells]

    clashes = partial(cannot_all_hold, budget=budget)
    with suppress(OutOfSteps):
        if not clashes(clues):
            return []
        last = first_clash(clues, budget)
        # Widening ring by ring keeps the group close.
        group = [clues[last]]
        counted = by_cell(clues[: last + 1])
        while not clashes(group):
            group += sorted(
                {other for clue in group for cell in clue.cells for other in counted[cell]} - {*group},
                key=lambda clue: clue.place,
            )
        return sorted(clue.place for clue in cut_down(group, clashes))
    return []
