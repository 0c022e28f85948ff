"""Recognises the patterns that players know by name, such as 1-2-1."""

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

# These topics can be practised, but are not kinds of proof.
RULES = "the rules"
CHORDS = "flags and chords"
REDUCTION = "reduction"
GUESSING = "guessing"
KEYBOARD = "the keyboard"

_UNNAMED = {Reason.SINGLE: SINGLE, Reason.PAIR: PAIR, Reason.GROUP: GROUP, Reason.COUNT: COUNT}
_LINES = {(1, 1): "1-1", (1, 2): "1-2", (1, 2, 1): "1-2-1", (1, 2, 2, 1): "1-2-2-1"}
_CORNERS = {(1, 3, 1): "1-3-1 corner", (2, 2, 2): "2-2-2 corner"}


class Pattern(NamedTuple):
    """A pattern that players know by name, as found in a position."""

    name: str
    places: list[int]
    """The cells of the numbers that form the pattern."""
    reduced: bool
    """True if the pattern appears only after the known mines are subtracted from the numbers."""


class Patterns:
    """Recognises the named patterns of one position."""

    def __init__(self, view: View) -> None:
        position = Position.of(view)
        position.use_singles()
        self._view = view
        self._board = view.board
        self.clues = {clue.place: clue for clue in position.clues()}
        self.known_mines = frozenset(cells_of(position.mines))
        """The mines that single numbers prove. A reduced pattern subtracts these."""

    def of_step(self, step: Step) -> Pattern | None:
        """Return the named pattern that a step of a proof uses, if any."""
        if step.reason is Reason.PAIR:
            return self.of_pair(*step.clues)
        if step.reason is not Reason.GROUP:
            return None
        name = self._corner(step.clues) or (CHAIN if _is_chain(step) else None)
        return self._pattern(name, list(step.clues)) if name else None

    def of_pair(self, more: Clue, fewer: Clue) -> Pattern | None:
        """Return the named pattern that two clues are part of, if any.

        `more` and `fewer` are the clues of a pair step, in that step's order.
        """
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
        """Return the name of a proof's hardest step: its pattern, or else its kind of reasoning."""
        step = max(reversed(proof.steps), key=lambda step: step.reason)
        pattern = self.of_step(step)
        return pattern.name if pattern else _UNNAMED[step.reason]

    def _pattern(self, name: str, clues: list[Clue]) -> Pattern:
        reduced = any(self._view.faces[clue.place] != clue.mines for clue in clues)
        return Pattern(name, [clue.place for clue in clues], reduced)

    def _along_one_wall(self, clues: list[Clue]) -> bool:
        """Return True if the clues' cells all lie in one line that is parallel to the numbers."""
        place = self._board.place
        across = 0 if place(clues[0].place)[0] == place(clues[1].place)[0] else 1
        return len({place(cell)[across] for clue in clues for cell in clue.cells}) == 1

    def _corner(self, clues: tuple[Clue, ...]) -> str | None:
        """Return the name of the corner pattern that the clues form, if any.

        A corner is three numbers. The middle one counts five cells, and shares two with each of the others.
        """
        distance = self._board.distance
        if len(clues) != 3:
            return None
        for one, corner, other in permutations(clues):
            distances = (
                distance(one.place, corner.place),
                distance(corner.place, other.place),
                distance(one.place, other.place),
            )
            cell_counts = len(one.cells & corner.cells), len(corner.cells), len(other.cells & corner.cells)
            if (distances, cell_counts) == ((1, 1, 2), (2, 5, 2)):
                return _CORNERS.get((one.mines, corner.mines, other.mines))
        return None


def _is_chain(step: Step) -> bool:
    """Return True if the step is a dependency chain.

    In a chain, a group of cells with one mine is subtracted from the next number, which leaves a new group,
    and so on until the last group is all safe or all mines.
    """
    groups = [(clue.cells, clue.mines) for clue in step.clues]
    while len(groups) > 1:
        links = (
            (group, host)
            for group, host in permutations(groups, 2)
            if group[1] == 1 and group[0] < host[0] and host[1]
        )
        if (link := next(links, None)) is None:
            return False
        group, host = link
        groups = [other for other in groups if other not in link] + [(host[0] - group[0], host[1] - 1)]
    return len(step.clues) > 2 and groups[0][1] in (0, len(groups[0][0]))
