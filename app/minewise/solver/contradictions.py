"""Finding the numbers that make a position impossible."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from minewise.engine.view import View, is_open
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue, by_cell
from minewise.solver.proof import minimize_clues
from minewise.solver.sweep import cannot_all_hold, first_clash


def clashing_numbers(view: View, checkpoint: Checkpoint | None = None) -> list[int]:
    """Return the cells of a minimal set of numbers that contradict each other.

    The list is empty if only the mine total is wrong, or if the step limit is reached before a set is found.
    """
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
        # Grow the group outwards one ring of clues at a time, so that it stays compact.
        group = [clues[last]]
        clues_by_cell = by_cell(clues[: last + 1])
        while not clashes(group):
            group += sorted(
                {other for clue in group for cell in clue.cells for other in clues_by_cell[cell]} - {*group},
                key=lambda clue: clue.place,
            )
        return sorted(clue.place for clue in minimize_clues(group, clashes))
    return []
