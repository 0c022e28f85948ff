"""The names that players give to deductions."""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple

from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.clues import Clue
from minewise.solver.position import Position
from minewise.solver.proof import Proof, Reason, Step

SINGLE = "single number"
PAIR = "two numbers"
GROUP = "larger group"
COUNT = "mine count"
HOLE = "hole"
TRIANGLE = "triangle"
CHAIN = "dependency chain"
RULES = "the rules"
CHORDS = "flags and chords"
REDUCTION = "reduction"
GUESSING = "guessing"
"""What can be practised, but is no kind of proof."""

_UNNAMED = {Reason.SINGLE: SINGLE, Reason.PAIR: PAIR, Reason.GROUP: GROUP, Reason.COUNT: COUNT}
_LINES = {(1, 1): "1-1", (1, 2): "1-2", (1, 2, 1): "1-2-1", (1, 2, 2, 1): "1-2-2-1"}
_CORNERS = {(1, 3, 1): "1-3-1 corner", (2, 2, 2): "2-2-2 corner"}


class Pattern(NamedTuple):
    """A pattern that players know by name, as found in a position."""

    name: str
    places: list[int]
    reduced: bool
    """It shows only once the known mines are taken off the numbers."""


class Patterns:
    """Recognises the named patterns of one position."""

    def __init__(self, view: View) -> None:
        position = Position.of(view)
        position.use_singles()
        self._view = view
        self._board = view.board
        self.clues = {clue.place: clue for clue in position.clues()}
        self.known_mines = frozenset(cells_of(position.mines))
        """Those that single numbers prove, which a reduced pattern takes off."""

    def of_step(self, step: Step) -> Pattern | None:
        if step.reason is Reason.PAIR:
            return self.of_pair(*step.clues)
        if step.reason is not Reason.GROUP:
            return None
        name = self._corner(step.clues) or (CHAIN if _is_chain(step) else None)
        return self._pattern(name, list(step.clues)) if name else None

    def of_pair(self, more: Clue, fewer: Clue) -> Pattern | None:
        distance = self._board.distance
        shared = more.cells & fewer.cells
        if distance(more.place, fewer.place) != 1:
            return None
        line = [fewer, more]
        if len(shared) == 3:
            return self._pattern(TRIANGLE, line)
        flanks = [cell for cell in shared if distance(cell, fewer.place) == 1]
        if (more.mines, fewer.mines, len(flanks), len(more.cells)) == (1, 1, 2, 2):
            return self._pattern(HOLE, line)
        while len(line) < 4:
            following = self.clues.get(2 * line[-1].place - line[-2].place)
            if not following or distance(following.place, line[-1].place) != 1:
                break
            line.append(following)
        for clues in (line, line[:3], line[:2]):
            name = _LINES.get(tuple(clue.mines for clue in clues))
            if name and (len(clues) == 2 or self._along_one_wall(clues)):
                return self._pattern(name, clues)
        return None

    def topic(self, proof: Proof) -> str:
        """The name of a proof's hardest step."""
        step = max(reversed(proof.steps), key=lambda step: step.reason)
        pattern = self.of_step(step)
        return pattern.name if pattern else _UNNAMED[step.reason]

    def _pattern(self, name: str, clues: list[Clue]) -> Pattern:
        reduced = any(self._view.faces[clue.place] != clue.mines for clue in clues)
        return Pattern(name, [clue.place for clue in clues], reduced)

    def _along_one_wall(self, clues: list[Clue]) -> bool:
        place = self._board.place
        across = 0 if place(clues[0].place)[0] == place(clues[1].place)[0] else 1
        return len({place(cell)[across] for clue in clues for cell in clue.cells}) == 1

    def _corner(self, clues: tuple[Clue, ...]) -> str | None:
        """The name of three numbers round a corner, where the outer two share two cells each of its five."""
        distance = self._board.distance
        for one, corner, other in permutations(clues) if len(clues) == 3 else ():
            bends = (
                distance(one.place, corner.place),
                distance(corner.place, other.place),
                distance(one.place, other.place),
            )
            shares = len(one.cells & corner.cells), len(corner.cells), len(other.cells & corner.cells)
            if (bends, shares) == ((1, 1, 2), (2, 5, 2)):
                return _CORNERS.get((one.mines, corner.mines, other.mines))
        return None


def _is_chain(step: Step) -> bool:
    """Whether passing groups of one mine from number to number settles the step's cell."""
    rests = [(clue.cells, clue.mines) for clue in step.clues]
    while len(rests) > 1:
        links = (
            (group, host)
            for group, host in permutations(rests, 2)
            if group[1] == 1 and group[0] < host[0] and host[1]
        )
        if (link := next(links, None)) is None:
            return False
        group, host = link
        rests = [rest for rest in rests if rest not in link] + [(host[0] - group[0], host[1] - 1)]
    return len(step.clues) > 2 and rests[0][1] in (0, len(rests[0][0]))
