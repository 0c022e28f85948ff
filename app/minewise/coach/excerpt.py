"""The part of a position that a drill needs, as a small board of its own."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from minewise.coach.drills import with_proved_flags
from minewise.coach.patterns import Patterns
from minewise.dealing.redraw import redraw
from minewise.engine.layout import Layout
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.solver.bits import cells_of
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import Odds, find_odds
from minewise.solver.proof import Proof, Reason, prove

_MARGINS = range(1, 5)
_MAX_CELLS = 150
_PROOFS_TRIED = 20
_LAYOUTS_TRIED = 3


def excerpt(view: View, topic: str, checkpoint: Checkpoint | None = None) -> View | None:
    """The smallest part found that still needs the pattern, and has no answer that the whole lacks.

    Its edges are walls: a number there no longer counts the mines beyond. None if no small part will do.
    """
    odds = find_odds(view, checkpoint)
    if not (odds.exact and odds.safe):
        return None
    patterns, centre = Patterns(view), view.board.centre
    first = prove(odds, odds.safe, centre, checkpoint)
    others = (prove(odds, [cell], cell, checkpoint) for cell in islice(odds.safe, _PROOFS_TRIED))
    proof = (
        first
        if patterns.topic(first) == topic
        else next((one for one in others if patterns.topic(one) == topic), first)
    )
    layouts = [redraw(odds, {}, str(seed), checkpoint) for seed in range(_LAYOUTS_TRIED)]
    for rows, layout in product(_frames(odds, proof), layouts):
        cells = [cell for row in rows for cell in row]
        part = find_odds(_cut(view, layout, cells, len(rows[0])), checkpoint)
        if part.safe and {cells[cell] for cell in part.safe}.issubset(odds.safe):
            shown = with_proved_flags(part, [cell for cell in part.mines if view.faces[cells[cell]] == FLAG])
            needed = Patterns(shown).topic(prove(part, part.safe, part.view.board.centre, checkpoint))
            if needed == patterns.topic(proof) and len(part.safe) < shown.faces.count(COVERED):
                return shown
    return None


def _frames(odds: Odds, proof: Proof) -> Iterator[list[range]]:
    """The rectangles around a proof, the smallest first, each as its rows of cells."""
    board = odds.view.board
    counted = cells_of(odds.position.unknown | odds.position.safe) if proof.reason is Reason.COUNT else []
    clues = {clue.place for step in proof.news for clue in step.clues}
    rows, columns = zip(*(divmod(cell, board.width) for cell in (*clues, *counted, proof.cell)), strict=True)

    def spans(places: tuple[int, ...], side: int) -> list[tuple[int, int]]:
        ends = product(_MARGINS, repeat=2)
        return sorted(
            {(max(0, min(places) - less), min(side, max(places) + more + 1)) for less, more in ends}
        )

    frames = product(spans(rows, board.height), spans(columns, board.width))
    for (top, bottom), (left, right) in sorted(
        frames, key=lambda f: (f[0][1] - f[0][0]) * (f[1][1] - f[1][0])
    ):
        if (bottom - top) * (right - left) > _MAX_CELLS:
            return
        yield [range(row * board.width + left, row * board.width + right) for row in range(top, bottom)]


def _cut(view: View, layout: Layout, cells: list[int], width: int) -> View:
    part = Layout.of(width, len(cells) // width, (n for n, cell in enumerate(cells) if layout.is_mine[cell]))
    faces = (part.numbers[n] if is_open(view.faces[cell]) else COVERED for n, cell in enumerate(cells))
    return View(part.board, bytes(faces))
