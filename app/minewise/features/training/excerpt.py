"""The part of a position that a drill needs, with its real numbers and with cut edges."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from minewise.coach.patterns import Patterns
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, View
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.solver.proof import Proof, Reason, prove, prove_in
from minewise.solver.solution import Solution, solve

_MARGINS = range(1, 5)
_MAX_CELLS = 150
_PROOFS_TRIED = 20


def excerpt(view: View, topic: str, checkpoint: Checkpoint | None = None) -> PartialPosition:
    """Return the smallest part found whose easiest deduction is `topic`, or else the whole position."""
    odds = find_odds(view, checkpoint)
    patterns = Patterns(view)
    proofs = (prove(odds, [cell], cell, checkpoint) for cell in islice(odds.safe, _PROOFS_TRIED))
    for proof in proofs:
        if proof.reason is not Reason.COUNT and patterns.topic(proof) == topic:
            for rows, columns in _rectangles_around(view, proof):
                solution = solve(_crop(view, rows, columns), checkpoint)
                part = _with_proved_flags_only(solution)
                if _is_a_drill_on(topic, solution, part, checkpoint):
                    return part
    return PartialPosition.of(view)


def _rectangles_around(view: View, proof: Proof) -> Iterator[tuple[range, range]]:
    """Yield the rows and columns of rectangles that hold a whole proof, the smallest first."""
    board = view.board
    rows, columns = zip(*(divmod(cell, board.width) for cell in (*proof.clues, proof.cell)), strict=True)

    def spans(places: tuple[int, ...], side: int) -> list[range]:
        ends = {(max(0, min(places) - margin), min(side, max(places) + margin + 1)) for margin in _MARGINS}
        return [range(*pair) for pair in sorted(ends)]

    rectangles = product(spans(rows, board.height), spans(columns, board.width))
    for down, across in sorted(rectangles, key=lambda sides: len(sides[0]) * len(sides[1])):
        if len(down) * len(across) <= _MAX_CELLS:
            yield down, across


def _crop(view: View, rows: range, columns: range) -> PartialPosition:
    board = view.board
    faces = bytes(view.faces[row * board.width + column] for row in rows for column in columns)
    goes_on = {
        Side.TOP: rows.start > 0,
        Side.BOTTOM: rows.stop < board.height,
        Side.LEFT: columns.start > 0,
        Side.RIGHT: columns.stop < board.width,
    }
    return PartialPosition(
        len(columns), len(rows), faces, cut=frozenset(side for side in Side if goes_on[side])
    )


def _with_proved_flags_only(solution: Solution) -> PartialPosition:
    """Remove the flags that this part does not prove. Flags are not trusted, so they would mislead."""
    partial_position = solution.partial_position
    proved = {partial_position.own_cell(solution.view.board, cell) for cell in solution.mines}
    faces = (
        COVERED if face == FLAG and cell not in proved else face
        for cell, face in enumerate(partial_position.faces)
    )
    return replace(partial_position, faces=bytes(faces))


def _is_a_drill_on(
    topic: str, solution: Solution, part: PartialPosition, checkpoint: Checkpoint | None
) -> bool:
    """Return True if the part needs the pattern, and has both a right answer and a wrong one."""
    if not 0 < len(solution.safe) < part.faces.count(COVERED):
        return False
    view = part.view()
    easiest = prove_in(view, solution.safe, view.board.centre, (), checkpoint)
    return Patterns(view).topic(easiest) == topic
