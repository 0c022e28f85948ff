"""Cropping a position from a real game down to the part that a drill needs.

The part keeps the original numbers, and its edges are marked as cut wherever the board continues.
"""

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
"""The numbers of rows or columns to try keeping around the cells that a proof uses."""
_MAX_CELLS = 150
_MAX_PROOFS_TRIED = 20


def excerpt(view: View, topic: str, checkpoint: Checkpoint | None = None) -> PartialPosition:
    """Return the smallest part found whose easiest deduction is `topic`, or else the whole position."""
    odds = find_odds(view, checkpoint)
    patterns = Patterns(view)
    proofs = (prove(odds, [cell], cell, checkpoint) for cell in islice(odds.safe, _MAX_PROOFS_TRIED))
    for proof in proofs:
        if proof.reason is not Reason.COUNT and patterns.topic(proof) == topic:
            for rows, columns in _rectangles_around(view, proof):
                solution = solve(_crop(view, rows, columns), checkpoint)
                part = _with_proved_flags_only(solution)
                if _is_valid_drill(topic, solution, part, checkpoint):
                    return part
    return PartialPosition.of(view)


def _rectangles_around(view: View, proof: Proof) -> Iterator[tuple[range, range]]:
    """Yield the rows and columns of rectangles that contain a whole proof, smallest first."""
    board = view.board
    rows, columns = zip(*(divmod(cell, board.width) for cell in (*proof.clues, proof.cell)), strict=True)

    def spans(indexes: tuple[int, ...], size: int) -> list[range]:
        ends = {(max(0, min(indexes) - margin), min(size, max(indexes) + margin + 1)) for margin in _MARGINS}
        return [range(start, stop) for start, stop in sorted(ends)]

    def area(rectangle: tuple[range, range]) -> int:
        return len(rectangle[0]) * len(rectangle[1])

    rectangles = product(spans(rows, board.height), spans(columns, board.width))
    for rectangle in sorted(rectangles, key=area):
        if area(rectangle) <= _MAX_CELLS:
            yield rectangle


def _crop(view: View, rows: range, columns: range) -> PartialPosition:
    """Return a rectangle of the view. Each side that is not an edge of the board is marked as cut."""
    board = view.board
    faces = bytes(view.faces[row * board.width + column] for row in rows for column in columns)
    is_cut = {
        Side.TOP: rows.start > 0,
        Side.BOTTOM: rows.stop < board.height,
        Side.LEFT: columns.start > 0,
        Side.RIGHT: columns.stop < board.width,
    }
    cut = frozenset(side for side in Side if is_cut[side])
    return PartialPosition(len(columns), len(rows), faces, cut=cut)


def _with_proved_flags_only(solution: Solution) -> PartialPosition:
    """Remove the flags that this part does not prove. Flags are not trusted, so they would mislead."""
    part = solution.partial_position
    proved = {part.own_cell(solution.view.board, cell) for cell in solution.mines}
    faces = (COVERED if face == FLAG and cell not in proved else face for cell, face in enumerate(part.faces))
    return replace(part, faces=bytes(faces))


def _is_valid_drill(
    topic: str, solution: Solution, part: PartialPosition, checkpoint: Checkpoint | None
) -> bool:
    """Return True if the part needs the pattern, and has both a right answer and a wrong one."""
    if not 0 < len(solution.safe) < part.faces.count(COVERED):
        return False
    view = part.view()
    easiest = prove_in(view, solution.safe, view.board.centre, (), checkpoint)
    return Patterns(view).topic(easiest) == topic
